"""Finds where a sound that we played lies in the microphone's stream, to a fraction of a sample."""

import math
from dataclasses import dataclass

import numpy as np

from companion.speech.audio import RATE, Samples

_TAPS = np.arange(-11, 13)
_PHASES = 64
_DISTANCES = _TAPS - np.arange(_PHASES)[:, None] / _PHASES
_KERNELS = (np.sinc(_DISTANCES) * np.cos(np.pi * _DISTANCES / len(_TAPS)) ** 2).astype(np.float32)

_LOWEST_HERTZ, _HIGHEST_HERTZ = 150, 6000
_NEIGHBOURHOOD = RATE // 20
_FADE = np.hanning(256)[:128]


@dataclass
class PlayedSound:
    """One unbroken stretch of our voice."""

    start: float
    samples: Samples
    arrival: float | None = None
    """The microphone's sample at which it begins, once that has been found."""

    @property
    def end(self) -> float:
        return self.start + len(self.samples) / RATE

    def stretch(self, first: float, count: int, pace: float = 1) -> Samples:
        """Read from a place that may lie between samples. There is silence beyond both ends."""
        places = np.round((first + pace * np.arange(count)) * _PHASES).astype(np.int64)
        whole, phases = np.divmod(places, _PHASES)
        near = self.piece(whole[0] + _TAPS[0], whole[-1] - whole[0] + len(_TAPS))
        around = np.lib.stride_tricks.sliding_window_view(near, len(_TAPS))[whole - whole[0]]
        read: Samples = np.einsum("ij,ij->i", around, _KERNELS[phases])
        return read

    def piece(self, first: int, count: int) -> Samples:
        before = min(max(-first, 0), count)
        inside = self.samples[max(first, 0) : max(first + count, 0)]
        return np.pad(inside, (before, count - before - len(inside)))


@dataclass(frozen=True)
class Match:
    place: float
    """The sample of what was played at which what was caught begins."""
    clarity: float
    """How far the match stands out from those around it. Chance gives about 5."""


def best_match(caught: Samples, played: Samples) -> Match:
    """Find `caught` inside the longer `played`."""
    size = 1 << math.ceil(math.log2(len(played)))
    faded = caught.copy()  # Or the cut edges would match any other edge.
    faded[: len(_FADE)] *= _FADE
    faded[-len(_FADE) :] *= _FADE[::-1]
    cross = np.fft.rfft(played, size) * np.fft.rfft(faded, size).conj()
    # Phase alone gives one sharp peak, where a voice's pitch would give many.
    cross /= np.abs(cross) + 1e-12
    cross[: _LOWEST_HERTZ * size // RATE] = cross[_HIGHEST_HERTZ * size // RATE :] = 0
    correlation = np.fft.irfft(cross, size)
    likeness = np.abs(correlation[: len(played) - len(caught)])
    peak = int(likeness.argmax())
    around = likeness[max(peak - _NEIGHBOURHOOD, 0) : peak + _NEIGHBOURHOOD]
    clarity = likeness[peak] / (np.sqrt(np.mean(around**2)) + 1e-12)

    # The true peak lies within a sample of that one, on either side.
    sides = (correlation.take(start + _TAPS, mode="wrap") for start in (peak - 1, peak))
    between = np.abs(np.concatenate([_KERNELS @ side for side in sides]))
    return Match(peak - 1 + int(between.argmax()) / _PHASES, float(clarity))


def convolved(sound: Samples, response: Samples) -> Samples:
    """The part of the convolution that `sound` determines, which is shorter by `response`."""
    size = 1 << math.ceil(math.log2(len(sound)))
    whole = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size), size)
    return whole[len(response) : len(sound)].astype(np.float32)
