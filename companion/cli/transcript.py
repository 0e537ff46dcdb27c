"""Subcommands that read the transcript, add a recording's talk to it, and erase talk."""

import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import click

from companion.app.campaigns import STORE, open_archive, open_journal
from companion.cli.options import campaign_option, session_option
from companion.commands.session.talk import COPIES_REMAIN, erasure_question
from companion.common.errors import Trouble
from companion.common.wording import joined, listed
from companion.conversation.vocabulary import language_of
from companion.language.words import clean
from companion.review import Archive, Evening, formats
from companion.review.formats.text import evening_lines
from companion.review.lines import Place, of_talk
from companion.storage.campaign_store import game_of
from companion.storage.campaign_voices import CampaignVoices
from companion.storage.home import Home
from companion.storage.journal import Journal, Session, Talk
from companion.storage.journal.search import Scope


def _known_format(ctx: click.Context, parameter: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in formats.WRITERS:
        raise click.BadParameter(f"end its name in {listed(formats.WRITERS, 'or')}")
    return path


@click.command()
@campaign_option
@session_option
@click.option("--all", "every", is_flag=True, help="Every session.")
@click.option("--search", metavar="TEXT", help="Only lines with these words, from any session.")
@click.option("--for-players", is_flag=True, help="Leave out all that is for the GM alone.")
@click.option(
    "--export",
    metavar="FILE",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    callback=_known_format,
    help="Write it as .html, .md, .json or .csv.",
)
@click.option("--overwrite", is_flag=True, help="Replace that file, if it is there.")
def log(
    campaign: str | None,
    session: int | None,
    every: bool,
    search: str | None,
    for_players: bool,
    export: Path | None,
    overwrite: bool,
) -> None:
    """Print the latest evening's transcript, or search or export it."""
    if every and session is not None:
        raise click.UsageError("Give --all or --session, and not both.")
    with closing(open_archive(campaign)) as archive:
        if not (archive.journal.sessions.latest() or export or session is not None):
            click.echo("Nothing has been played yet.", err=True)
            return
        evenings = _chosen(archive, session, every, search, for_players)
        name = STORE.name_of(archive.journal)

    if export:
        if export.exists() and not overwrite:
            raise Trouble(f"{export} is there already. Choose another name, or add --overwrite.")
        formats.export(archive.transcript(name, evenings, for_players), export, overwrite)
        click.echo(f"Exported to {export}")
    elif evenings:
        click.echo("\n\n".join("\n".join(evening_lines(evening)) for evening in evenings))
    else:
        click.echo("No matches.", err=True)


def _chosen(
    archive: Archive, number: int | None, every: bool, search: str | None, for_players: bool
) -> list[Evening]:
    sessions = archive.journal.sessions
    one = sessions.numbered(number)
    if search is not None:
        return archive.by_evening(archive.search(search, Scope(number, for_players)))
    return [archive.evening(each, for_players) for each in (sessions.every() if every else [one])]


@click.command()
@campaign_option
def review(campaign: str | None) -> None:
    """Look through any evening, on a screen of its own."""
    from companion.tui.review import ReviewApp

    with closing(open_archive(campaign)) as archive:
        app = ReviewApp(archive, STORE.name_of(archive.journal))
        app.run()
    sys.exit(app.return_code)


@click.command()
@click.argument("recording", type=click.Path(path_type=Path, readable=False))
@campaign_option
@session_option
def transcribe(recording: Path, campaign: str | None, session: int | None) -> None:
    """Print a recording's talk, and add it to an evening's transcript. Nothing in it is obeyed."""
    from tqdm import tqdm

    from companion.speech import audio, loading
    from companion.speech.setup import weights

    length, size = audio.count_blocks(recording), Home.find().sound().model
    with closing(open_journal(campaign, reading=False)) as journal:
        evening, game = _evening_for_talk(journal, session), game_of(STORE, journal)
        scene = Archive(journal, game).scene_after(journal.sessions.span(evening)[1])
        weights.fetch(size)
        transcriber, style = (
            loading.load_transcriber(size),
            language_of(game, scene).vocabulary.prose,
        )
        bar = "{percentage:3.0f}% {bar} {elapsed} gone, {remaining} to go"
        seconds = tqdm(audio.read_blocks(recording), total=length, bar_format=bar)
        voices = CampaignVoices(STORE.voices(), journal).learned(scene)
        for said in transcriber.recording(seconds, style, voices):
            place = clean(recording.name), int(said.start)
            talk = Talk(evening.number, datetime.now(UTC), clean(said.text), *place, said.speaker)
            journal.talk.add(talk)
            line = of_talk(talk, Place())
            tqdm.write(f"{line.when}  {joined(line.speaker_label, line.heard)}")
    click.echo(f"That is in the transcript of session {evening.number}.", err=True)


def _evening_for_talk(journal: Journal, number: int | None) -> Session:
    with journal.transaction():
        if number is None and not journal.sessions.latest():
            journal.sessions.start(datetime.now(UTC))
    return journal.sessions.numbered(number)


@click.command()
@campaign_option
@session_option
@click.option("--yes", is_flag=True, help="Do not ask first.")
def erase_talk(campaign: str | None, session: int | None, yes: bool) -> None:
    """Erase an evening's talk for good. Commands and notes stay."""
    with closing(open_journal(campaign, reading=True)) as journal:
        number, path, game = journal.sessions.numbered(session).number, journal.path, journal.game
        lines = len(journal.talk.of(number))
    if not yes:
        click.confirm(erasure_question(lines, number), abort=True)
    with closing(Journal(path, game)) as journal:
        journal.talk.erase(number)
    click.echo(f"Erased. {COPIES_REMAIN}")
