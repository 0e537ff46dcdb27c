"""Hours of table talk, overheard faster than real time: what it does, and what it costs.

python -m bench.talk SCRIPT... [--hours 1] [--talking 1] [--clips FOLDER] [--game icrpg] [--learned]

A script has a line of speech to a line. They are synthesised in turn, and again if they run out.
"""

import random
import sys
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path

import click
import numpy as np
import psutil

from bench.acoustics import silence
from bench.cast import cast, voiceprints
from bench.table import machine, set_table
from bench.voices import VOICES, spoken
from companion.app.playback import RecordingPlayer
from companion.games import GAMES
from companion.language.words import key
from companion.scene import Scene
from companion.speech.audio import RATE, Samples, read_all
from companion.speech.settings import Settings

_LONGEST_GAP = 0.8
# The first voice is the GM's, and it talks as much as three players.
_SHARES_OF_THE_TALK = (3, 1, 1, 1, 1)
_RECENT_LINES = 12
MOST_CORES, MOST_MEGABYTES, _MOST_STRAYS = 0.5, 1500, 1
# Memory may grow this much from the first quarter to the last.
_MOST_GROWTH = 1.05
_MOST_BEHIND_SECONDS = 5


@dataclass
class _Feed:
    """Hands out sound a second at a time, and keeps account of the time spent on it."""

    seconds: float = 0
    wall: float = 0
    cpu: float = 0
    behind: float = 0
    most_behind: float = 0
    megabytes: list[float] = field(default_factory=list)
    recent: deque[str] = field(default_factory=lambda: deque(maxlen=_RECENT_LINES))

    def blocks(self, sounds: Iterator[tuple[str, Samples]]) -> Iterator[Samples]:
        for line, sound in sounds:
            self.recent.append(line)
            for block in np.array_split(sound, len(sound) // RATE + 1):
                wall, cpu = time.perf_counter(), time.process_time()
                yield block
                wall, length = time.perf_counter() - wall, len(block) / RATE
                self.seconds, self.wall = self.seconds + length, self.wall + wall
                self.cpu += time.process_time() - cpu
                self.most_behind = max(self.most_behind, self.behind + wall)
                self.behind = max(self.behind + wall - length, 0)
                self.megabytes.append(psutil.Process().memory_info().rss / 1e6)


def lines_of(scripts: Sequence[Path]) -> Iterator[str]:
    lines = [line for path in scripts for line in path.read_text("utf-8").splitlines()]
    return cycle(line for line in lines if any(map(str.isalpha, line)))


def chatter(
    lines: Iterator[str], seconds: float, talking: float = 1
) -> Iterator[tuple[str, Samples]]:
    chance = random.Random(1)
    while seconds > 0:
        speech = spoken(line := next(lines), chance.choices(VOICES, _SHARES_OF_THE_TALK)[0])
        gap = chance.uniform(0, _LONGEST_GAP) + len(speech) / RATE * (1 / talking - 1)
        yield line, np.concatenate([speech, silence(gap)])
        seconds -= len(speech) / RATE + gap


def _synthesise_ahead(scripts: Sequence[Path], seconds: float, talking: float) -> None:
    deque(chatter(lines_of(scripts), seconds, talking), maxlen=0)


def _says(line: str, phrase: str) -> bool:
    return f" {' '.join(key(phrase))} " in f" {' '.join(key(line))} "


def _watched_state(scene: Scene) -> object:
    return [(actor.name, actor.hp) for actor in scene.actors], scene.target, scene.timers


@click.command()
@click.argument("scripts", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--hours", default=1.0)
@click.option("--talking", default=1.0, help="Less than 1 leaves quiet between the lines.")
@click.option("--clips", type=click.Path(exists=True, path_type=Path), help="Recordings to add.")
@click.option("--game", type=click.Choice(list(GAMES)), default="icrpg")
@click.option("--learned", is_flag=True, help="Learn the voices, and judge only the cost.")
def main(
    scripts: tuple[Path, ...],
    hours: float,
    talking: float,
    clips: Path | None,
    game: str,
    learned: bool,
) -> None:
    def sounds() -> Iterator[tuple[str, Samples]]:
        yield from chatter(lines_of(scripts), hours * 3600, talking)
        yield from (("", read_all(path)) for path in sorted(clips.iterdir() if clips else ()))

    with ProcessPoolExecutor(1) as pool:  # Or Piper's memory would count as ours.
        pool.submit(_synthesise_ahead, scripts, hours * 3600, talking).result()
    player, feed = RecordingPlayer(Settings.model), _Feed()
    table = set_table(None, False, game, player.clock, ["add hero Wren"] if learned else [])
    heroes = [hero.name for hero in table.scene.heroes]
    for who, voiceprint in (voiceprints(cast(heroes, VOICES[0])) if learned else {}).items():
        table.voices.keep(table.scene, who, voiceprint)
    calls = strays = changes = 0
    before = _watched_state(table.scene)
    for exchange in player.play(feed.blocks(sounds()), table):
        if exchange.status == "ignored":
            continue
        # "Roll initiative" in the script is a command, and answering it is no fault of the ears.
        called = exchange.status == "done" and any(
            _says(line, exchange.heard) for line in feed.recent
        )
        changed, before = _watched_state(table.scene) != before, _watched_state(table.scene)
        calls, strays, changes = calls + called, strays + (not called), changes + changed
        kind = "said in those words" if called else f"STRAY, after {list(feed.recent)[-4:]}"
        click.echo(f"{feed.seconds:6.0f} s  {exchange.heard!r}: {exchange.spoken!r} ({kind})")

    quarters = [max(each) for each in np.array_split(feed.megabytes, 4)]
    cores = feed.cpu / feed.seconds
    click.echo(f"{feed.seconds / 3600:.2f} hours in {feed.wall / 60:.1f} minutes; {machine()}")
    click.echo(f"{changes} changes to hit points, target or timers")
    click.echo(f"{strays} stray replies, {calls} to commands that are in the script")
    click.echo(f"{cores:.2f} of a core; at most {feed.most_behind:.1f} s behind")
    click.echo(f"peak MB in each quarter: {', '.join(f'{each:.0f}' for each in quarters)}")
    # The GM's voice reads lines at random, so with it learned any call among them is answered.
    quiet = learned or (not changes and strays <= _MOST_STRAYS * max(hours, 1))
    light = cores < MOST_CORES and feed.most_behind < _MOST_BEHIND_SECONDS
    flat = max(quarters) < min(MOST_MEGABYTES, _MOST_GROWTH * quarters[0])
    sys.exit(int(not (quiet and light and flat)))


if __name__ == "__main__":
    main()
