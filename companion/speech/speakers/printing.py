"""Makes a voiceprint from sound, by Whisper's first layer and a fitted projection.

Deeper layers added nothing to it, and this one sees only 45 ms at a time. So it costs next to
nothing, and any stretch of an utterance can be judged apart from the rest.
"""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file
from whisper.audio import HOP_LENGTH, log_mel_spectrogram

from companion.common.resources import DATA
from companion.speech.audio import RATE, Samples
from companion.speech.settings import VOICEPRINT_MODEL
from companion.speech.setup import weights
from companion.speech.speakers.voiceprint import Voiceprint

Rows = NDArray[np.float32]

PROJECTION = DATA / "voices" / "projection.safetensors"
HOP_SECONDS = HOP_LENGTH / RATE

# Sound is brought to one level, going by its loud moments.
_LOUD_PERCENTILE, _USUAL_LEVEL = 90, 0.1
# A moment with less than this share of their power counts for less, in proportion.
_FAINT = 0.01
# A moment is a hiss, as in "s", if its high bands are at most this far under its low ones.
_LOW_BANDS, _HIGH_BANDS = slice(2, 25), slice(50, 80)
_HISS_TILT, _HISS_SHARPNESS = -0.15, 15
_LEAST_WEIGHT = 0.003


@dataclass(frozen=True)
class Moments:
    """What each hundredth of a second of some sound shows of its speaker."""

    features: Rows
    weights: Rows
    """How far each moment counts: as speech, as a vowel, and as a hiss."""

    def between(self, start: int, end: int) -> "Moments":
        return Moments(self.features[start:end], self.weights[start:end])

    def statistics(self) -> Rows:
        """Each feature's mean by each of the weights, and then its spread."""
        shares = (self.weights / self.weights.sum(axis=0)).T
        means = shares @ self.features
        spread = np.sqrt(np.maximum(shares[0] @ self.features**2 - means[0] ** 2, 0))
        return np.concatenate([*means, spread])

    @property
    def seconds(self) -> float:
        return float(self.weights[:, 0].sum() * HOP_SECONDS)


class FirstLayer:
    def __init__(self) -> None:
        _, path = weights.find(VOICEPRINT_MODEL)
        with safe_open(path, "pt") as file:
            self._kernel = file.get_tensor("model.encoder.conv1.weight")
            self._bias = file.get_tensor("model.encoder.conv1.bias")

    def __call__(self, sound: Samples) -> Moments:
        sound = sound[: len(sound) // HOP_LENGTH * HOP_LENGTH]
        power = np.square(sound).reshape(-1, HOP_LENGTH).mean(axis=1) + 1e-12
        loud = np.percentile(power, _LOUD_PERCENTILE)
        mel = log_mel_spectrogram((sound * _USUAL_LEVEL / np.sqrt(loud)).astype(np.float32))
        layer = torch.nn.functional.conv1d(mel, self._kernel, self._bias, padding=1)
        tilt = mel[_HIGH_BANDS].mean(dim=0) - mel[_LOW_BANDS].mean(dim=0)
        hiss = torch.sigmoid((tilt - _HISS_TILT) * _HISS_SHARPNESS).numpy()
        speech, vowel = np.minimum(power / (_FAINT * loud), 1), np.minimum(power / loud, 1)
        kinds = np.column_stack([speech, vowel * (1 - hiss), speech * hiss]) + _LEAST_WEIGHT
        return Moments(torch.nn.functional.gelu(layer).numpy().T, kinds.astype(np.float32))


class Voiceprinter:
    def __init__(self) -> None:
        fitted = load_file(PROJECTION)
        self.moments = FirstLayer()
        self._centre, self._axes = fitted["centre"], fitted["axes"].astype(np.float32)

    def __call__(self, sound: Samples) -> Voiceprint:
        return self.of(self.moments(sound))

    def of(self, moments: Moments) -> Voiceprint:
        values = (moments.statistics() - self._centre) @ self._axes
        return Voiceprint(tuple(values.tolist()), moments.seconds)

    def rows(self, moments: Moments, spans: NDArray[np.int64]) -> Rows:
        """The values of a print for each start and end."""
        statistics = np.array([moments.between(*span).statistics() for span in spans])
        return np.asarray((statistics - self._centre) @ self._axes)
