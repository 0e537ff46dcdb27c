"""Our recogniser against `whisper.transcribe` and faster-whisper, on the same weights and clips.

python -m bench.recognition [--count 96] [--need 7] [--right 0.9] [--game icrpg]
"""

import statistics
import sys
import time
from collections.abc import Callable

import click

from bench import peers
from bench.table import everyday_phrases, machine, set_table
from bench.voices import VOICES, synthesise
from companion.games import GAMES
from companion.speech.audio import Samples
from companion.speech.recognition.command_recogniser import CommandRecogniser
from companion.speech.recognition.model import Model
from companion.speech.recognition.utterance_reader import UtteranceReader
from companion.speech.recognition.voice_activity import FRAME, SpeechBuffer, VoiceDetector
from companion.speech.thresholds import Thresholds

_OURS, _PLAIN, _FASTER = "companion", "whisper.transcribe", "faster-whisper int8"
_TIMES_FASTER_WHISPER = 4


@click.command()
@click.option("--count", default=96, help="Clips to make.")
@click.option("--seed", default=1)
@click.option("--need", default=7.0, help="Exit 1 unless this many times as fast as Whisper.")
@click.option("--right", "share", default=0.9, help="Exit 1 unless this share of ours is right.")
@click.option("--game", type=click.Choice(list(GAMES)), default="icrpg")
def main(count: int, seed: int, need: float, share: float, game: str) -> None:
    table = set_table(None, dry_run=True, game=game)
    ours = CommandRecogniser(Model(), table.interpreter.language, Thresholds())
    texts, detector = everyday_phrases(game, count, seed), VoiceDetector()
    clips = [cut(synthesise(t, VOICES[n % len(VOICES)]), detector) for n, t in enumerate(texts)]
    recognisers: dict[str, Callable[[Samples], str]] = {
        _OURS: lambda clip: UtteranceReader(ours, ours.any_phrase.encode(clip)).text,
        _PLAIN: peers.plain_whisper(),
        _FASTER: peers.faster_whisper(),
    }
    seconds: dict[str, list[float]] = {name: [] for name in recognisers}
    right, wrong = dict.fromkeys(recognisers, 0), dict.fromkeys(recognisers, 0)
    for recognise in recognisers.values():
        recognise(clips[0])
    for text, clip in zip(texts, clips, strict=True):
        meant = table.hear(text).command
        for name, recognise in recognisers.items():  # In turn, so that all meet the same load.
            started = time.perf_counter()
            heard = recognise(clip)
            seconds[name].append(time.perf_counter() - started)
            understood = table.hear(heard, "voice").command
            right[name] += understood == meant
            wrong[name] += understood not in (None, meant)

    click.echo(f"{count} synthetic clips in {len(VOICES)} voices; {machine()}")
    medians = {name: statistics.median(each) for name, each in seconds.items()}
    times = {name: median / medians[_OURS] for name, median in medians.items()}
    for name, median in medians.items():
        counts = f"{right[name]} right  {wrong[name]} wrong"
        click.echo(f"{name:20}{median * 1000:6.0f} ms {times[name]:5.1f} times  {counts}")
    fast = times[_PLAIN] >= need and times[_FASTER] >= _TIMES_FASTER_WHISPER
    best = right[_OURS] >= share * count and right[_OURS] > max(right[_PLAIN], right[_FASTER])
    sys.exit(int(not (fast and best)))


def cut(clip: Samples, detector: VoiceDetector) -> Samples:
    """Trim a clip to its speech, as the ears would."""
    speech = SpeechBuffer(Thresholds())
    detector.reset()
    for frame in clip[: len(clip) // FRAME * FRAME].reshape(-1, FRAME):
        speech.add(frame, detector(frame))
    return speech.sound()


if __name__ == "__main__":
    main()
