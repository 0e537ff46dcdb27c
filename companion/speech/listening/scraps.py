"""Tells other people's sound from the scraps of our voice that subtraction leaves."""

from collections import deque

import numpy as np

from companion.speech.audio import RATE, Samples
from companion.speech.listening.echo import Powers, Subtraction
from companion.speech.recognition.voice_activity import FRAME, frames
from companion.speech.thresholds import Thresholds

_EDGES_HERTZ = np.geomspace(400, 7600, 17) - 300
_EDGES = np.round(_EDGES_HERTZ / RATE * 2 * FRAME).astype(np.int64)
_MIDDLES = (_EDGES[:-1] + _EDGES[1:]) / 2
_WINDOW = np.hanning(FRAME) / np.sqrt(np.mean(np.hanning(FRAME) ** 2))
_NOISE_FRAMES = frames(3)
_NOISE_SMOOTHING = 0.6
_NOISE_OVER_ITS_LEAST = 1.5
_QUIETEST = FRAME * 1e-9

# Distortion, a changed room and a long ring all leave scraps that rise and fall with the echo, at
# every pitch. A person is loud only here and there, so the faintest places measure the scraps.
_SHARE_FRAMES, _STEADY_SHARE_FRAMES = frames(0.2), frames(0.8)
_FAINT_QUANTILE, _USUAL_OVER_FAINT = 0.25, 2.5
_MOST_SHARE = 6
_SHARE_MARGIN = 3.3  # So few frames measure it only roughly.
_ECHO_DECAY = 0.65
_SPILL = 0.01
# Distortion also moves sound to other pitches. How much is learned, from a cautious start.
_FIRST_DISTORTION, _LEAST_DISTORTION, _MOST_DISTORTION = 0.02, 1e-4, 0.3
_RISE, _RISE_IN_DOUBT, _FALL = 1.4, 1.15, 0.88
_SLOW_DECAY = 0.75
_LOUD_SHARE, _LOUDEST_DECAY = 0.2, 0.99
_LEAST_GAIN = 0.05


class ScrapFilter:
    def __init__(self, thresholds: Thresholds) -> None:
        self._thresholds = thresholds
        self._recent: deque[Powers] = deque(maxlen=_NOISE_FRAMES)
        self._ratios: deque[Powers] = deque(maxlen=_SHARE_FRAMES)
        self._shares: deque[float] = deque(maxlen=_STEADY_SHARE_FRAMES)
        self._echo: Powers = np.zeros(len(_MIDDLES))
        self._loudness: Powers = np.zeros(len(_MIDDLES))
        self._distortion = np.full(len(_MIDDLES), _FIRST_DISTORTION)
        self._loudest = 0.0
        self._before: Samples = np.zeros(FRAME, np.float32)

    def forget_echo(self) -> None:
        self._ratios.clear()
        self._shares.clear()
        self._echo = self._loudness = np.zeros(len(_MIDDLES))

    def note_noise(self, frame: Samples) -> None:
        powers = _band_powers(frame)
        before = self._recent[-1] if self._recent else powers
        self._recent.append(_NOISE_SMOOTHING * before + (1 - _NOISE_SMOOTHING) * powers)

    def stands_out(self, frame: Samples, scraps: Powers | float = 0) -> bool:
        """Whether the frame holds more than noise and those scraps."""
        loud = _band_powers(frame) > self._thresholds.over_scraps_ratio * (scraps + self._noise())
        return bool(loud.any())

    def clean(self, subtraction: Subtraction) -> tuple[Samples, bool]:
        """Turn down the pitches that are mostly scraps, and say whether anything else is there."""
        powers, misfit = _band_powers(subtraction.remainder), _banded(subtraction.misfit)
        echo = _band_powers(subtraction.echo) + misfit
        self._echo = np.maximum(echo + _SPILL * echo.mean(), _ECHO_DECAY * self._echo)
        share = self._share_left(powers)
        self._loudness = np.maximum(echo + echo.mean(), _SLOW_DECAY * self._loudness)
        usual = np.maximum(misfit, self._distortion * self._loudness)
        at_most = np.maximum(usual, _SHARE_MARGIN * share * self._echo)
        has_more = self.stands_out(subtraction.remainder, at_most)
        self._loudest = max(echo.sum(), _LOUDEST_DECAY * self._loudest)
        if echo.sum() > _LOUD_SHARE * self._loudest:  # A speaker distorts only when it is loud.
            self._learn_distortion(powers, has_more)
        # A person raises the share too, and must not be turned down for it.
        scraps = np.maximum(usual, (min(self._shares) if has_more else share) * self._echo)
        gains = np.maximum(powers / (powers + scraps + _QUIETEST), _LEAST_GAIN)
        return self._shaped(subtraction.remainder, gains), has_more

    def _learn_distortion(self, powers: Powers, has_more: bool) -> None:
        """Step towards the level that the remainder is under most of the time."""
        expected = self._distortion * self._loudness
        rise = _RISE_IN_DOUBT if has_more else _RISE
        steps = np.where(powers > expected + self._noise(), rise, _FALL)
        stepped = np.clip(self._distortion * steps, _LEAST_DISTORTION, _MOST_DISTORTION)
        can_tell = _MOST_DISTORTION * self._loudness > 10 * self._noise()
        self._distortion = np.where(can_tell, stepped, self._distortion)

    def _noise(self) -> Powers:
        least: Powers = np.min(self._recent, axis=0)
        return _NOISE_OVER_ITS_LEAST * least + _QUIETEST

    def _share_left(self, powers: Powers) -> float:
        """Estimate what share of the echo's power is left in the remainder."""
        is_audible = self._echo > self._noise()
        self._ratios.append(powers[is_audible] / self._echo[is_audible])
        ratios = np.concatenate(self._ratios)
        if not ratios.size:
            self._shares.append(1)
            return 1
        share = _USUAL_OVER_FAINT * float(np.quantile(ratios, _FAINT_QUANTILE))
        self._shares.append(min(share, _MOST_SHARE))
        return self._shares[-1]

    def _shaped(self, frame: Samples, gains: Powers) -> Samples:
        """The frame's mirror image stands in for the future, so that this adds no delay."""
        half = FRAME // 2
        padded = np.concatenate([self._before[half:], frame, frame[: half - 1 : -1]])
        self._before = frame
        spectrum = np.fft.rfft(padded) * np.interp(np.arange(FRAME + 1), _MIDDLES, gains)
        return np.fft.irfft(spectrum)[half:-half].astype(np.float32)


def _band_powers(frame: Samples) -> Powers:
    return _banded(np.abs(np.fft.rfft(frame * _WINDOW, 2 * FRAME)) ** 2)


def _banded(powers: Powers) -> Powers:
    sums: Powers = np.add.reduceat(powers, _EDGES)[:-1]
    return sums / np.diff(_EDGES)
