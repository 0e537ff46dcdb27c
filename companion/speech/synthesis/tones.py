"""Short sounds that a GM can tell apart without looking."""

import numpy as np

from companion.speech.audio import Samples
from companion.speech.messages import ToneStarted

# A tone has a loudness, then each note's pitch in hertz and length in seconds.
_TONES = {
    "soft": (0.15, ((660, 0.09),)),
    "secret": (0.15, ((523, 0.08), (392, 0.12))),
    "warning": (0.35, ((880, 0.15),)),
    "alarm": (0.6, ((880, 0.16), (1175, 0.16), (880, 0.16), (1175, 0.3))),
}


def started(name: str, at: float) -> ToneStarted:
    """Describe a tone for the ears."""
    _, notes = _TONES[name]
    return ToneStarted(at, sum(seconds for _, seconds in notes), tuple(pitch for pitch, _ in notes))


def tone(name: str, rate: int) -> Samples:
    loudness, notes = _TONES[name]
    waves = []
    for pitch, seconds in notes:
        time = np.arange(int(seconds * rate)) / rate
        waves.append(np.sin(2 * np.pi * pitch * time) * np.sin(np.pi * time / seconds) ** 0.5)
    return (loudness * np.concatenate(waves)).astype(np.float32)
