"""Takes the companion's own voice out of what the microphone caught."""

import numpy as np
import torch
from torch import Tensor

from companion.speech.audio import RATE, Samples, resample

# The two devices' clocks drift apart by at most this many samples during one fit.
_MOST_DRIFT = 16
# A delay is measured in steps finer than a sample.
_STEPS_A_SAMPLE = 8

_WINDOW, _HOP = 512, 128
# The filter's shape is in hops of 8 ms.
_TAPS = 16  # This much of the echo is fitted.
_EARLY = 2  # The fit starts this much early, in case the delay is misjudged.
_RING = 40  # The room rings for this long.
_DAMPING = 1e-3


def cancel(caught: Samples, played: Samples, start: int, longest_delay: int) -> Samples:
    """Subtract from `caught` the best fit of `played`, as a room would colour it.

    `caught` begins about `start` samples in. The fit is least squares, a frequency at a time.
    """
    window = torch.hann_window(_WINDOW)
    early = _resized(_aligned(caught, played, start, longest_delay)[_EARLY * _HOP :], len(caught))
    microphone, voice = (
        torch.stft(torch.from_numpy(sound), _WINDOW, _HOP, window=window, return_complex=True)
        for sound in (caught, early)
    )
    past = _recent(voice, _TAPS)
    normal = past.mH @ past
    power = normal.diagonal(dim1=1, dim2=2).real.mean(dim=1)[:, None, None]
    damped = normal + (_DAMPING * power + 1e-6) * torch.eye(_TAPS)
    room = torch.linalg.solve(damped, past.mH @ microphone[..., None])
    echo = (past @ room)[..., 0]

    # The fit misses the room's long ring, so whatever is faint beside recent echo goes too.
    rest, ringing = microphone - echo, _recent(echo.abs() ** 2, _RING).mean(dim=2)
    rest = rest * rest.abs() ** 2 / (rest.abs() ** 2 + ringing + 1e-9)
    return torch.istft(rest, _WINDOW, _HOP, window=window, length=len(caught)).numpy()


def _recent(spectra: Tensor, hops: int) -> Tensor:
    return torch.nn.functional.pad(spectra, (hops - 1, 0)).unfold(1, hops, 1)  # (bins, time, hops)


def _aligned(caught: Samples, played: Samples, start: int, longest_delay: int) -> Samples:
    """Put `played` on the microphone's clock: late, and drifting by a few samples a second."""
    size, half = len(caught), len(caught) // 2
    delay = round(_lag(caught, _resized(played[start:], size), 0, min(longest_delay, size)))
    late = _resized(np.pad(played, (delay, 0))[start:], size + _EARLY * _HOP)
    taper = np.hanning(half).astype(np.float32)  # Or the cut edges would match at no lag.
    first, second = (
        _lag(caught[part] * taper, late[part] * taper, -_MOST_DRIFT, _MOST_DRIFT)
        for part in (slice(half), slice(half, 2 * half))
    )
    return resample(late, RATE, RATE * (1 + (second - first) / half))


def _lag(caught: Samples, played: Samples, least: int, most: int) -> float:
    """Measure by how many samples, and fractions of one, `caught` trails `played`."""
    size = 1 << (2 * len(caught)).bit_length()
    cross = np.fft.rfft(caught, size) * np.fft.rfft(played, size).conj()
    # Phase alone gives one sharp peak, where a voice's pitch would give many.
    likeness = np.fft.irfft(cross / (np.abs(cross) + 1e-9), size * _STEPS_A_SAMPLE)
    lags = np.arange(least * _STEPS_A_SAMPLE, most * _STEPS_A_SAMPLE)
    return float(lags[np.abs(likeness[lags]).argmax()] / _STEPS_A_SAMPLE)


def _resized(sound: Samples, size: int) -> Samples:
    return np.pad(sound[:size], (0, max(size - len(sound), 0)))
