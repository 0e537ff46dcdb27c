"""Our recogniser against `whisper.transcribe`, on the same weights and clips.

python -m bench.recognition [--count 96] [--need 3] [--right 0.9] [--game icrpg]
"""

import re
import statistics
import sys
import time
from collections.abc import Callable

import click
import whisper

from bench.table import everyday_phrases, machine, set_table
from bench.voices import VOICES, synthesise
from companion.games import GAMES
from companion.voice import model
from companion.voice.audio import Samples
from companion.voice.endpointing import FRAME, Endpointer, VoiceDetector
from companion.voice.recogniser import Recogniser
from companion.voice.transcription import Transcriber


@click.command()
@click.option("--count", default=96, help="Clips to make.")
@click.option("--seed", default=1)
@click.option("--need", default=3.0, help="Exit 1 unless we are this many times as fast.")
@click.option("--right", "share", default=0.9, help="Exit 1 unless this share of ours is right.")
@click.option("--game", type=click.Choice(list(GAMES)), default="icrpg")
def main(count: int, seed: int, need: float, share: float, game: str) -> None:
    table = set_table(None, dry_run=True, game=game)
    ours, plain = Transcriber(Recogniser(model.load()), table.interpreter.language), model.load()

    def transcribed(clip: Samples) -> str:
        return str(whisper.transcribe(plain, clip, fp16=False, temperature=0)["text"])

    texts, detector = everyday_phrases(game, count, seed), VoiceDetector()
    clips = [_utterance(text, VOICES[n % len(VOICES)], detector) for n, text in enumerate(texts)]
    peers: dict[str, Callable[[Samples], str]] = {
        "companion": ours.transcribe,
        "whisper.transcribe": transcribed,
    }
    seconds: dict[str, list[float]] = {name: [] for name in peers}
    right, wrong = dict.fromkeys(peers, 0), dict.fromkeys(peers, 0)
    for recognise in peers.values():
        recognise(clips[0])
    for text, clip in zip(texts, clips, strict=True):
        meant = table.hear(text).command
        for name, recognise in peers.items():  # In turn, so that both meet the same load.
            started = time.perf_counter()
            heard = recognise(clip)
            seconds[name].append(time.perf_counter() - started)
            understood = table.hear(heard, "voice").command
            right[name] += understood == meant
            wrong[name] += understood not in (None, meant)

    click.echo(f"{count} synthetic clips in {len(VOICES)} voices; {machine()}")
    fast, slow = medians = [statistics.median(seconds[name]) for name in peers]
    for name, median in zip(peers, medians, strict=True):
        click.echo(f"{name:20}{median * 1000:6.0f} ms  {right[name]} right  {wrong[name]} wrong")
    click.echo(f"{slow / fast:.1f} times as fast")
    sys.exit(int(slow / fast < need or right["companion"] < share * count))


def _utterance(text: str, voice: str, detector: VoiceDetector) -> Samples:
    """The clip as the ears would cut it."""
    said = re.sub(r"(\b|(?<=\d))d(?=\d)", " dee ", text).replace("DR", "dee are")
    clip = synthesise(said, voice)
    detector.reset()
    endpointer = Endpointer(detector)
    frames = clip[: len(clip) // FRAME * FRAME].reshape(-1, FRAME)
    cuts = [*map(endpointer.feed, frames), endpointer.finish()]
    return next((cut for cut in cuts if cut is not None), clip)


if __name__ == "__main__":
    main()
