"""Subcommands that keep campaigns: list, start, open, rename, back up and restore."""

from contextlib import closing
from pathlib import Path

import click

from companion.app import campaigns as kept
from companion.app.campaigns import STORE, open_archive, open_journal
from companion.cli.options import campaign_option
from companion.common.errors import Reason, Refusal, Trouble
from companion.common.wording import counted, day_of
from companion.games import DEFAULT, GAMES
from companion.storage.home import Home
from companion.storage.journal import Journal


@click.group(invoke_without_command=True)
@click.pass_context
def campaigns(ctx: click.Context) -> None:
    """List the campaigns, the one last opened first. Or start, open or rename one."""
    if ctx.invoked_subcommand is None:
        click.echo("\n".join(map(_described, STORE.names())) or "No campaigns yet.")


@campaigns.command()
@click.argument("name", type=str.strip)
@click.option("--game", type=click.Choice(list(GAMES), case_sensitive=False), default=DEFAULT.id)
def new(name: str, game: str) -> None:
    """Start a campaign, and make it the one that opens."""
    STORE.require_unused(name)
    open_journal(name, reading=False, game=game).close()
    click.echo(_described(name))


@campaigns.command("open")
@click.argument("name", type=str.strip)
def switch(name: str) -> None:
    """Make a campaign the one that opens."""
    _path_of(name)
    open_journal(name, reading=False).close()
    click.echo(_described(name))


@campaigns.command()
@click.argument("name", type=str.strip)
@click.argument("new_name", type=str.strip)
def rename(name: str, new_name: str) -> None:
    """Give a campaign another name."""
    with closing(Journal(_path_of(name), DEFAULT.id)) as journal:
        STORE.require_unused(new_name, but=journal)
        STORE.rename(journal, new_name)
    click.echo(_described(new_name))


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
@campaign_option
def backup(file: Path | None, campaign: str | None) -> None:
    """Make a whole copy of the campaign, even while the table is open. FILE may be a folder."""
    name = Home.find().name(campaign, DEFAULT.id)
    with closing(Journal(_path_of(name), DEFAULT.id, reading=True)) as journal:
        usual = STORE.new_backup(journal)
        target = file / usual.name if file and file.is_dir() else file or usual
        journal.file.copy_to(target)
    click.echo(f"Backed up to {target}")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--name", metavar="NAME", help="The file's own, unless given.")
def restore(file: Path, name: str | None) -> None:
    """Bring a backup in as a campaign of its own, and make it the one that opens."""
    kept.restore(file, name := (name or file.stem).strip())
    click.echo(_described(name))


def _path_of(name: str) -> Path:
    home = Home.find()
    if not (path := home.campaign(home.name(name, name))).exists():
        raise Refusal(
            Reason.NOT_FOUND,
            f"There is no campaign called {name}. For a list, run: companion campaigns",
        )
    return path


def _described(name: str) -> str:
    try:
        with closing(open_archive(name)) as archive:
            name, latest = STORE.name_of(archive.journal), archive.journal.sessions.latest()
    except Trouble as trouble:
        return f"{name}: {trouble}"
    played = "not begun"
    if latest:
        played = f"{counted(latest.number, 'session')}, the latest on {day_of(latest.started)}"
    return f"{name}: {archive.game.titles[0]}, {played}"
