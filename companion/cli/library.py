"""Subcommands that look after imported prep and books."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from companion.app.campaigns import STORE
from companion.commands.session.prepared_scenes import scene_list
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted
from companion.games import GAMES
from companion.language.words import clean, key
from companion.storage.library import Library

_game_argument = click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False))


@click.group(invoke_without_command=True)
@click.pass_context
def prep(ctx: click.Context) -> None:
    """List your prep and its scenes. Or remove some."""
    if ctx.invoked_subcommand is None:
        with closing(STORE.library()) as library:
            lines = [
                f"{scene_list(a)} ({GAMES[a.game].titles[0]}, from {a.file})"
                for a in library.adventures()
            ]
        click.echo("\n".join(lines) or "You have no prep yet. Run: companion import FILE")


@prep.command("remove")
@click.argument("title")
def remove_prep(title: str) -> None:
    """Remove an adventure's scenes. Its tables, its creatures and your own file stay."""
    with changing() as library:
        if not (chosen := [each for each in library.adventures() if key(each.title) == key(title)]):
            raise Refusal(
                Reason.NOT_FOUND,
                f"You have no prep called {clean(title)}. For a list, run: companion prep",
            )
        for adventure in chosen:
            library.drop_adventure(adventure)
            library.stop_watching_if_unused(adventure.file)
    click.echo(f"Removed {chosen[0].title}.")


@click.group(invoke_without_command=True)
@click.pass_context
def books(ctx: click.Context) -> None:
    """List your copies of the rule books, and the tables that use their wording."""
    if ctx.invoked_subcommand is None:
        with closing(STORE.library()) as library:
            for game, (file, pages) in (held := library.books.listed()).items():
                click.echo(f"{GAMES[game].titles[0]}, to page {pages}, from {file}")
                reworded = ", ".join(library.books.wordings(game)) or "no table"
                click.echo(f"  Its wording is used in: {reworded}")
        if not held:
            click.echo("You have no books here yet. Run: companion import FILE")


@books.command()
@_game_argument
@click.argument("table", required=False)
def revert(game: str, table: str | None) -> None:
    """Go back to our wording, in one table or in all. Looking things up still works."""
    with changing() as library:
        _require_book(library, game)
        chosen = [n for n in library.books.wordings(game) if not table or key(n) == key(table)]
        if table and not chosen:
            raise Refusal(
                Reason.NOT_FOUND, f"No table called {clean(table)} has the book's wording."
            )
        library.books.revert(game, chosen)
    click.echo(f"Our wording is back in {counted(len(chosen), 'table')}.")


@books.command("remove")
@_game_argument
def remove_book(game: str) -> None:
    """Take a book's text out of the library, and go back to our wording."""
    with changing() as library:
        _require_book(library, game)
        library.books.drop(game)
    click.echo(f"Removed your copy of {GAMES[game].titles[0]}.")


@contextmanager
def changing() -> Iterator[Library]:
    with closing(STORE.library()) as library, library.changing():
        yield library


def _require_book(library: Library, game: str) -> None:
    if game not in library.books.listed():
        raise Refusal(Reason.NOT_FOUND, f"You have not imported {GAMES[game].titles[0]}.")
