"""Finds the speech in a stream of sound, and times the pauses in it."""

from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np
import torch
from silero_vad import load_silero_vad

from companion.speech.audio import RATE, Samples

FRAME = 512  # The only size that the voice detector takes.
FRAME_SECONDS = FRAME / RATE


def frames(seconds: float) -> int:
    return round(seconds / FRAME_SECONDS)


def framed(blocks: Iterable[Samples]) -> Iterator[Samples]:
    rest: Samples = np.zeros(0, np.float32)
    for block in blocks:
        rest = np.concatenate([rest, block])
        while len(rest) >= FRAME:
            yield rest[:FRAME]
            rest = rest[FRAME:]


_STARTS_ABOVE = 0.7
_GOES_ON_ABOVE = 0.5
# Chatter in the background scores between these, and must not hold a finished phrase open.
_RESUMES_ABOVE = 0.85
_BREATH = frames(0.06)
_LEAD_IN = frames(0.38)
LEAD_OUT = frames(0.19)
# A longer pause is shortened to this, so that Whisper hears one phrase and not two.
_LONGEST_PAUSE_KEPT = frames(0.45)
_SHORTEST = frames(0.12)


class VoiceDetector:
    """Silero's model: the chance that a frame is speech."""

    def __init__(self) -> None:
        self._model = load_silero_vad(onnx=True)

    def __call__(self, frame: Samples) -> float:
        return float(self._model(torch.from_numpy(frame), RATE))

    def reset(self) -> None:
        self._model.reset_states()


class Speech:
    """The speech in progress, with a moment of the sound on each side."""

    def __init__(self) -> None:
        self._recent: deque[Samples] = deque(maxlen=_LEAD_IN)
        self._frames: list[Samples] = []
        self._voiced = 0
        self.quiet = 0
        """Frames since the last word."""

    def __len__(self) -> int:
        return len(self._frames)

    @property
    def is_a_word_long(self) -> bool:
        return self._voiced >= _SHORTEST

    def add(self, frame: Samples, chance_of_speech: float) -> None:
        going_on = _GOES_ON_ABOVE if self.quiet < _BREATH else _RESUMES_ABOVE
        if chance_of_speech > (going_on if self._frames else _STARTS_ABOVE):
            kept = _LONGEST_PAUSE_KEPT - LEAD_OUT
            unkept = min(max(self.quiet - LEAD_OUT, 0), kept) if self._frames else _LEAD_IN
            self._frames += [*(list(self._recent)[-unkept:] if unkept else ()), frame]
            self._voiced, self.quiet = self._voiced + 1, 0
        elif self._frames:
            self.quiet += 1
            self._frames += [frame] * (self.quiet <= LEAD_OUT)
        self._recent.append(frame)

    def sound(self) -> Samples:
        return np.concatenate(self._frames)

    def drop(self, count: int) -> None:
        """Forget its first frames."""
        del self._frames[:count]

    def end(self) -> None:
        self._frames, self._voiced, self.quiet = [], 0, 0
