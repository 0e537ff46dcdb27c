"""Learns how the room carries our voice to the microphone, and subtracts it frame by frame.

This is a partitioned-block Kalman filter in the frequency domain. It knows how unsure its fit is,
so it learns fast at first, hardly at all from a frame in which someone talks, and can say how much
of our voice it is likely to have left behind.
"""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from companion.speech.audio import RATE, Samples
from companion.speech.recognition.voice_activity import FRAME, FRAME_SECONDS, frames

Powers: TypeAlias = NDArray[np.float64]

PARTS = 14
"""The fit covers so many frames of the room's ring."""
EARLY = 96
"""It starts so many samples before the loudest arrival, which may not be the first."""

_BINS = FRAME + 1
_USUAL_RING_SECONDS = 0.6  # A ring falls by 60 dB in this time.
_RING = 10 ** (-6 * FRAME_SECONDS / _USUAL_RING_SECONDS * np.arange(PARTS))
# With each frame of our voice the room may have changed by this share of its power.
_CHANGE = 3e-4
# Half of each transform is padding, which the equations do not know. These make up for that, and
# were found by trial.
_STEP, _INFORMATION, _MISFIT_LEFT = 2.2, 0.55, 0.25
# A fresh fit is started this often, and takes over if it leaves so much less than the kept one.
_FRESH_FRAMES, _LEAST_FRESH_FRAMES = frames(3), frames(0.6)
_MOST_LEFT_BY_BETTER_FIT = 0.6
_ERROR_DECAY = 0.85
_TINY = 1e-12
_RADIANS_A_SAMPLE = np.linspace(0, np.pi, _BINS)
_TIMING_BINS = slice(round(200 / RATE * 2 * FRAME), round(4000 / RATE * 2 * FRAME))


@dataclass(frozen=True)
class Subtraction:
    remainder: Samples
    echo: Samples
    misfit: Powers
    """The power at each frequency that errors in the fit are expected to have left."""
    earliness: float
    """By how many samples the echo came before its prediction. It shrinks to 0 when unsure."""


class EchoFilter:
    """Keeps one fit from reply to reply, and tries a fresh one beside it.

    To a fit that is sure of itself, a changed room looks just like someone talking. The two are
    told apart by whether a fresh fit does better.
    """

    def __init__(self, gain: float) -> None:
        """`gain` is a guess at the echo's power, as a share of what is played."""
        self._kept, self._gain = _Fit(gain), gain
        self._fresh: _Fit | None = None

    def response(self) -> Samples:
        """The kept fit, as the echo of a single click."""
        return self._kept.response()

    def try_afresh(self, gain: float) -> None:
        self._fresh, self._gain = _Fit(gain), gain
        self._kept.recent_error = 0

    def subtract(self, frame: Samples, played: Samples) -> Subtraction:
        """`played` is the last `PARTS + 1` frames of our voice, on the microphone's clock."""
        pairs = np.lib.stride_tricks.sliding_window_view(played, 2 * FRAME)[::-FRAME]
        voice = np.fft.rfft(pairs).T  # (bins, parts), with the newest part first
        kept, fresh = self._kept, self._fresh
        by_kept = kept.subtract(frame, voice)
        if fresh is None:
            self.try_afresh(self._gain)
            return by_kept
        by_fresh = fresh.subtract(frame, voice)
        is_better = fresh.recent_error < _MOST_LEFT_BY_BETTER_FIT * kept.recent_error
        if is_better and fresh.age >= _LEAST_FRESH_FRAMES:
            self._kept, self._fresh = fresh, None
        elif fresh.age >= _FRESH_FRAMES:
            self._fresh = None
        return by_fresh if is_better else by_kept


class _Fit:
    def __init__(self, gain: float) -> None:
        self.age, self.recent_error = 0, 0.0
        self._room = np.zeros((_BINS, PARTS), np.complex128)
        self._doubt = np.tile(np.diag(gain * _RING).astype(np.complex128), (_BINS, 1, 1))
        self._others: Powers = np.zeros(_BINS)

    def response(self) -> Samples:
        parts = np.fft.irfft(self._room, axis=0)[:FRAME]
        return parts.T.ravel().astype(np.float32)

    def subtract(self, frame: Samples, voice: NDArray[np.complex128]) -> Subtraction:
        echo = np.fft.irfft((self._room * voice).sum(axis=1))[FRAME:].astype(np.float32)
        remainder = frame - echo
        error = _spectrum(remainder)
        self.age += 1
        self.recent_error = _ERROR_DECAY * self.recent_error + energy(remainder)

        direction = (self._doubt @ voice.conj()[..., None])[..., 0]
        misfit = np.maximum((voice * direction).sum(axis=1).real, 0)
        power = _smoothed(np.abs(error) ** 2, bins=5)
        self._others = np.maximum(power, (self._others + power) / 2)
        # Misfit at one frequency leaks into its neighbours, where it is as good as noise.
        expected = misfit + _smoothed(misfit, bins=9) + 2 * self._others + _TINY
        self._learn(direction, error, expected)
        earliness = _earliness(echo, error, expected)
        return Subtraction(remainder, echo, _MISFIT_LEFT * misfit, earliness)

    def _learn(
        self, direction: NDArray[np.complex128], error: NDArray[np.complex128], expected: Powers
    ) -> None:
        step = direction / expected[:, None]
        parts = np.fft.irfft(self._room + _STEP * step * error[:, None], axis=0)
        self._room = np.fft.rfft(parts[:FRAME], 2 * FRAME, axis=0)
        self._doubt -= (_INFORMATION * step)[:, :, None] * direction.conj()[:, None, :]
        diagonal = np.arange(PARTS)
        self._doubt[:, diagonal, diagonal] += _CHANGE * np.abs(self._room) ** 2


def energy(sound: Samples) -> float:
    """Low notes count for less, as they are loud and match by chance."""
    slope = np.diff(sound)
    return float(slope @ slope)


def _smoothed(powers: Powers, bins: int) -> Powers:
    return np.convolve(powers, np.ones(bins) / bins, "same")


def _spectrum(frame: Samples) -> NDArray[np.complex128]:
    return np.fft.rfft(np.concatenate([np.zeros(FRAME), frame]))


def _earliness(echo: Samples, error: NDArray[np.complex128], expected: Powers) -> float:
    """A small error in timing leaves the echo's slope in the remainder, so fit that slope."""
    slope = (1j * _RADIANS_A_SAMPLE * _spectrum(echo))[_TIMING_BINS]
    weighted = slope.conj() / expected[_TIMING_BINS]
    caution = 10
    return float((weighted @ error[_TIMING_BINS]).real / ((weighted @ slope).real + caution))
