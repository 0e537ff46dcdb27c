"""Writing down the whole table: how right it is, what it takes, and whether commands wait for it.

python -m bench.transcribing TALK NOISE [--minutes 20] [--count 24]
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

import click
import numpy as np
import psutil
import soundfile

from bench.acoustics import silence, with_noise
from bench.latency import start_listening, wait_after
from bench.room import COMPANION, Room, virtual_room
from bench.table import everyday_phrases, machine
from bench.talk import chatter, lines_of
from bench.voices import VOICES, spoken
from companion.app.campaigns import open_journal
from companion.language.words import key
from companion.speech.audio import RATE, Samples, read_all

_TIMES_LONGER = 9
_NOISE_DECIBELS = 12
_MOST_GROWTH = 1.1
_MOST_DELAY = 1.1
_PAUSE_SECONDS = 1.1


@click.command()
@click.argument("talk", type=click.Path(exists=True, path_type=Path))
@click.argument("noise", type=click.Path(exists=True, path_type=Path))
@click.option("--minutes", default=20.0, help="Of talk.")
@click.option("--count", default=24, help="Commands to say, each way.")
def main(talk: Path, noise: Path, minutes: float, count: int) -> None:
    click.echo(machine())
    lines, sounds = zip(*chatter(lines_of([talk]), minutes * 60), strict=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COMPANION_HOME"] = folder
        missed = _recordings(Path(folder), " ".join(lines), np.concatenate(sounds), noise)
    missed |= _commands(count, [each for each in sounds if 5 < len(each) / RATE < 8])
    sys.exit(int(missed))


def _recordings(folder: Path, script: str, sound: Samples, noise_file: Path) -> bool:
    noise = read_all(noise_file)
    clean, megabytes = _transcribed(folder, "quiet", [sound])
    noisy = with_noise(sound, noise, _NOISE_DECIBELS, random.Random(1))
    for said in clean, _transcribed(folder, "in noise", [noisy])[0]:
        click.echo(f"    {_word_error_rate(key(script), key(' '.join(said))):.1%} of words wrong")
    invented, _ = _transcribed(
        folder, "noise alone", [noise, noise / abs(noise).max(), silence(600)]
    )
    click.echo(f"    {invented}")
    _, at_length = _transcribed(folder, "long", [sound] * _TIMES_LONGER)
    return bool(invented) or at_length > _MOST_GROWTH * megabytes


def _transcribed(folder: Path, name: str, parts: Sequence[Samples]) -> tuple[list[str], float]:
    with soundfile.SoundFile(path := folder / "evening.flac", "w", RATE, 1) as file:
        for part in parts:
            file.write(part)
    started, megabytes = time.perf_counter(), 0.0
    command = [*COMPANION, "transcribe", "--campaign", name, path]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            megabytes = max(megabytes, process.memory_info().rss / 1e6)
            time.sleep(0.2)
    length = sum(map(len, parts)) / RATE
    speed = length / (time.perf_counter() - started)
    click.echo(f"{name}: {length / 60:.0f} minutes, at {speed:.0f} times, in {megabytes:.0f} MB")
    with closing(open_journal(name, reading=True)) as journal:
        return [each.text for each in journal.talk.of(1)], megabytes


def _word_error_rate(meant: Sequence[str], written: Sequence[str]) -> float:
    """Count the edits between the two, as a share of the words meant."""
    theirs, places = np.array(written), np.arange(len(written) + 1)
    row = places
    for count, word in enumerate(meant, start=1):
        row = np.concatenate([[count], np.minimum(row[1:] + 1, row[:-1] + (theirs != word))])
        row = np.minimum.accumulate(row - places) + places  # Words that were put in.
    return float(row[-1] / len(meant))


def _commands(count: int, talk: Sequence[Samples]) -> bool:
    """Whether transcribing delays commands that come just as talk is being written down."""
    texts = everyday_phrases("icrpg", count, seed=1)
    clips = [
        np.concatenate([talk[n % len(talk)], silence(_PAUSE_SECONDS), spoken(text, VOICES[n % 2])])
        for n, text in enumerate(texts)
    ]
    medians = []
    for phrase in "stop transcribing", "transcribe the table":
        with virtual_room() as room:
            waits = list(_waits(room, phrase, clips))
        medians.append(statistics.median(waits))
        click.echo(
            f"{phrase}: {len(waits)} of {count} answered, median {medians[-1]:.2f} s, "
            f"95th percentile {np.percentile(waits, 95):.2f} s"
        )
    click.echo(f"ratio {medians[1] / medians[0]:.2f}")
    return medians[1] > _MOST_DELAY * medians[0]


def _waits(room: Room, phrase: str, clips: Iterable[Samples]) -> Iterable[float]:
    table = psutil.Process(start_listening(room, "icrpg", voices={}))
    room.run(*COMPANION, "say", phrase)
    tape = room.tape("room")
    for clip in clips:
        if wait := wait_after(room, tape, clip):
            yield wait
    held = sum(each.memory_info().rss for each in (table, *table.children(recursive=True)))
    click.echo(f"{held / 1e6:.0f} MB in all")


if __name__ == "__main__":
    main()
