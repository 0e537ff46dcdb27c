"""Subcommands that list, learn and forget people's voices."""

from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import click

from companion.app import speaker_names
from companion.app.campaigns import STORE, open_conversation
from companion.cli.options import campaign_option
from companion.commands.session.voices import NEEDS_THE_GM
from companion.common.errors import Reason, Refusal, Trouble
from companion.common.speakers import THE_GM, Speaker
from companion.common.wording import counted, listed
from companion.conversation import Conversation
from companion.dice import Dice
from companion.language.words import key
from companion.scene import Scene, settings
from companion.speech.speakers.enrolment import Failure, enrol
from companion.storage.campaign_voices import player_of
from companion.storage.voices import GM_KEY

_FAILURES = {
    Failure.TOO_LITTLE: "That is too little speech. Give about 15 seconds of one person talking.",
    Failure.SEVERAL_VOICES: "That sounds like several people. Give recordings of one alone.",
}


@click.group(invoke_without_command=True)
@campaign_option
@click.pass_context
def voices(ctx: click.Context, campaign: str | None) -> None:
    """List the voices that are known. Or learn one from recordings, or forget one."""
    if ctx.invoked_subcommand is not None:
        return
    stored = STORE.voices().read()
    lines = ["GM: in every campaign"] if GM_KEY in stored.by_key else []
    placed = {GM_KEY}
    for name, who, voice_key in _heroes_of([campaign] if campaign else STORE.names()):
        if voice_key in stored.by_key:
            lines.append(f"{speaker_names.on_screen(who)}: in {name}")
            placed.add(voice_key)
    if not campaign:
        left = (voice for each, voice in stored.by_key.items() if each not in placed)
        lines += [f"{voice.name}: no longer in a campaign" for voice in left]
    if lines and GM_KEY not in stored.by_key:
        lines.append(NEEDS_THE_GM)
    click.echo("\n".join(lines) or 'No voices are known. At the table, say "companion, roll call".')
    if stored.trouble:
        raise Trouble(stored.trouble)


@voices.command()
@click.argument("who")
@click.argument("audio", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@campaign_option
@click.option("--dry-run", is_flag=True, help="Say whether it would work; keep nothing.")
def learn(who: str, audio: tuple[Path, ...], campaign: str | None, dry_run: bool) -> None:
    """Learn a voice from about 15 seconds of recordings. WHO is GM, a hero or their player."""
    from companion.speech import audio as sound
    from companion.speech import loading
    from companion.speech.settings import VOICEPRINT_MODEL
    from companion.speech.setup import weights

    with closing(_opened(campaign)) as table:
        speaker = _person(who, table.scene)
        if not speaker:
            raise _nobody_called(who, table)
        for path in audio:  # A wrong file is reported before the slow load.
            sound.count_blocks(path)
        weights.fetch(VOICEPRINT_MODEL)
        sampler = loading.load_voice_sampler()
        samples = [each for path in audio for each in sampler.recording(sound.read_blocks(path))]
        others = table.voices.learned(table.scene)
        others.pop(speaker, None)
        result = enrol(samples, others)
        if isinstance(result, Failure):
            raise Refusal(Reason.BAD_FILE, _FAILURES[result])
        if not dry_run:
            table.voices.keep(table.scene, speaker, result.voiceprint)
    name = speaker_names.on_screen(speaker)
    click.echo(f"{name}: this would do. Nothing was kept." if dry_run else f"{name}: learned.")
    if result.sounds_like:
        click.echo(f"It is much like the voice of {speaker_names.on_screen(result.sounds_like)}.")
    if THE_GM not in (speaker, *others):
        click.echo(NEEDS_THE_GM)


@voices.command()
@click.argument("who", required=False)
@click.option("--all", "everyone", is_flag=True, help="Every voice, of every campaign.")
@campaign_option
def forget(who: str | None, everyone: bool, campaign: str | None) -> None:
    """Erase a voice for good."""
    if everyone == (who is not None):
        raise click.UsageError("Give either WHO or --all.")
    if who is None:
        click.echo(f"Erased {counted(STORE.voices().erase_all(), 'voice')}.")
        return
    with closing(_opened(campaign)) as table:
        speaker = _person(who, table.scene)
        keys = table.voices.stored_keys(table.scene, speaker) if speaker else []
        if speaker != THE_GM:
            keys += _left_behind(who)
        if not keys:
            raise Refusal(Reason.NOT_FOUND, f"I know no voice for {who} in {table.name}.")
        table.voices.erase(keys)
        click.echo(f"{speaker_names.on_screen(speaker) if speaker else who}: erased.")
        if speaker == THE_GM and table.voices.learned(table.scene):
            click.echo(NEEDS_THE_GM)


def _opened(campaign: str | None) -> Conversation:
    return open_conversation(campaign, Dice(), dry_run=True)


def _person(who: str, scene: Scene) -> Speaker | None:
    if key(who) == key(THE_GM.name):
        return THE_GM
    named = settings.players(scene) | {hero.name: hero for hero in scene.heroes}
    return next((player_of(hero) for name, hero in named.items() if key(name) == key(who)), None)


def _nobody_called(who: str, table: Conversation) -> Refusal:
    choices = listed([THE_GM.name, *(hero.name for hero in table.scene.heroes)], "or")
    return Refusal(Reason.NOT_FOUND, f"{table.name} has no hero called {who}. Give {choices}.")


def _heroes_of(campaigns: list[str]) -> Iterator[tuple[str, Speaker, str]]:
    """Yield each hero's campaign, their player and the key that their voice would have."""
    for name in campaigns:
        # A damaged campaign must not keep anyone's voice from being listed or erased.
        with suppress(Trouble), closing(_opened(name)) as table:
            keys = table.voices.keys(table.scene)
            yield from ((table.name, who, keys[who]) for who in keys if who != THE_GM)


def _left_behind(name: str) -> list[str]:
    """Return the keys of heroes of that name who are in no campaign any more."""
    in_use = {GM_KEY, *(voice_key for _, _, voice_key in _heroes_of(STORE.names()))}
    stored = STORE.voices().read().by_key
    return [each for each in stored if each not in in_use and key(stored[each].name) == key(name)]
