"""Subcommands that play: by keyboard, by microphone or from recordings."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.app import speaker_names
from companion.app.campaigns import open_archive, open_conversation
from companion.app.script import ScriptPlayer
from companion.cli import output
from companion.cli.options import campaign_option
from companion.common.errors import Trouble, Unreadable
from companion.dice import Dice
from companion.games import DEFAULT
from companion.storage.home import Home
from companion.storage.journal import Exchange, Source

if TYPE_CHECKING:
    from companion.app.runtime import Runtime, View


def _faces(ctx: click.Context, parameter: click.Parameter, text: str) -> list[int]:
    faces = text.replace(",", " ").split()
    if not all(face.isdecimal() and len(face) < 10 for face in faces):
        raise click.BadParameter("give whole numbers, such as 14,3")
    return [int(face) for face in faces]


_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, a line each.")


def _phrase_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--dry-run", is_flag=True, help="Judge each phrase alone; change nothing."),
        click.option("--seed", type=int, help="Seed the dice."),
        click.option(
            "--dice", "faces", metavar="14,3", default="", callback=_faces, help="The next faces."
        ),
        _json_option,
        campaign_option,
    ):
        command = option(command)
    return command


@click.command()
@click.argument("phrases", nargs=-1)
@_phrase_options
@click.option("--overheard", is_flag=True, help="Treat each phrase as caught by the microphone.")
@click.option(
    "--script", is_flag=True, help="Read lines of SECONDS, WHO and TEXT, with tabs between."
)
def say(
    phrases: Iterable[str],
    campaign: str | None,
    as_json: bool,
    faces: list[int],
    seed: int | None,
    dry_run: bool,
    overheard: bool,
    script: bool,
) -> None:
    """Answer typed phrases: one an argument, or one a line of standard input. No sound."""
    if script and (phrases or overheard):
        raise click.UsageError("--script reads standard input, and says there who is speaking.")
    source: Source = "voice" if overheard else "typed"
    refused, player = False, ScriptPlayer()
    clock = player.clock if script else time.monotonic
    conversation = open_conversation(campaign, Dice(faces, seed), dry_run=dry_run, clock=clock)
    with closing(conversation):
        if trouble := conversation.library.contents(conversation.game).trouble:
            click.echo(trouble, err=True)
        for phrase in phrases or _lines_of_input():
            if overheard:
                conversation.interpreter.forget()
            if script:
                exchange = player.play(phrase, conversation)
            else:
                exchange = conversation.hear(phrase, source)
            if exchange.status == "ignored" and conversation.wants_talk:
                conversation.keep_talk(exchange.heard, speaker=conversation.speakers.current)
            output.print_exchange(exchange, as_json)
            refused |= exchange.status == "refused"
    sys.exit(int(refused))


@click.command()
@click.argument("audio", nargs=-1, type=click.Path(path_type=Path, readable=False))
@_phrase_options
def listen(
    audio: tuple[Path, ...],
    campaign: str | None,
    as_json: bool,
    faces: list[int],
    seed: int | None,
    dry_run: bool,
) -> None:
    """Hear audio files as the microphone would. With none, listen and speak with no screen."""
    dice = Dice(faces, seed)
    if not audio:
        _listen_live(runtime_for(campaign, dice, dry_run), as_json)
        return

    from companion.app.playback import RecordingPlayer
    from companion.speech.audio import read_blocks

    player, refused = RecordingPlayer(Home.find().sound().model), False
    with closing(open_conversation(campaign, dice, dry_run=dry_run, clock=player.clock)) as talk:
        if talk.voices.trouble:
            click.echo(talk.voices.trouble, err=True)
        for path in audio:
            try:
                for exchange in player.play(read_blocks(path), talk):
                    speaker = speaker_names.for_scripts(talk.speakers.current)
                    output.print_exchange(exchange, as_json, file=str(path), speaker=speaker)
                    refused |= exchange.status == "refused"
            except Unreadable as trouble:
                click.echo(trouble, err=True)
                refused = True
    sys.exit(int(refused))


@click.command()
@campaign_option
@_json_option
def state(campaign: str | None, as_json: bool) -> None:
    """Print the scene."""
    with closing(open_conversation(campaign, Dice(), dry_run=True)) as conversation:
        output.print_scene(conversation.game, conversation.scene, as_json)


@click.command()
@campaign_option
def display(campaign: str | None) -> None:
    """Show the players the target, the turn and the timers, in huge type. It has no secrets."""
    from companion.app.display_feed import DisplayFeed
    from companion.tui.display import DisplayApp

    home = Home.find()
    with closing(DisplayFeed(lambda: home.name(campaign, DEFAULT.id), open_archive)) as feed:
        DisplayApp(feed).run()


def _lines_of_input() -> Iterator[str]:
    try:
        yield from filter(str.strip, click.open_file("-", encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        raise Trouble("That input is not UTF-8 text. Save it as UTF-8, and try again.") from error


def runtime_for(campaign: str | None, dice: Dice, dry_run: bool = False) -> "Runtime":
    from companion.app.runtime import Runtime

    return Runtime(lambda: open_conversation(campaign, dice, dry_run=dry_run), Home.find())


def _listen_live(runtime: "Runtime", as_json: bool) -> None:
    opened_at, listening = datetime.now(UTC), False

    def show(view: "View") -> None:
        nonlocal listening
        for item in view.news:
            if not isinstance(item, Exchange):
                click.echo(item.notice, err=True)
            elif item.at >= opened_at:
                output.print_exchange(item, as_json, file=None)
        if view.microphone.activity == "off" or (
            view.microphone.activity == "lost" and not listening
        ):
            sys.exit(1)
        if view.microphone.activity == "listening" and not listening:
            listening = True
            click.echo("Listening. Ctrl+C ends.", err=True)

    with suppress(KeyboardInterrupt):
        runtime.run(show)
