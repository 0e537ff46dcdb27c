"""The tables that one game sees: its own, perhaps in the book's wording, and the GM's."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache

from companion.language.words import key
from companion.rules import Game
from companion.tables import Table, Tables, by_face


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
