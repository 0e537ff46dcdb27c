"""From the last word of a command to the first sound of its reply, through a virtual microphone.

python -m bench.latency [--count 32] [--voice john]
"""

import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

import click
import numpy as np
import soundfile
from numpy.typing import NDArray

from bench import peers
from bench.cast import learn_in, narration
from bench.room import COMPANION, TAPE_RATE, Room, virtual_room
from bench.table import PHRASES, everyday_phrases, filled, machine, party
from bench.voices import VOICES, padded, spoken
from companion.common.speakers import THE_GM, Speaker
from companion.speech.audio import RATE, Samples

_GAME = "icrpg"
# These are shares of the time that `whisper.transcribe` takes on a plain command.
_MOST_FOR_A_COMMAND, _MOST_AFTER_A_STORY = 0.3, 0.6
_STORY_SECONDS = 18
_BRISK = ("what's the target", "what round is it", "whose turn is it")
_NO_REPLY_SECONDS = 4
_SLACK = TAPE_RATE // 20


@click.command()
@click.option("--count", default=32, help="Plain commands to say. A third as many follow a story.")
@click.option("--seed", default=1)
@click.option("--voice", type=click.Choice(VOICES), default="john", help="The GM's.")
def main(count: int, seed: int, voice: str) -> None:
    chance, natural = random.Random(seed), PHRASES["natural"]
    commands = [spoken(text, voice) for text in everyday_phrases(_GAME, count, seed)]
    calls = filled(
        natural["calls"], PHRASES[_GAME]["choices"] | natural["choices"], count // 3, seed
    )
    stories = [
        np.concatenate([narration(voice, _STORY_SECONDS, chance), spoken(c, voice)]) for c in calls
    ]
    trials = {
        "plain commands": commands,
        "questions that cannot go on": [spoken(text, voice) for text in _BRISK * 2],
        "calls in one natural sentence": [spoken(call, voice) for call in calls],
        "those calls after a story": stories,
    }
    with virtual_room() as room:
        start_listening(room, _GAME, "--dry-run", voices={THE_GM: voice})
        # Each reply is timed on one recording of the room, which it reaches 30 ms late.
        tape = room.tape("room")
        waits = {
            name: [wait for clip in clips if (wait := wait_after(room, tape, clip))]
            for name, clips in trials.items()
        }

    plain = _plain_whisper_seconds(commands[::3])
    click.echo(f"Synthetic speech; whisper.transcribe alone takes {plain:.2f} s; {machine()}")
    for name, seconds in waits.items():
        median, slow = np.percentile(seconds, [50, 95])
        shares = (
            f"median {median:.2f} s ({median / plain:.2f}), 95th {slow:.2f} s ({slow / plain:.2f})"
        )
        click.echo(f"{name:32}{len(seconds):3}/{len(trials[name])} answered, {shares}")
    command, *_, after_a_story = (statistics.median(each) / plain for each in waits.values())
    sys.exit(int(command > _MOST_FOR_A_COMMAND or after_a_story > _MOST_AFTER_A_STORY))


def _plain_whisper_seconds(clips: list[Samples]) -> float:
    transcribe, seconds = peers.plain_whisper(), []
    for clip in clips:
        started = time.perf_counter()
        transcribe(padded(clip))
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds)


def start_listening(room: Room, game: str, *options: str, voices: Mapping[Speaker, str]) -> int:
    """Start `companion listen` on the sample party, and return its process id."""
    room.environment["COMPANION_HOME"] = str(room.folder / "home")
    room.run(*COMPANION, "say", "--campaign", game, *party(game))
    learn_in(room, voices)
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
