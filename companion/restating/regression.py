"""Logistic regression over named features. Every weight can be read by itself."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

Sample: TypeAlias = tuple[Sequence[str], int]
"""The features that a case has, and the number of its class."""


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
        highest = max(scores)
        powers = [math.exp(score - highest) for score in scores]
        total = sum(powers)
        return [power / total for power in powers]

    def evidence(self, features: Iterable[str], number: int) -> dict[str, float]:
        """What each of these features adds to the score of one class."""
        return {each: dict(self.weights.get(each, ())).get(number, 0.0) for each in features}


@dataclass(frozen=True)
class Models:
    known: frozenset[str]
    """The stems of the words that they were fitted on."""
    kind: Regression
    """Which kind of clause it is."""
    roles: Sequence[Regression]
    """For each kind of clause: which of its slots a token fills. The last class is none."""
    openers: Sequence[Sequence[str]]
    """For each kind of clause: the words, and kinds of word, that its examples begin with."""
