"""Takes the companion's own voice out of what the microphone caught."""

import numpy as np
import torch

from companion.voice.audio import RATE, Samples

_WINDOW, _HOP = 512, 128
_LONGEST_DELAY = RATE
# Frames of echo that are modelled, about an eighth of a second, and two for a misjudged delay.
_TAPS, _EARLY = 16, 2
_CAUTION = 1e-3
_RING = 40  # Frames, a third of a second.


def cancel(caught: Samples, played: Samples) -> Samples:
    """What is left of `caught` after the best fit of `played`, as a room would colour it.

    Both start at about the same moment. The fit is least squares, a frequency at a time.
    """
    window = torch.hann_window(_WINDOW)
    early = np.pad(played, (_delay(caught, played), len(caught) + _EARLY * _HOP))[_EARLY * _HOP :]
    microphone, voice = (
        torch.stft(torch.from_numpy(sound), _WINDOW, _HOP, window=window, return_complex=True)
        for sound in (caught, early[: len(caught)])
    )
    past = torch.nn.functional.pad(voice, (_TAPS - 1, 0)).unfold(1, _TAPS, 1)  # (bins, time, taps)
    normal = past.mH @ past
    power = normal.diagonal(dim1=1, dim2=2).real.mean(dim=1)[:, None, None]
    damped = normal + (_CAUTION * power + 1e-6) * torch.eye(_TAPS)
    room = torch.linalg.solve(damped, past.mH @ microphone[..., None])
    echo = (past @ room)[..., 0]
    rest = microphone - echo
    # The fit misses the room's long ring, so whatever is faint beside recent echo goes too.
    ringing = torch.nn.functional.pad(echo.abs() ** 2, (_RING - 1, 0)).unfold(1, _RING, 1).mean(2)
    rest = rest * rest.abs() ** 2 / (rest.abs() ** 2 + ringing + 1e-9)
    return torch.istft(rest, _WINDOW, _HOP, window=window, length=len(caught)).numpy()


def _delay(caught: Samples, played: Samples) -> int:
    size = 1 << (2 * len(caught)).bit_length()
    cross = np.fft.rfft(caught, size) * np.fft.rfft(played[: len(caught)], size).conj()
    # Phase alone gives one sharp peak, where a voice's pitch would give many.
    likeness = np.fft.irfft(cross / (np.abs(cross) + 1e-9))
    return int(np.abs(likeness[: min(_LONGEST_DELAY, len(caught))]).argmax())
