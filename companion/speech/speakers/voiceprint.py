"""What is kept of a voice. It needs no NumPy, so that storage can hold it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

SIZE = 160
"""How many values a voiceprint has."""

# A print never counts as more speech than this, so that a later lesson can still move it.
_MOST_SECONDS = 60.0
# These two were measured on people whom the projection was not fitted on. With this much speech,
# half of a print is its speaker, and half is what they happened to say.
_NOISE_SECONDS = 1.5
_BEST_LIKENESS = 0.86


@dataclass(frozen=True)
class Voiceprint:
    """The average character of some speech. Neither sound nor words can be got back from it."""

    values: tuple[float, ...] = field(repr=False)
    seconds: float
    """How much speech it was made from, without the pauses."""

    def with_more(self, other: "Voiceprint") -> "Voiceprint":
        """Add more speech by the same person."""
        both = averaged([self, other])
        return replace(both, seconds=min(both.seconds, _MOST_SECONDS))


def averaged(prints: Sequence[Voiceprint]) -> Voiceprint:
    """Average them, each by its length."""
    seconds = sum(each.seconds for each in prints)
    weighted = ([value * each.seconds / seconds for value in each.values] for each in prints)
    return Voiceprint(tuple(map(sum, zip(*weighted, strict=True))), seconds)


def likeness(one: Voiceprint, other: Voiceprint) -> float:
    """The cosine between them: about 0 for two people picked at random, and at most 1."""
    product = sum(a * b for a, b in zip(one.values, other.values, strict=True))
    return product / (math.hypot(*one.values) * math.hypot(*other.values))


def own_likeness(seconds: float, other_seconds: float) -> float:
    """The usual likeness of one person's prints from two rooms. Less speech gives less."""
    shares = (each / (each + _NOISE_SECONDS) for each in (seconds, other_seconds))
    return _BEST_LIKENESS * math.sqrt(math.prod(shares))


def share_alike(one: Voiceprint, other: Voiceprint) -> float:
    """Their likeness, as a share of what is usual for one person."""
    return likeness(one, other) / own_likeness(one.seconds, other.seconds)
