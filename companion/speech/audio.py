"""Sound as the recogniser wants it: one channel of float32 at 16 kHz."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import soxr
from numpy.typing import NDArray

from companion.common.errors import Unreadable

Samples: TypeAlias = NDArray[np.float32]

RATE = 16_000


def mono(channels: Samples) -> Samples:
    # A single NaN would poison the voice detector's state for good.
    mixed: Samples = np.nan_to_num(channels.mean(axis=1), posinf=0, neginf=0)
    return mixed


def resample(samples: Samples, rate: float, to: float = RATE) -> Samples:
    resampled: Samples = soxr.resample(samples, rate, to)
    return resampled


def read_blocks(path: Path) -> Iterator[Samples]:
    """Read a recording of any length, a second at a time."""
    with _opened(path) as sound:
        stream = soxr.ResampleStream(sound.samplerate, RATE, 1)
        # `sound.blocks` would repeat old sound where a file is shorter than its header says.
        while len(block := sound.read(sound.samplerate, dtype="float32", always_2d=True)):
            yield stream.resample_chunk(mono(block))
        yield stream.resample_chunk(np.zeros(0, np.float32), last=True)


def count_blocks(path: Path) -> int:
    with _opened(path) as sound:
        return math.ceil(int(sound.frames) / int(sound.samplerate)) + 1


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    import soundfile

    try:
        with path.open("rb") as file, soundfile.SoundFile(file) as sound:
            # Otherwise it seeks after every read, which garbles the next moment of an MP3.
            sound.seekable = lambda: False
            yield sound
    except OSError as error:
        raise Unreadable(f"Can't read {path}: {error.strerror}.") from error
    except soundfile.LibsndfileError as error:
        raise Unreadable(f"Can't read {path} as sound. Use WAV, FLAC, OGG or MP3.") from error


def read_all(path: Path) -> Samples:
    return np.concatenate(list(read_blocks(path)))
