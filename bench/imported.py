"""How much hundreds of imported tables slow parsing and recognition, as ratios in one run.

python -m bench.imported [--tables 500] [--count 60] [--need 1.5]
"""

import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import TypeVar

import click

from bench.recognition import cut
from bench.table import PHRASES, everyday_phrases, machine, set_table
from bench.voices import VOICES, synthesise
from companion.app.campaigns import STORE
from companion.conversation import Conversation
from companion.importing import Importer, Wishes
from companion.speech.audio import Samples
from companion.speech.recognition.command_recogniser import CommandRecogniser
from companion.speech.recognition.model import Model
from companion.speech.recognition.utterance_reader import UtteranceReader
from companion.speech.recognition.voice_activity import VoiceDetector
from companion.speech.thresholds import Thresholds

_Input = TypeVar("_Input")


@click.command()
@click.option("--tables", default=500, help="Tables to import.")
@click.option("--count", default=60, help="Phrases of each kind.")
@click.option("--need", default=1.5, help="Exit 1 unless every ratio is under this.")
def main(tables: int, count: int, need: float) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        names, folder = _names(tables), Path(scratch)
        without_tables = _open_tables(folder / "bare", [])
        started = time.perf_counter()
        with_tables = _open_tables(folder / "laden", names)
        click.echo(
            f"{tables} tables imported in {time.perf_counter() - started:.1f} s; {machine()}"
        )
        (playing_without, judging_without), (playing_with, judging_with) = (
            without_tables,
            with_tables,
        )
        trials = judging_without, judging_with

        model, detector = Model(), VoiceDetector()
        recognisers = [
            CommandRecogniser(model, each.interpreter.language, Thresholds()) for each in trials
        ]

        def clips(texts: Sequence[str]) -> list[Samples]:
            voiced = (synthesise(text, VOICES[n % len(VOICES)]) for n, text in enumerate(texts))
            return [cut(clip, detector) for clip in voiced]

        phrases, talk = everyday_phrases("icrpg", count, seed=1), PHRASES["talk"] * 3
        commands, chatter = clips(phrases), clips(talk)
        reading = [each.interpreter.language.read for each in trials]
        hearing = [partial(_heard, each) for each in recognisers]
        click.echo(f"{'':28}{'none':>9}{tables:>9}  ratio")
        ratios = [
            _compare("parsing", reading, phrases * 5),
            _compare(
                "parsing, loosely put", [t.hear for t in trials], PHRASES["tables"]["loose"] * 15
            ),
            _compare(
                "typed, to the disk",
                [partial(_play, t) for t in (playing_without, playing_with)],
                phrases * 3,
            ),
            _compare("recognising a command", hearing, commands),
            _compare("recognising talk", hearing, chatter),
        ]

        for title, table, hear in zip(("none", tables), trials, hearing, strict=True):
            acted = sum(table.hear(hear(clip), "voice").status != "ignored" for clip in chatter)
            right = _count_right(table, hear, phrases, commands)
            click.echo(
                f"With {title}: {right} of {count} right; acted on {acted} of {len(talk)} of talk"
            )
        own = [f"roll on {name}" for name in names[:count]]
        right = _count_right(judging_with, hearing[1], own, clips(own))
        click.echo(f"Rolls on them: {right} of {len(own)} right")
    sys.exit(int(max(ratios) >= need))


def _names(count: int) -> list[str]:
    first, second = (PHRASES["tables"][part].split("|") for part in ("first", "second"))
    pairs = [" ".join(pair) for pair in product(first, second)]
    chance = random.Random(1)
    return chance.sample([*second, *chance.sample(pairs, count)][:count], count)


def _open_tables(home: Path, names: Sequence[str]) -> tuple[Conversation, Conversation]:
    """Open one table that plays and one that only judges, with these in their library."""
    os.environ["COMPANION_HOME"] = str(home)
    (files := home / "files").mkdir(parents=True)
    for number, name in enumerate(names):
        sides = (6, 20, 100)[number % 3]
        rows = (
            f"{face},Something to be found, with 1d6 more of its kind\n"
            for face in range(1, sides + 1)
        )
        (files / f"{name}.csv").write_text("".join(rows), encoding="utf-8")
    trial = set_table(None, dry_run=True)
    if names:
        reports = Importer(STORE, trial, lambda _: trial, Wishes(), None).run([files])
        if any(report.faults for report in reports):
            raise click.ClickException("The tables were not all imported.")
    return set_table(home / "played.db"), trial


def _heard(recogniser: CommandRecogniser, clip: Samples) -> str:
    return UtteranceReader(recogniser, recogniser.any_phrase.encode(clip)).text


def _play(table: Conversation, phrase: str) -> None:
    if table.hear(phrase).undo_as:  # So that the foes outlive the benchmark.
        table.hear("undo")


def _compare(
    title: str, ways: Sequence[Callable[[_Input], object]], inputs: Sequence[_Input]
) -> float:
    seconds: list[list[float]] = [[], []]
    for number, each in enumerate(inputs):
        # They take turns to go first, so that neither always warms the other's caches.
        for side in (0, 1) if number % 2 == 0 else (1, 0):
            started = time.perf_counter()
            ways[side](each)
            seconds[side].append(time.perf_counter() - started)
    without, among = map(statistics.median, seconds)
    click.echo(f"{title:28}{without * 1000:6.1f} ms{among * 1000:6.1f} ms  {among / without:5.2f}")
    return among / without


def _count_right(
    table: Conversation,
    hear: Callable[[Samples], str],
    texts: Sequence[str],
    clips: Sequence[Samples],
) -> int:
    meant = [table.hear(text).command for text in texts]
    heard = [table.hear(hear(clip), "voice").command for clip in clips]
    return sum(one is not None and one == other for one, other in zip(meant, heard, strict=True))


if __name__ == "__main__":
    main()
