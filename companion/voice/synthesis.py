"""The sounds that the companion makes: its voice and its tones."""

import re
import subprocess
import sys
import tempfile
from functools import lru_cache
from pathlib import Path

import numpy as np
import soundfile

from companion.errors import Trouble
from companion.voice.audio import Samples, mono, resample

_TIMEOUT = 20
_NO_VOICE = "No voice. On Linux, run: sudo apt install espeak-ng"

# What the voices would otherwise spell out, misread, or take for their own markup.
_FOR_THE_EAR = (
    (r"[\[\]<>]", " "),
    (r"(?<![\w-])-(?=\d)", "minus "),
    (r"\bHP\b", "hit points"),
    (r"\bGM\b", "G M"),
)

# Loudness, then each note's pitch in hertz and length in seconds.
_TONES = {
    "soft": (0.15, ((660, 0.09),)),
    "warning": (0.35, ((880, 0.15),)),
    "alarm": (0.6, ((880, 0.16), (1175, 0.16), (880, 0.16), (1175, 0.3))),
}


def for_the_ear(text: str) -> str:
    for pattern, words in _FOR_THE_EAR:
        text = re.sub(pattern, words, text)
    return text


@lru_cache(maxsize=32)
def speech(text: str, rate: int) -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "reply.wav"
        try:
            subprocess.run(
                [sys.executable, "-P", "-m", "companion.voice.tts_process", path],
                input=for_the_ear(text).encode(),
                capture_output=True,
                timeout=_TIMEOUT,
                check=True,
            )
            channels, its_rate = soundfile.read(path, dtype="float32", always_2d=True)
        except (subprocess.SubprocessError, soundfile.LibsndfileError) as error:
            raise Trouble(_NO_VOICE) from error
    samples = mono(channels)
    # Only "stop" is heard while this plays, so silence at its end would cost the GM time.
    audible = np.flatnonzero(np.abs(samples) > 0.002)
    return resample(samples[: audible.max(initial=0) + 1], its_rate, rate)


def tone(name: str, rate: int) -> Samples:
    loudness, notes = _TONES[name]
    waves = []
    for pitch, seconds in notes:
        time = np.arange(int(seconds * rate)) / rate
        waves.append(np.sin(2 * np.pi * pitch * time) * np.sin(np.pi * time / seconds) ** 0.5)
    return (loudness * np.concatenate(waves)).astype(np.float32)
