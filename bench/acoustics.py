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
    return _at_half_scale(_convolved(speech, room_response(chance, ring_seconds)))


def room_response(
    chance: random.Random, ring_seconds: float = 0.5, ring_energy: float = 0.5
) -> Samples:
    """The echo of a click between two places. `ring_energy` is a share of the direct sound's."""
    time = np.arange(int(ring_seconds * RATE)) / RATE
    ring = np.random.default_rng(chance.getrandbits(32)).standard_normal(len(time))
    ring *= 10 ** (-3 * time / ring_seconds) * (time > 0.004)
    ring *= np.sqrt(ring_energy / (ring @ ring))
    ring[0] = 1
    return ring.astype(np.float32)


def carried(sound: Samples, response: Samples) -> Samples:
    """The sound as it arrives by that response, with about the energy that it set out with."""
    return _convolved(sound, response / np.linalg.norm(response))


def distorted(sound: Samples, drive: float) -> Samples:
    """Flatten the peaks of a sound at full scale, as a small speaker does. A drive of 1 is mild."""
    return np.asarray(np.tanh(drive * sound) / drive, np.float32)


def level(speech: Samples) -> float:
    """The root mean square of the speech, without its pauses."""
    powers = np.square(speech[: len(speech) // 320 * 320]).reshape(-1, 320).mean(axis=1)
    return float(np.sqrt(powers[powers > powers.max() / 1000].mean()))


def laughter(chance: random.Random) -> Samples:
    """A rough likeness: a falling run of breathy "ha"s, each a buzz shaped into a vowel."""
    noise, pitch, bursts = (
        np.random.default_rng(chance.getrandbits(32)),
        chance.uniform(180, 380),
        [],
    )
    time = np.arange(int(chance.uniform(0.17, 0.22) * RATE)) / RATE
    hertz = np.fft.rfftfreq(len(time), 1 / RATE)
    vowel = sum(1 / (1 + ((hertz - formant) / 110) ** 2) for formant in (780, 1250, 2700))
    for number in range(chance.randint(4, 8)):
        buzz = (time * pitch * 0.96**number * (1 - time / 2)) % 1 - 0.5
        source = buzz * (time > 0.05) + 0.06 * noise.standard_normal(len(time))
        shaped = np.fft.irfft(np.fft.rfft(source) * vowel, len(time))
        bursts.append(shaped * np.sin(np.pi * time / time[-1]) ** 3 * 0.9**number)
    return _at_half_scale(np.concatenate(bursts))


def silence(seconds: float) -> Samples:
    return np.zeros(int(seconds * RATE), np.float32)


def _loudest(sound: Samples) -> float:
    frames = sound[: len(sound) // _FRAME * _FRAME].reshape(-1, _FRAME)
    return float(np.square(frames).sum(axis=1).max())


def _at_half_scale(sound: np.typing.ArrayLike) -> Samples:
    return np.asarray(np.divide(sound, 2 * np.abs(sound).max()), np.float32)


def _convolved(sound: Samples, response: Samples) -> Samples:
    length = len(sound) + len(response)
    size = 1 << length.bit_length()
    spectrum = np.fft.rfft(sound, size) * np.fft.rfft(response, size)
    return np.fft.irfft(spectrum, size)[:length].astype(np.float32)
