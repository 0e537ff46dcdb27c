"""Writes down ordinary talk, with no grammar to steer it."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from companion.language.words import UNCLEAR
from companion.voice.audio import RATE, Samples
from companion.voice.dictation import Dictation, text_of
from companion.voice.endpointing import FRAME_SECONDS, VoiceDetector, framed
from companion.voice.messages import Said, Stretch
from companion.voice.model import Decoding, Model
from companion.voice.recogniser import TOKENIZER, prompt_after
from companion.voice.stretches import Cutter
from companion.wording import joined

# Whisper names a noise in brackets: "(laughs)".
_NOISE = re.compile(r"[(\[*♪][^)\]*♪]*[)\]*♪]?")
# People do say "No. No. No."
_MOST_REPEATS = 3


class Scribe:
    def __init__(self, model: Model) -> None:
        self._model = model

    def write(self, stretch: Stretch, style: str) -> Said:
        """`style` is text with the names in play. What is only noise comes back empty."""
        decoding = Decoding(self._model, stretch.samples)
        writer = Dictation(decoding, TOKENIZER, prompt_after(style), lambda _: False, _MOST_REPEATS)
        parts = [
            " ".join(_NOISE.sub("", text_of(run)).split()) if clear else UNCLEAR
            for clear, run in groupby(
                writer.sentences(len(stretch.samples) / RATE), lambda s: s.clear
            )
        ]
        has_words = any(re.search(r"\w", part) for part in parts if part != UNCLEAR)
        return Said(joined(*parts) if has_words else "", stretch.start, stretch.end)

    def recording(self, blocks: Iterable[Samples], style: str) -> Iterator[Said]:
        """Of any length. Times are seconds into it."""
        written = (self.write(stretch, style) for stretch in _stretches(blocks))
        return (said for said in written if said.text)


def _stretches(blocks: Iterable[Samples]) -> Iterator[Stretch]:
    detector, cutter = VoiceDetector(), Cutter()
    for number, frame in enumerate(framed(blocks)):
        yield from cutter.feed(frame, detector(frame), number * FRAME_SECONDS)
    yield from cutter.finish()
