"""Writes down ordinary talk, with no grammar to steer it."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np

from companion.common.wording import joined
from companion.language.words import UNCLEAR, key
from companion.speech.audio import RATE, Samples
from companion.speech.dictation import Dictation, text_of
from companion.speech.endpointing import FRAME_SECONDS, VoiceDetector, framed
from companion.speech.messages import Said, Stretch
from companion.speech.model import Decoding, Model
from companion.speech.recogniser import TOKENIZER, prompt_after
from companion.speech.stretches import Cutter

# Whisper names a noise in brackets: "(laughs)".
_NOISE = re.compile(r"[(\[*♪][^)\]*♪]*[)\]*♪]?")
# People do say "No. No. No."
_MOST_REPEATS = 3
# Whisper's chance that there was no speech. What it invents for a clatter is short: "Thank you."
_MOST_DOUBT, _MOST_DOUBT_OF_A_FEW, _FEW_WORDS = 0.6, 0.35, 3
_SHORTEST_TO_SPLIT = 4
_FEWEST_WORDS_A_SECOND = 2
_WORDS_GAINED = 2


class Scribe:
    def __init__(self, model: Model) -> None:
        self._model = model

    def write(self, stretch: Stretch, style: str) -> Said:
        """`style` is text with the names in play. What is only noise comes back empty."""
        return Said(self._in_full(stretch.samples, style), stretch.start, stretch.end)

    def recording(self, blocks: Iterable[Samples], style: str) -> Iterator[Said]:
        """Of any length. Times are seconds into it."""
        written = (self.write(stretch, style) for stretch in _stretches(blocks))
        return (said for said in written if said.text)

    def _in_full(self, samples: Samples, style: str) -> str:
        """Whisper may stop at a change of speaker. Then each side is heard by itself."""
        text, seconds = self._once(samples, style), len(samples) / RATE
        if seconds < _SHORTEST_TO_SPLIT or len(text.split()) >= seconds * _FEWEST_WORDS_A_SECOND:
            return text
        in_parts = joined(*(self._in_full(side, style) for side in _halves(samples)))
        return in_parts if len(in_parts.split()) > len(text.split()) + _WORDS_GAINED else text

    def _once(self, samples: Samples, style: str) -> str:
        decoding = Decoding(self._model, samples)
        writer = Dictation(decoding, TOKENIZER, prompt_after(style), lambda _: False, _MOST_REPEATS)
        parts = [
            " ".join(_NOISE.sub("", text_of(run)).split()) if clear else UNCLEAR
            for clear, run in groupby(
                writer.sentences(len(samples) / RATE), lambda each: each.clear
            )
        ]
        words = key(joined(*(part for part in parts if part != UNCLEAR)))
        [opening] = decoding.after([(TOKENIZER.sot,)])
        most_doubt = _MOST_DOUBT if words[_FEW_WORDS:] else _MOST_DOUBT_OF_A_FEW
        return joined(*parts) if words and np.exp(opening[TOKENIZER.no_speech]) < most_doubt else ""


def _halves(samples: Samples) -> list[Samples]:
    """Cut at the quietest tenth of a second in the middle half."""
    tenth = RATE // 10
    loudness = np.square(samples[: len(samples) // tenth * tenth]).reshape(-1, tenth).sum(axis=1)
    margin = len(loudness) // 4
    quietest = margin + int(loudness[margin:-margin].argmin())
    return np.split(samples, [quietest * tenth + tenth // 2])


def _stretches(blocks: Iterable[Samples]) -> Iterator[Stretch]:
    detector, cutter = VoiceDetector(), Cutter()
    for number, frame in enumerate(framed(blocks)):
        yield from cutter.feed(frame, detector(frame), number * FRAME_SECONDS)
    yield from cutter.finish()
