"""Real people, five to a table: learned in one simulated room, and told apart in another.

python -m bench.speakers NOISE FOLDER [--rounds 3]

FOLDER has a folder of short recordings for each person. The projection must not have been fitted
on any of them.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np

from bench.acoustics import carried, level, silence, with_noise
from bench.cast import FOUR_HEROES
from bench.people import people_in, seats
from bench.table import machine
from companion.common.speakers import SOMEONE, THE_GM, Speaker, Voice
from companion.speech import loading
from companion.speech.audio import RATE, Samples, read_all
from companion.speech.speakers.enrolment import Enrolled, enrol
from companion.speech.speakers.voiceprint import Voiceprint
from companion.speech.thresholds import Thresholds
from companion.speech.transcription.cutter import clips_in

_TABLE = (THE_GM, *(Speaker(Voice.PLAYER, hero) for hero in FOUR_HEROES))
_LESSON_SECONDS = 15
_SHORTEST_LINE_SECONDS = 1.5


@dataclass(frozen=True)
class _Evening:
    prints: Mapping[Speaker, Voiceprint]
    lines: Sequence[tuple[Speaker, Samples]]


def _evening(five: Sequence[Sequence[Path]], noise: Samples, chance: random.Random) -> _Evening:
    sampler, prints, lines = loading.load_voice_sampler(), {}, []
    for who, paths, then, now in zip(_TABLE, five, seats(5, chance), seats(5, chance), strict=True):
        clips = [read_all(path) for path in paths]
        count = int(np.searchsorted(np.cumsum([len(c) for c in clips]), _LESSON_SECONDS * RATE)) + 1
        lesson = carried(np.concatenate(clips[:count]), then)
        samples = sampler.recording([with_noise(lesson, noise, chance.uniform(15, 25), chance)])
        if isinstance(result := enrol(list(samples), {}), Enrolled):
            prints[who] = result.voiceprint
        said = (clip for clip in clips[count:] if len(clip) > _SHORTEST_LINE_SECONDS * RATE)
        lines += [(who, carried(_trimmed(clip) / level(clip), now)) for clip in said]
    chance.shuffle(lines)
    return _Evening(prints, lines)


def _trimmed(clip: Samples) -> Samples:
    loud = np.flatnonzero(np.abs(clip) > 0.05 * np.abs(clip).max())
    return clip[loud[0] : loud[-1]]


def _named(
    evening: _Evening, learned: Sequence[Speaker], gap: float, noise: Samples, chance: random.Random
) -> Iterator[tuple[Speaker, Speaker]]:
    """Yield who said each line, and whom it was taken for."""
    prints = {who: each for who, each in evening.prints.items() if who in learned}
    ring = round(0.3 * RATE)
    starts = np.cumsum([RATE, *(len(line) - ring + round(gap * RATE) for _, line in evening.lines)])
    sound = silence(starts[-1] / RATE + 2)
    for (_, line), start in zip(evening.lines, starts, strict=False):
        sound[start : start + len(line)] += line
    clips = list(clips_in([with_noise(sound, noise, 22, chance)], prints, Thresholds()))
    for (who, line), start in zip(evening.lines, starts, strict=False):
        middle = (start + (len(line) - ring) / 2) / RATE
        yield who, next((c.speaker for c in clips if c.start <= middle <= c.end), SOMEONE)


def _tally(pairs: Sequence[tuple[Speaker, Speaker]]) -> Counter[str]:
    """A player who was not learned is right under the number that is most often theirs."""
    by_number = defaultdict(list)
    for who, named in pairs:
        by_number[named].append(who)
    owners = {n: Counter(all).most_common(1)[0][0] for n, all in by_number.items() if n.number}
    tally = Counter[str]()
    for who, named in pairs:
        side = "GM" if who == THE_GM else "player"
        tally[side] += 1
        tally[f"{side} right"] += owners.get(named, named) == who
        tally[f"{side} unknown"] += named == SOMEONE
        tally[f"{side} swapped"] += named != SOMEONE and (named == THE_GM) != (who == THE_GM)
    return tally


@click.command()
@click.argument("noise", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--rounds", default=3, help="How often the people are dealt out to tables.")
@click.option("--seed", default=1)
def main(noise: Path, folder: Path, rounds: int, seed: int) -> None:
    chance, people, din = random.Random(seed), list(people_in([folder]).values()), read_all(noise)
    evenings = []
    for _ in range(rounds):
        chance.shuffle(people)
        fives = (people[start : start + 5] for start in range(0, len(people) - 4, 5))
        evenings += [_evening(five, din, chance) for five in fives]
    failed = sum(len(_TABLE) - len(each.prints) for each in evenings)
    click.echo(f"{len(people)} people at {len(evenings)} tables; {failed} not learned; {machine()}")
    for name, learned in ("all learned", _TABLE), ("only the GM learned", _TABLE[:1]):
        for pace, gap in ("with pauses", 1.5), ("straight on", 0):
            total = Counter[str]()
            for evening in evenings:
                total += _tally(list(_named(evening, learned, gap, din, chance)))
            click.echo(f"{name}, {pace}:")
            for side, other in ("GM", "a player"), ("player", "the GM"):
                right, unknown, swapped = (
                    total[f"{side} {each}"] / total[side]
                    for each in ("right", "unknown", "swapped")
                )
                shares = (
                    f"{right:.1%} right, {unknown:.1%} unknown, {swapped:.1%} taken for {other}"
                )
                click.echo(f"  {total[side]:4} {side} lines: {shares}")


if __name__ == "__main__":
    main()
