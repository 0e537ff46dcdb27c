"""Recognises the companion's own tones in the microphone's frames.

A tone is too even for its delay to be found, but it needs no fit, as its pitches are known.
"""

import numpy as np

from companion.speech.audio import RATE, Samples
from companion.speech.messages import ToneStarted
from companion.speech.recognition.voice_activity import FRAME

_HERTZ = np.fft.rfftfreq(FRAME, 1 / RATE)
_WINDOW = np.hanning(FRAME)
_HALF_WIDTH_HERTZ = 70
_HARMONICS = (1, 3)  # A speaker that clips adds the third.
_LEAST_SHARE = 0.8


class ToneSpotter:
    def __init__(self, lingers_seconds: float) -> None:
        """A tone may be heard until `lingers_seconds` after it was played."""
        self._lingers_seconds = lingers_seconds
        self._tones: list[ToneStarted] = []

    def start(self, tone: ToneStarted) -> None:
        self._tones.append(tone)

    def is_a_tone(self, frame: Samples, at: float) -> bool:
        """Whether nearly all of the frame is a tone that we played lately."""
        lingers = self._lingers_seconds
        self._tones = [tone for tone in self._tones if at < tone.at + tone.seconds + lingers]
        pitches = [pitch for tone in self._tones if tone.at < at for pitch in tone.pitches]
        if not pitches:
            return False
        heard = np.outer(pitches, _HARMONICS).ravel()
        is_near = (np.abs(_HERTZ[:, None] - heard) < _HALF_WIDTH_HERTZ).any(axis=1)
        powers = np.abs(np.fft.rfft(frame * _WINDOW)) ** 2
        return bool(powers[is_near].sum() > _LEAST_SHARE * powers.sum())
