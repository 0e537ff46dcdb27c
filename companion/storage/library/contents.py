"""The library as one game sees it at one moment."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from companion.language.words import key
from companion.prep.adventure import Adventure, Section, tour_of
from companion.rules import Game
from companion.scene import Scene
from companion.tables import Table, Tables, by_face

ADVENTURE = "adventure"
"""The scene's value that names the one being played."""


@dataclass(frozen=True)
class Creature:
    """One of the GM's own, or their correction to one of the book's."""

    name: str
    counters: Mapping[str, int]
    """Only those that the GM gave."""


@dataclass(frozen=True, eq=False)
class LibraryContents:
    tables: Tables
    """The game's, and then the GM's."""
    adventures: Sequence[Adventure] = ()
    creatures: Sequence[Creature] = ()
    has_book: bool = False
    trouble: str = ""
    """Why none of the GM's own is here, if their library could not be read."""

    @property
    def kinds(self) -> list[str]:
        return [creature.name.lower() for creature in self.creatures]

    def creature(self, name: str) -> Creature | None:
        return next((each for each in self.creatures if key(each.name) == key(name)), None)

    def at_hand(self, game: Game, scene: Scene) -> list[Adventure]:
        """The one being played comes first. The tour is at hand only once it has been started."""
        playing = scene.values.get(ADVENTURE)
        tour = [tour_of(game.id)] if playing and playing == tour_of(game.id).title else []
        return sorted([*tour, *self.adventures], key=lambda each: each.title != playing)

    def prepared(self, game: Game, scene: Scene, name: str) -> tuple[Adventure, Section] | None:
        found = ((each, each.section(name)) for each in self.at_hand(game, scene))
        return next(((adventure, section) for adventure, section in found if section), None)


def tables_of(
    game: Game, own: Iterable[Table], wordings: Mapping[str, Mapping[int, str]]
) -> Tables:
    tables = Tables(game.tables)
    for name in wordings.keys() & tables.keys():
        rows = (replace(row, wording=wordings[name].get(row.roll, "")) for row in tables[name].rows)
        tables[name] = replace(tables[name], entries=by_face(rows))
    for table in own:
        assert table.origin
        if (name := called(table, game)) != table.name:
            origin = replace(table.origin, labels=(table.name, *table.origin.labels))
            table = replace(table, name=name, origin=origin)
        tables[name] = table
    return tables


def called(table: Table, game: Game) -> str:
    """The game may have gained a table of that name since the GM's was imported."""
    taken = key(table.name) in _keys(game) or (table.origin and game.id in table.origin.clashes)
    return set_apart(table.name) if taken else table.name


@cache
def _keys(game: Game) -> set[tuple[str, ...]]:
    return set(map(key, game.tables))


def set_apart(name: str) -> str:
    """What a table of the GM's is called in a game that has another use for its name."""
    return f"my {name}"
