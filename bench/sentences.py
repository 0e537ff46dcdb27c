"""With voices learned: calls in natural speech, players' answers, and players' orders.

python -m bench.sentences NOISE [--count 40] [--only TEXT] [--verbose]

Each sentence must come to the same command as its text does from the GM, or from that player.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

from bench.acoustics import in_a_room, silence, with_noise
from bench.cast import cast, narration, overheard, voiceprints
from bench.table import PHRASES, everyday_phrases, filled, machine, set_table
from bench.voices import VOICES, padded, spoken
from companion.common.speakers import THE_GM, Speaker, Voice
from companion.conversation import Conversation
from companion.speech import loading
from companion.speech.audio import Samples, read_all
from companion.speech.settings import Settings

_NATURAL, _CHOICES = PHRASES["natural"], PHRASES["icrpg"]["choices"]
_HEROES = _CHOICES["hero"].split("|")
_KRODAR = Speaker(Voice.PLAYER, "Krodar")
_NOISE_DECIBELS = 18

_Voices = Mapping[Speaker, str]


@dataclass(frozen=True)
class _Trial:
    name: str
    phrases: list[str]
    sound: Callable[[str, _Voices], Samples]
    speaker: Speaker = THE_GM
    before: Sequence[str] = ()


def _trials(noise: Samples, count: int, seed: int) -> Iterator[_Trial]:
    chance = random.Random(seed)

    def of(kind: str, share: float = 1) -> list[str]:
        return filled(_NATURAL[kind], _CHOICES | _NATURAL["choices"], round(share * count), seed)

    def alone(text: str, voices: _Voices, who: Speaker = THE_GM) -> Samples:
        return padded(spoken(text, voices[who]))

    def noisy(text: str, voices: _Voices, who: Speaker = THE_GM) -> Samples:
        return with_noise(
            in_a_room(alone(text, voices, who), chance), noise, _NOISE_DECIBELS, chance
        )

    def narrated(text: str, voices: _Voices) -> Samples:
        return padded(narration(voices[THE_GM], 18, chance), spoken(text, voices[THE_GM]))

    def among_talk(text: str, voices: _Voices) -> Samples:
        before, after = (
            spoken(chance.choice(PHRASES["talk"]), voices[Speaker(Voice.PLAYER, hero)])
            for hero in chance.sample(_HEROES, 2)
        )
        return padded(before, silence(0.1), spoken(text, voices[THE_GM]), silence(0.1), after)

    def after_the_gm(text: str, voices: _Voices) -> Samples:
        return padded(narration(voices[THE_GM], 2, chance), spoken(text, voices[_KRODAR]))

    plain, owed = everyday_phrases("icrpg", count, seed), _NATURAL["owed"]
    yield _Trial("natural calls, quiet", of("calls"), alone)
    yield _Trial("natural calls, noisy room", of("calls"), noisy)
    yield _Trial("natural calls, after 20 s of story", of("calls", 0.5), narrated)
    yield _Trial("natural calls, between players' talk", of("calls", 0.5), among_talk)
    yield _Trial("teens and tens, noisy room", of("amounts"), noisy)
    yield _Trial("the GM's talk like a call, noisy room", of("look_alikes"), noisy)
    yield _Trial("plain commands, quiet", plain, alone)
    yield _Trial("plain commands, noisy room", plain, noisy)
    yield _Trial("answers, quiet", of("answers"), partial(alone, who=_KRODAR), _KRODAR, owed)
    yield _Trial("answers, noisy room", of("answers"), partial(noisy, who=_KRODAR), _KRODAR, owed)
    yield _Trial("a player's orders, noisy room", plain, partial(noisy, who=_KRODAR), _KRODAR)
    yield _Trial("a player's orders, right after the GM", plain[::2], after_the_gm, _KRODAR)


def _meaning(table: Conversation, phrase: str, speaker: Speaker) -> list[object]:
    exchange = table.overhear(phrase, speaker=speaker)
    return [exchange.command] if exchange.status == "done" else []


@click.command()
@click.argument("noise", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--count", default=40, help="Sentences in each trial. The slower ones take half.")
@click.option("--seed", default=1)
@click.option("--only", multiple=True, help="Just the trials with this in their names.")
@click.option("--verbose", is_flag=True, help="Print each miss.")
def main(noise: Path, count: int, seed: int, only: tuple[str, ...], verbose: bool) -> None:
    click.echo(f"Synthetic speech in {len(VOICES)} voices, each the GM in turn; {machine()}")
    casts = [cast(_HEROES, voice) for voice in VOICES]
    prints = [voiceprints(each) for each in casts]
    ears = loading.load_ears(Settings.model, set_table(None).interpreter.language)
    for trial in _trials(read_all(noise), count, seed):
        if only and not any(each in trial.name for each in only):
            continue
        table, verdicts = set_table(None, True, more=trial.before), Counter[str]()
        for number, phrase in enumerate(trial.phrases):
            meant, turn = _meaning(table, phrase, trial.speaker), number % len(casts)
            heard = list(overheard(ears, table, prints[turn], trial.sound(phrase, casts[turn])))
            done = [each.command for _, each in heard if each.status == "done"]
            asked = any(each.status == "asked" for _, each in heard)
            verdict = (
                "right" if done == meant else "wrong" if done else "asked" if asked else "missed"
            )
            verdicts[verdict] += 1
            if verbose and verdict != "right":
                readings = [(each.speaker.name, each.text[-120:]) for each, _ in heard]
                click.echo(f"    {verdict}: {casts[turn][trial.speaker]}, {phrase!r} as {readings}")
        others = ", ".join(f"{verdicts[each]} {each}" for each in ("asked", "missed", "wrong"))
        click.echo(f"{trial.name:40}{verdicts['right']:3}/{len(trial.phrases)} right, {others}")


if __name__ == "__main__":
    main()
