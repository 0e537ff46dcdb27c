"""Logistic regression over named features. Every weight can be read by itself."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

Sample: TypeAlias = tuple[Sequence[str], int]
"""The features that a case has, and the number of its class."""

_PASSES = 4
_LEARNING_RATE = 0.12
# Errors and weights smaller than these are left out, which keeps the model small and quick to fit.
_LEAST_ERROR = 0.01
_LEAST_WEIGHT = 0.02
# A share of features is hidden at each step, so that no verdict rests on one pair of words.
_HIDDEN_SHARE = 0.2


@dataclass(frozen=True)
class Regression:
    classes: int
    weights: dict[str, list[tuple[int, float]]]
    """For each feature, what it adds to the score of each class that it bears on."""

    def probabilities(self, features: Iterable[str]) -> list[float]:
        scores = [0.0] * self.classes
        for feature in features:
            for number, weight in self.weights.get(feature, ()):
                scores[number] += weight
        return _softmax(scores)

    def evidence(self, features: Iterable[str], number: int) -> dict[str, float]:
        """What each of these features adds to the score of one class."""
        return {each: dict(self.weights.get(each, ())).get(number, 0.0) for each in features}


def fit(samples: Sequence[Sample], classes: int) -> Regression:
    """Stochastic gradient descent, seeded, so that the same samples give the same weights."""
    chance, order = random.Random(0), list(samples)
    weights: defaultdict[str, dict[int, float]] = defaultdict(dict)
    for done in range(_PASSES):
        chance.shuffle(order)
        rate = _LEARNING_RATE / (1 + done)
        for features, right in order:
            rows = [weights[each] for each in features if chance.random() > _HIDDEN_SHARE]
            _step(rows, right, classes, rate)
    # All features count from now on, so each must count for less than it did.
    kept = {feature: _pruned(row, 1 - _HIDDEN_SHARE) for feature, row in weights.items()}
    return Regression(classes, {feature: row for feature, row in kept.items() if row})


def _step(rows: Sequence[dict[int, float]], right: int, classes: int, rate: float) -> None:
    scores = [0.0] * classes
    for row in rows:
        for number, weight in row.items():
            scores[number] += weight
    errors = _softmax(scores)
    errors[right] -= 1
    for number, error in enumerate(errors):
        if abs(error) > _LEAST_ERROR:
            for row in rows:
                row[number] = row.get(number, 0.0) - rate * error


def _pruned(row: dict[int, float], scale: float) -> list[tuple[int, float]]:
    return [(n, round(each * scale, 2)) for n, each in row.items() if abs(each) > _LEAST_WEIGHT]


def _softmax(scores: Sequence[float]) -> list[float]:
    highest = max(scores)
    powers = [math.exp(score - highest) for score in scores]
    total = sum(powers)
    return [power / total for power in powers]
