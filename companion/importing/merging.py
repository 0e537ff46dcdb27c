"""Adds what a backup's library holds to the GM's own, and replaces nothing in it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from companion.commands.session.table_names import holder, named
from companion.common.wording import counted
from companion.importing import naming
from companion.importing.placing import same
from companion.language.words import key
from companion.rules import Game
from companion.storage.library import Library

_Thing = TypeVar("_Thing")


@dataclass
class _Tally:
    brought: dict[str, int] = field(default_factory=dict)
    """How many of each kind of thing."""
    already_here: int = 0
    notes: list[str] = field(default_factory=list)

    def add(self, kind: str, name: str, new_name: str) -> None:
        self.brought[kind] = self.brought.get(kind, 0) + 1
        if new_name != name:
            self.notes.append(f'You have another {kind} called {name}, so this is "{new_name}".')


def merge(saved: Library, library: Library, games: Sequence[Game]) -> list[str]:
    """Returns lines that say what it brought. Call it inside `library.changing`."""
    tally = _Tally()
    _merge_tables(saved, library, games, tally)
    _merge_adventures(saved, library, tally)
    for game in games:
        _merge_creatures(saved, library, game, tally)
        _merge_taught(saved, library, game, tally)
        _merge_book(saved, library, game, tally)

    lines = []
    if tally.brought:
        amounts = ", ".join(counted(number, kind) for kind, number in tally.brought.items())
        lines.append(f"Added to your library: {amounts}.")
    if tally.already_here:
        lines.append(f"Your library had {tally.already_here} of its things already.")
    return [*lines, *tally.notes]


def _merge_tables(saved: Library, library: Library, games: Sequence[Game], tally: _Tally) -> None:
    before = library.tables()
    here = {key(table.name): table for table in before}
    by_origin = {(table.origin.file, table.origin.title): table for table in before if table.origin}
    tables = saved.tables()
    reserved = {key(table.name): table for table in tables}
    for table in tables:
        assert table.origin
        twin = by_origin.get((table.origin.file, table.origin.title))
        name = None
        if not (twin and same(twin, table)):
            name = _name_for(table, table.name, lambda each: holder(each, here), same, reserved)
        if not name:
            tally.already_here += 1
            continue
        tally.add("table", table.name, name)
        if name != table.name:
            if twin:
                table = replace(
                    table, origin=replace(table.origin, file=_as_restored(table.origin.file))
                )
            table = named(table, name, list(map(naming.names_in_use, games)), earlier=table)
        library.keep_table(table)
        here[key(name)] = table


def _merge_adventures(saved: Library, library: Library, tally: _Tally) -> None:
    before, adventures = library.adventures(), saved.adventures()
    for adventure in reversed(adventures):
        here = {
            key(each.title): each for each in library.adventures() if each.game == adventure.game
        }
        reserved = {key(each.title): each for each in adventures}
        title = _name_for(
            adventure,
            adventure.title,
            _finder(here),
            lambda a, b: a.sections == b.sections,
            reserved,
        )
        if not title:
            tally.already_here += 1
            continue
        tally.add("adventure", adventure.title, title)
        if title != adventure.title and any(each.file == adventure.file for each in before):
            adventure = replace(adventure, file=_as_restored(adventure.file))
        library.keep_adventure(replace(adventure, title=title))
    # The one kept last has first claim on a scene's name, which must stay with the GM's own.
    for adventure in reversed(before):
        library.keep_adventure(adventure)


def _merge_creatures(saved: Library, library: Library, game: Game, tally: _Tally) -> None:
    here = {key(each.name): each for each in library.creatures(game)}
    creatures = {key(each.name): each for each in saved.creatures(game)}
    for creature in creatures.values():
        name = _name_for(
            creature, creature.name, _finder(here), lambda a, b: a.counters == b.counters, creatures
        )
        if not name:
            tally.already_here += 1
            continue
        tally.add("creature", creature.name, name)
        library.keep_creature(game, replace(creature, name=name))


def _merge_taught(saved: Library, library: Library, game: Game, tally: _Tally) -> None:
    here = {key(wording): meaning for wording, meaning in library.taught(game).items()}
    for wording, meaning in saved.taught(game).items():
        if key(wording) not in here:
            library.set_taught(game, wording, meaning)
            tally.add("wording", wording, wording)
        elif key(here[key(wording)]) == key(meaning):
            tally.already_here += 1
        else:
            tally.notes.append(f'"{wording}" keeps your meaning. In the backup it is "{meaning}".')


def _merge_book(saved: Library, library: Library, game: Game, tally: _Tally) -> None:
    if game.id not in saved.books.listed():
        return
    file, _ = saved.books.listed()[game.id]
    passages = saved.books.passages(game.id)
    if game.id not in library.books.listed():
        library.books.keep(game.id, file, passages, saved.books.wordings(game.id))
        tally.add("book", file, file)
    elif passages == library.books.passages(game.id):
        tally.already_here += 1
    else:
        tally.notes.append(
            f"Your copy of {game.titles[0]} stays, as a game has only one. For the backup's, "
            f"run: companion books remove {game.id}, and restore again."
        )


def _name_for(
    thing: _Thing,
    own_name: str,
    holder_of: Callable[[str], _Thing | None],
    alike: Callable[[_Thing, _Thing], bool],
    reserved: Mapping[tuple[str, ...], _Thing],
) -> str | None:
    """Returns the first name that is free for it, or None if it is here already.

    The names `reserved` are those of the backup's other things.
    """
    for name in _names(own_name):
        if other := holder_of(name):
            if alike(other, thing):
                break
        elif name == own_name or key(name) not in reserved:
            return name
    return None


def _names(name: str) -> Iterator[str]:
    yield name
    yield from naming.alternatives([f"restored {name}"])


def _finder(things: Mapping[tuple[str, ...], _Thing]) -> Callable[[str], _Thing | None]:
    return lambda name: things.get(key(name))


def _as_restored(file: str) -> str:
    """Marks the backup's version of a file, so that its prep and links find its own tables."""
    return f"{file} (restored)"
