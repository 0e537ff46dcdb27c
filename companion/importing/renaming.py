"""Renaming one of the GM's tables from outside a session."""

from collections.abc import Sequence

from companion.commands.session import table_names
from companion.importing.naming import names_in_use
from companion.rules import Game
from companion.storage.library import Library
from companion.tables import Table


def rename(
    library: Library, table: Table, name: str, game: Game, games: Sequence[Game]
) -> tuple[Table, list[str]]:
    """Returns the table under its new name, and notes on what that name means in each game."""
    in_use = list(map(names_in_use, games))
    name = table_names.require_usable(name, names_in_use(game))
    renamed = table_names.renamed(table, name, library.tables(), in_use)
    table_names.keep_in_place_of(library, table, renamed)
    return renamed, table_names.explained(renamed, in_use)
