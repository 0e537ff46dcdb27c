"""Cuts a stream of sound into utterances."""

from collections import deque
from collections.abc import Callable
from itertools import islice

import numpy as np
import torch

from companion.voice.audio import RATE, Samples

FRAME = 512  # The only size that the voice detector takes.
FRAME_SECONDS = FRAME / RATE

_STARTS_ABOVE = 0.5
_GOES_ON_ABOVE = 0.35
_LEAD_IN = round(0.3 / FRAME_SECONDS)
_LEAD_OUT = round(0.2 / FRAME_SECONDS)
_PAUSE = round(0.6 / FRAME_SECONDS)
_SHORTEST = round(0.15 / FRAME_SECONDS)
# Of a longer speech only the end is kept, which is where a call for a roll would be.
_LONGEST = round(20 / FRAME_SECONDS)


class VoiceDetector:
    """Silero's model: the chance that a frame is speech."""

    def __init__(self) -> None:
        threads = torch.get_num_threads()
        from silero_vad import load_silero_vad

        torch.set_num_threads(threads)  # The import sets one thread, for Whisper too.
        self._model = load_silero_vad()

    @torch.no_grad()  # Or it leaks with every frame.
    def __call__(self, frame: Samples) -> float:
        return float(self._model(torch.from_numpy(frame), RATE))

    def reset(self) -> None:
        self._model.reset_states()


class Endpointer:
    def __init__(self, chance_of_speech: Callable[[Samples], float]) -> None:
        self._chance_of_speech = chance_of_speech
        self._before: deque[Samples] = deque(maxlen=_LEAD_IN)
        self._frames: deque[Samples] = deque(maxlen=_LONGEST)
        self._voiced = self._quiet = 0
        self._spoiled = False
        self.lost_its_start = False
        """Of the utterance last returned."""

    @property
    def in_speech(self) -> bool:
        return self._voiced > 0

    def feed(self, frame: Samples) -> Samples | None:
        """Returns an utterance when the pause after it is long enough."""
        voiced = self._chance_of_speech(frame) > (
            _GOES_ON_ABOVE if self.in_speech else _STARTS_ABOVE
        )
        if not (voiced or self.in_speech):
            self._before.append(frame)
            return None
        self._voiced += voiced
        self._quiet = 0 if voiced else self._quiet + 1
        self._frames.append(frame)
        return self.finish() if self._quiet == _PAUSE else None

    def spoil(self) -> None:
        """Part of the utterance in progress was missed, and the rest could mean something else."""
        self._spoiled = self.in_speech

    def interrupt(self) -> Samples | None:
        """We can listen no longer. An utterance counts only if it seemed to be over."""
        self._spoiled |= self._quiet < _PAUSE // 2
        return self.finish()

    def finish(self) -> Samples | None:
        kept = len(self._frames)
        frames = [*self._before, *islice(self._frames, kept - self._quiet + _LEAD_OUT)]
        self.lost_its_start = kept == _LONGEST
        usable = self._voiced >= _SHORTEST and not self._spoiled
        self._before.clear()
        self._frames.clear()
        self._voiced, self._quiet, self._spoiled = 0, 0, False
        return np.concatenate(frames) if usable else None
