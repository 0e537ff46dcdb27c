"""Synthetic commands at a table that is noisy, echoing, hesitant or talkative.

python -m bench.accuracy NOISE [--game icrpg] [--only TEXT] [--figures FILE] [--verbose]
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click
import numpy as np

from bench import figures
from bench.acoustics import in_a_room, silence, with_noise
from bench.table import PHRASES, everyday_phrases, filled, machine, set_table
from bench.voices import VOICES, padded, spoken, synthesise
from companion.app.playback import RecordingPlayer
from companion.conversation import Conversation
from companion.games import GAMES
from companion.speech.audio import Samples, read_all
from companion.speech.settings import MODEL_MEGABYTES, Settings

_NOISE_DECIBELS = (24, 18, 12, 6)


@dataclass(frozen=True)
class _Trial:
    name: str
    phrases: list[str]
    sound: Callable[[str, str], Samples]
    """Makes the sound of a phrase in a voice."""
    heroes: tuple[str, ...] = ()
    noise_decibels: int | None = None
    """Its place on the curve of accuracy against noise, if it has one."""


def _trials(game: str, noise: Samples, count: int, seed: int) -> Iterator[_Trial]:
    chance, phrases = random.Random(seed), everyday_phrases(game, count, seed)

    def talk(beside: str) -> Samples:
        other = chance.choice([voice for voice in VOICES if voice != beside])
        return np.concatenate([spoken(line, other) for line in chance.sample(PHRASES["talk"], 2)])

    def noisy(decibels: int, text: str, voice: str) -> Samples:
        return with_noise(synthesise(text, voice), noise, decibels, chance)

    def hesitating(text: str, voice: str) -> Samples:
        before, after = (spoken(half.strip(), voice) for half in text.split("|"))
        return padded(before, silence(0.8), after)

    def talked_on(gap: float, text: str, voice: str) -> Samples:
        return padded(spoken(text, voice), silence(gap), talk(voice))

    def surrounded(text: str, voice: str) -> Samples:
        return padded(talk(voice), silence(0.25), spoken(text, voice), silence(0.25), talk(voice))

    yield _Trial("quiet", phrases, synthesise)
    for decibels in _NOISE_DECIBELS:
        yield _Trial(
            f"noise, {decibels} dB", phrases, partial(noisy, decibels), noise_decibels=decibels
        )
    yield _Trial("reverberation", phrases, lambda *said: in_a_room(synthesise(*said), chance))
    yield _Trial(
        "second talker, 15 dB under",
        phrases,
        lambda text, voice: with_noise(synthesise(text, voice), talk(voice), 15, chance),
    )
    for gap in 0.25, 0:
        yield _Trial(f"talk {gap} s after", phrases[: count // 2], partial(talked_on, gap))
    yield _Trial("talk 0.25 s before and after", phrases[: count // 2], surrounded)
    hesitant = filled(PHRASES[game]["hesitant"], PHRASES[game]["choices"], count // 2, seed)
    yield _Trial("a pause of 0.8 s inside", hesitant, hesitating)
    if game != "icrpg":
        return
    for name, heroes in PHRASES["names"]["parties"].items():
        named = filled(PHRASES["names"]["shapes"], {"hero": heroes}, count, seed)
        yield _Trial(f"{name}, 18 dB", named, partial(noisy, 18), tuple(heroes.split("|")))


def _verdict(
    phrase: str, sound: Samples, player: RecordingPlayer, table: Conversation
) -> tuple[str, str]:
    meant = table.hear(phrase.replace("|", "")).command
    exchanges = list(player.play([sound], table))
    done = [each.command for each in exchanges if each.status == "done"]
    asked = any(each.status == "asked" for each in exchanges)
    heard = " / ".join(each.heard for each in exchanges)
    if done:
        return ("right" if done == [meant] else "wrong"), heard
    return ("asked" if asked else "missed"), heard


@click.command()
@click.argument("noise", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--count", default=96, help="Commands in each trial. The slower ones take half.")
@click.option("--seed", default=1)
@click.option("--game", type=click.Choice(list(GAMES)), default="icrpg")
@click.option("--model", type=click.Choice(list(MODEL_MEGABYTES)), default=Settings.model)
@click.option("--only", multiple=True, help="Just the trials with this in their names.")
@click.option("--verbose", is_flag=True, help="Print each miss.")
@figures.option
def main(
    noise: Path,
    count: int,
    seed: int,
    game: str,
    model: str,
    only: tuple[str, ...],
    verbose: bool,
    figures_file: Path | None,
) -> None:
    player, curve = RecordingPlayer(model), {}
    click.echo(f"Synthetic speech in {len(VOICES)} voices; {machine()}")
    for trial in _trials(game, read_all(noise), count, seed):
        if only and not any(each in trial.name for each in only):
            continue
        table = set_table(None, True, game, player.clock, [f"add hero {h}" for h in trial.heroes])
        verdicts: Counter[str] = Counter()
        for number, phrase in enumerate(trial.phrases):
            voice = VOICES[number % len(VOICES)]
            verdict, heard = _verdict(phrase, trial.sound(phrase, voice), player, table)
            verdicts[verdict] += 1
            if verbose and verdict != "right":
                click.echo(f"    {verdict}: {voice}, {phrase!r} as {heard!r}")
        others = ", ".join(f"{verdicts[each]} {each}" for each in ("asked", "missed", "wrong"))
        click.echo(f"{trial.name:30}{verdicts['right']:3}/{len(trial.phrases)} right, {others}")
        if trial.noise_decibels is not None:
            curve[trial.noise_decibels] = verdicts["right"] / len(trial.phrases)
    figures.keep(figures_file, f"{GAMES[game].titles[0]} commands, synthetic voices", curve)


if __name__ == "__main__":
    main()
