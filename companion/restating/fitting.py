"""Fits a regression by gradient descent. It is seeded, so it always gives the same weights."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from companion.restating.regression import Regression, Sample

_PASSES = 6
_BATCH = 32
_LEARNING_RATE = 0.25
_LEAST_USES = 2
# Smaller weights are left out, which keeps the model quick to load.
_LEAST_WEIGHT = 0.03
# A share of features is hidden at each step, so that no verdict rests on one pair of words.
_HIDDEN_SHARE = 0.3


def fit(samples: Sequence[Sample], classes: int) -> Regression:
    uses = Counter(feature for features, _ in samples for feature in features)
    names = [feature for feature, count in uses.items() if count >= _LEAST_USES]
    numbers = {feature: number for number, feature in enumerate(names)}
    rows = [np.array([numbers[f] for f in each if f in numbers], dtype=int) for each, _ in samples]
    weights = _descend(rows, np.array([right for _, right in samples]), len(names), classes)
    kept: dict[str, list[tuple[int, float]]] = {}
    for feature, number in np.argwhere(np.abs(weights) > _LEAST_WEIGHT).tolist():
        kept.setdefault(names[feature], []).append((number, round(weights[feature, number], 2)))
    return Regression(classes, kept)


def _descend(
    rows: Sequence[NDArray[np.int_]], answers: NDArray[np.int_], features: int, classes: int
) -> NDArray[np.float64]:
    """AdaGrad, with a rate for each feature, so that rare words are learned as well as common."""
    chance = np.random.default_rng(0)
    weights, squared_steps = np.zeros((features, classes)), np.full(features, 1.0)
    for _ in range(_PASSES):
        order = chance.permutation(len(rows))
        for start in range(0, len(rows), _BATCH):
            batch = order[start : start + _BATCH]
            used, columns = np.unique(np.concatenate([rows[n] for n in batch]), return_inverse=True)
            cases = np.repeat(np.arange(len(batch)), [len(rows[n]) for n in batch])
            inputs = np.zeros((len(batch), len(used)))  # (cases, the features that they use)
            inputs[cases, columns] = chance.random(len(cases)) > _HIDDEN_SHARE
            inputs /= 1 - _HIDDEN_SHARE
            scores = inputs @ weights[used]
            errors = np.exp(scores - scores.max(axis=1, keepdims=True))
            errors /= errors.sum(axis=1, keepdims=True)
            errors[np.arange(len(batch)), answers[batch]] -= 1
            gradient = inputs.T @ errors
            squared_steps[used] += (gradient**2).sum(axis=1)
            weights[used] -= _LEARNING_RATE * gradient / np.sqrt(squared_steps[used, None])
    return weights
