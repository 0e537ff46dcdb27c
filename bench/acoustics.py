"""What a room does to a voice."""

import random

import numpy as np

from companion.speech.audio import RATE, Samples

_FRAME = 2048


def with_noise(speech: Samples, noise: Samples, decibels: float, chance: random.Random) -> Samples:
    """Mix as Picovoice does: the speech's loudest frame is `decibels` above the noise's."""
    noise = np.tile(noise, len(speech) // len(noise) + 1)
    start = chance.randrange(len(noise) - len(speech))
    noise = noise[start : start + len(speech)]
    gain = np.sqrt(_loudest(speech) / _loudest(noise)) / 10 ** (decibels / 20)
    return _at_half_scale(speech + gain * noise)


def in_a_room(speech: Samples, chance: random.Random, ring_seconds: float = 0.5) -> Samples:
    """Add a ring that falls by 60 dB in `ring_seconds`, with half the direct sound's energy."""
    time = np.arange(int(ring_seconds * RATE)) / RATE
    ring = np.random.default_rng(chance.getrandbits(32)).standard_normal(len(time))
    ring *= 10 ** (-3 * time / ring_seconds) * (time > 0.004)
    ring *= np.sqrt(0.5 / (ring @ ring))
    ring[0] = 1
    size = len(speech) + len(ring)
    return _at_half_scale(np.fft.irfft(np.fft.rfft(speech, size) * np.fft.rfft(ring, size), size))


def silence(seconds: float) -> Samples:
    return np.zeros(int(seconds * RATE), np.float32)


def _loudest(sound: Samples) -> float:
    frames = sound[: len(sound) // _FRAME * _FRAME].reshape(-1, _FRAME)
    return float(np.square(frames).sum(axis=1).max())


def _at_half_scale(sound: np.typing.ArrayLike) -> Samples:
    return np.asarray(np.divide(sound, 2 * np.abs(sound).max()), np.float32)
