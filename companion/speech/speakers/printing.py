"""Makes a voiceprint from sound, by Whisper's first layer and a fitted projection."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file
from whisper.audio import HOP_LENGTH, log_mel_spectrogram

from companion.common.resources import DATA
from companion.speech.audio import RATE, Samples
from companion.speech.setup import weights
from companion.speech.speakers.voiceprint import Voiceprint

Rows = NDArray[np.float32]

PROJECTION = DATA / "voices" / "projection.safetensors"
HOP_SECONDS = HOP_LENGTH / RATE

_LOUD_PERCENTILE = 90
_USUAL_LEVEL = 0.1
# Sound with less power than this share of the loud moments' counts for less in proportion.
_FAINT = 0.01


@dataclass(frozen=True)
class Moments:
    """What each hundredth of a second of some sound says of its speaker."""

    features: Rows
    weights: Rows

    def between(self, start: int, end: int) -> "Moments":
        return Moments(self.features[start:end], self.weights[start:end])

    def statistics(self) -> Rows:
        """The mean of each feature, and then the spread of each."""
        shares = self.weights / self.weights.sum()
        mean = shares @ self.features
        spread = np.sqrt(np.maximum(shares @ self.features**2 - mean**2, 0))
        return np.concatenate([mean, spread])

    @property
    def seconds(self) -> float:
        return float(self.weights.sum() * HOP_SECONDS)


class FirstLayer:
    def __init__(self) -> None:
        _, path = weights.find("base")
        with safe_open(path, "pt") as file:
            self._kernel = file.get_tensor("model.encoder.conv1.weight")
            self._bias = file.get_tensor("model.encoder.conv1.bias")

    def __call__(self, sound: Samples) -> Moments:
        sound = sound[: len(sound) // HOP_LENGTH * HOP_LENGTH]
        power = np.square(sound).reshape(-1, HOP_LENGTH).mean(axis=1) + 1e-12
        loud = np.percentile(power, _LOUD_PERCENTILE)
        mel = log_mel_spectrogram((sound * _USUAL_LEVEL / np.sqrt(loud)).astype(np.float32))
        layer = torch.nn.functional.conv1d(mel, self._kernel, self._bias, padding=1)
        features = torch.nn.functional.gelu(layer).numpy().T
        return Moments(features, np.minimum(power / (_FAINT * loud), 1).astype(np.float32))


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
