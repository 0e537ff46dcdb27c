"""Giving one of the GM's tables a name, and explaining what that name means in each game."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.common.errors import Reason, Refusal
from companion.common.wording import sentence
from companion.importing import naming
from companion.language.words import key
from companion.rules import Game
from companion.storage.library import Library
from companion.storage.library.contents import called, set_apart
from companion.tables import Table
from companion.tables.loops import loop_in


def rename(
    library: Library, table: Table, name: str, game: Game, games: Sequence[Game]
) -> tuple[Table, list[str]]:
    renamed = named(table, require_usable(name, game), games, earlier=table)
    others = [each for each in library.tables() if each.name != table.name]
    if other := holder(renamed.name, {key(each.name): each for each in others}):
        raise Refusal(Reason.BAD_NAME, f"You have a table called {other.name} already.")
    loop, cause = loop_in([*others, renamed])
    if loop:
        raise Refusal(Reason.BAD_NAME, cause)
    library.drop_table(table.name)
    library.keep_table(renamed)
    return renamed, explained(renamed, games)


def holder(name: str, tables: Mapping[tuple[str, ...], Table]) -> Table | None:
    """Finds the table that has this name, or would have it in some game."""
    names = name, set_apart(name), name.removeprefix(set_apart(""))
    return next((tables[key(each)] for each in names if key(each) in tables), None)


def named(table: Table, name: str, games: Sequence[Game], earlier: Table | None = None) -> Table:
    """Gives it the name. Entries that call it by an earlier one still find it."""
    assert table.origin
    former = [*earlier.origin.labels, earlier.name] if earlier and earlier.origin else []
    origin = replace(
        table.origin,
        labels=[*dict.fromkeys([*table.origin.labels, *former, name])],
        clashes=[game.id for game in naming.clashes(name, games)],
    )
    return replace(table, name=name, origin=origin)


def require_usable(name: str, game: Game) -> str:
    name = naming.given(name)
    if use := naming.clashes(name, [game]).get(game):
        raise Refusal(
            Reason.BAD_NAME,
            f'{sentence(use)}. Choose another name, such as "{set_apart(name)}".',
        )
    return name


def explained(table: Table, games: Sequence[Game]) -> list[str]:
    at_odds = [game for game in games if called(table, game) != table.name]
    return [
        f'{use}, so there yours is "{set_apart(table.name)}".'
        for use in naming.clashes(table.name, at_odds).values()
    ]
