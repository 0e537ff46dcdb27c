"""Finds the speech in a stream of sound, and times the pauses in it."""

from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np
import torch
from silero_vad import load_silero_vad

from companion.speech.audio import RATE, Samples
from companion.speech.thresholds import Thresholds

FRAME = 512  # The voice detector takes no other size.
FRAME_SECONDS = FRAME / RATE


def frames(seconds: float) -> int:
    return round(seconds / FRAME_SECONDS)


def framed(blocks: Iterable[Samples]) -> Iterator[Samples]:
    """Cut blocks of any size into frames."""
    rest: Samples = np.zeros(0, np.float32)
    for block in blocks:
        rest = np.concatenate([rest, block])
        while len(rest) >= FRAME:
            yield rest[:FRAME]
            rest = rest[FRAME:]


class VoiceDetector:
    """Gives the chance that a frame is speech, by Silero's model."""

    def __init__(self) -> None:
        self._model = load_silero_vad(onnx=True)

    def __call__(self, frame: Samples) -> float:
        return float(self._model(torch.from_numpy(frame), RATE))

    def reset(self) -> None:
        self._model.reset_states()


class SpeechBuffer:
    """Holds the frames of the speech in progress, with a moment of the sound on each side."""

    def __init__(self, thresholds: Thresholds) -> None:
        self._thresholds = thresholds
        self._recent: deque[Samples] = deque(maxlen=frames(thresholds.lead_in_seconds))
        self._frames: list[Samples] = []
        self.voiced: list[int] = []
        """The places of the frames that hold speech."""
        self.quiet_frames = 0
        """How many frames have passed since the last word."""

    def __len__(self) -> int:
        return len(self._frames)

    @property
    def is_a_word_long(self) -> bool:
        return len(self.voiced) >= frames(self._thresholds.shortest_word_seconds)

    def has_paused(self, seconds: float) -> bool:
        return self.quiet_frames >= frames(seconds)

    def add(self, frame: Samples, chance_of_speech: float) -> None:
        if chance_of_speech > self._chance_needed():
            self._frames += [*self._lead_in(), frame]
            self.voiced.append(len(self._frames) - 1)
            self.quiet_frames = 0
        elif self._frames:
            self.quiet_frames += 1
            if self.quiet_frames <= frames(self._thresholds.lead_out_seconds):
                self._frames.append(frame)
        self._recent.append(frame)

    def sound(self) -> Samples:
        return np.concatenate(self._frames)

    def sound_of(self, places: Iterable[int]) -> Samples:
        return np.concatenate([self._frames[place] for place in places])

    def drop(self, count: int) -> None:
        """Forget the first `count` frames."""
        del self._frames[:count]
        self.voiced = [place - count for place in self.voiced if place >= count]

    def end(self) -> None:
        """Forget the speech, but keep the latest sound to lead into the next."""
        self._frames, self.voiced, self.quiet_frames = [], [], 0

    def _chance_needed(self) -> float:
        if not self._frames:
            return self._thresholds.speech_starts_chance
        if self.has_paused(self._thresholds.breath_seconds):
            return self._thresholds.speech_resumes_chance
        return self._thresholds.speech_continues_chance

    def _lead_in(self) -> list[Samples]:
        """Return the quiet frames that belong before a voiced one, and are not yet held."""
        if not self._frames:
            return list(self._recent)
        pause = min(self.quiet_frames, frames(self._thresholds.longest_kept_pause_seconds))
        missing = pause - frames(self._thresholds.lead_out_seconds)
        return list(self._recent)[-missing:] if missing > 0 else []
