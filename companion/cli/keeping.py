"""Subcommands that keep campaigns: list, start, open, rename, back up and restore."""

from contextlib import closing
from pathlib import Path

import click

from companion.app.campaigns import STORE, open_archive, open_journal
from companion.app.restoring import Restored, restore_campaign, restore_other_campaign
from companion.cli.library import changing
from companion.cli.options import campaign_option
from companion.common.errors import Reason, Refusal, Trouble
from companion.common.wording import counted, day_of
from companion.games import DEFAULT, GAMES
from companion.storage.backup import SavedCampaign, unpacked
from companion.storage.home import Home
from companion.storage.journal import Journal
from companion.storage.library import Library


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
    """Copy your campaigns and all that you have imported to one file. FILE may be a folder."""
    home = Home.find()
    if campaign or not home.library.exists():  # Prep may be imported before any campaign begins.
        _path_of(home.name(campaign, DEFAULT.id))
    with closing(open_journal(campaign, reading=True)) as journal:
        target = STORE.new_backup(journal)
        if file:
            target = file / target.name if file.is_dir() else file
        STORE.back_up(journal, target)
    click.echo(f"Backed up to {target}")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--name", metavar="NAME", help="For the campaign, in place of its own.")
def restore(file: Path, name: str | None) -> None:
    """Bring a backup in, replacing nothing, and make its campaign the one that opens."""
    from companion.importing.merging import merge

    faults = []
    with unpacked(file) as contents:
        main, *others = contents.campaigns
        restored = restore_campaign(main, file, name.strip() if name else None)
        click.echo(_restored(main, restored))
        for other in others:
            try:
                click.echo(_restored(other, restore_other_campaign(other, file)))
            except Trouble as trouble:
                faults.append(str(trouble))
        open_journal(restored.name, reading=False).close()
        try:
            if contents.library:
                with closing(Library(contents.library)) as theirs, changing() as ours:
                    lines = merge(theirs, ours, list(GAMES.values()))
                for line in lines:
                    click.echo(line)
        except Trouble as trouble:
            faults.append(f"Tables, prep, creatures and books were not restored. {trouble}")
    if faults:
        raise Trouble("\n".join(faults))


def _restored(saved: SavedCampaign, restored: Restored) -> str:
    line = _described(restored.name)
    if restored.was_here:
        return f"{line}. You have it already."
    if restored.name != saved.name:
        return f"{line}. In the backup it is {saved.name}."
    return line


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
