"""From the last word of a command to the first sound of its reply, through a virtual microphone.

python -m bench.latency [--count 48] [--game icrpg]
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import click
import numpy as np
import soundfile
from numpy.typing import NDArray

from bench import peers
from bench.room import COMPANION, TAPE_RATE, Room, virtual_room
from bench.table import everyday_phrases, machine, party
from bench.voices import VOICES, padded, spoken
from companion.games import GAMES
from companion.speech.audio import RATE, Samples

# These are shares of the time that `whisper.transcribe` takes.
_MOST_MEDIAN, _MOST_95TH = 0.45, 0.8
_NO_REPLY_SECONDS = 4
_SLACK = TAPE_RATE // 20


@click.command()
@click.option("--count", default=48, help="Commands to say.")
@click.option("--seed", default=1)
@click.option("--game", type=click.Choice(list(GAMES)), default="icrpg")
def main(count: int, seed: int, game: str) -> None:
    texts = everyday_phrases(game, count, seed)
    clips = [spoken(text, VOICES[number % len(VOICES)]) for number, text in enumerate(texts)]
    with virtual_room() as room:
        waits = _waits(room, game, clips)

    transcribe, seconds = peers.plain_whisper(), []
    for clip in clips[::3]:
        started = time.perf_counter()
        transcribe(padded(clip))
        seconds.append(time.perf_counter() - started)
    plain = statistics.median(seconds)
    median, slow = np.percentile(waits, [50, 95])
    click.echo(f"{len(waits)} of {count} synthetic commands answered; {machine()}")
    click.echo(f"whisper.transcribe alone {plain:.2f} s")
    click.echo(f"median          {median:.2f} s, {median / plain:.2f} of that")
    click.echo(f"95th percentile {slow:.2f} s, {slow / plain:.2f} of that")
    sys.exit(int(median > _MOST_MEDIAN * plain or slow >= _MOST_95TH * plain))


def _waits(room: Room, game: str, clips: list[Samples]) -> list[float]:
    """Time each spoken reply on one recording of the room, which it reaches 30 ms late."""
    start_listening(room, game, "--dry-run")
    tape = room.tape("room")
    return [wait for clip in clips if (wait := wait_after(room, tape, clip))]


def start_listening(room: Room, game: str, *options: str) -> int:
    """Start `companion listen` on the sample party, and return its process id."""
    room.environment["COMPANION_HOME"] = str(room.folder / "home")
    room.run(*COMPANION, "say", "--campaign", game, *party(game))
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    table = room.start([*COMPANION, "listen", *options], **pipes)
    if not any("Listening" in line for line in table.stderr or ()):
        raise click.ClickException("The companion did not start listening.")
    return table.pid


def wait_after(room: Room, tape: Callable[[], NDArray[np.bool_]], clip: Samples) -> float | None:
    soundfile.write(path := room.folder / "clip.wav", np.pad(clip, (RATE // 4, 0)), RATE)
    start, since = len(tape()), len(room.loudness())
    room.play(path)
    with suppress(TimeoutError):
        room.wait_for_sound(since, _NO_REPLY_SECONDS)
    room.wait_for_quiet()
    audible = np.flatnonzero(tape()[start:])
    last_word = audible[0] + len(clip) * TAPE_RATE // RATE
    reply = audible[audible > last_word + _SLACK]
    spoken = reply.size and reply[-1] - reply[0] > TAPE_RATE // 4
    return (reply[0] - last_word) / TAPE_RATE if spoken else None


if __name__ == "__main__":
    main()
