"""Whom the GM is talking to. That is seldom the hero whose turn it is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum

# How much a new cue weakens the earlier ones, for each unit of its own weight.
_FADING = 0.3
_FORGOTTEN_AFTER_SECONDS = 180
# The likeliest hero is taken without asking if they weigh this many times as much as the next.
_CLEAR_LEAD = 3.0


class Cue(Enum):
    """A sign that the GM is dealing with a hero, with its weight."""

    NAMED = 3.6
    """The GM said their name."""
    CALLED_ON = 2.0
    """A command was for them."""
    DECLARED = 2.5
    """Their player said what they will do."""
    ANSWERED = 1.6
    """Their player spoke first after the GM, gave a number, or spoke of themself."""
    INVOLVED = 1.2
    """Another player means to do something to them, such as heal them."""
    REMARKED = 0.45


@dataclass(frozen=True)
class Guess:
    heroes: tuple[str, ...] = ()
    """The likeliest first."""
    weights: tuple[float, ...] = ()

    def is_sure_of(self, count: int) -> bool:
        """Whether the first `count` heroes stand clear of the rest."""
        if len(self.heroes) <= count:
            return len(self.heroes) == count
        return self.weights[count - 1] >= _CLEAR_LEAD * self.weights[count]


class Addressee:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._weights: dict[str, float] = {}
        self._noted_at = clock()

    def note(self, cue: Cue, heroes: Iterable[str]) -> None:
        if named := set(heroes):
            self._weights = {
                hero: each / (1 + _FADING * cue.value) for hero, each in self._current.items()
            }
            for hero in sorted(named):
                self._weights[hero] = self._weights.get(hero, 0.0) + cue.value
            self._noted_at = self._clock()

    def forget(self) -> None:
        self._weights = {}

    @property
    def guess(self) -> Guess:
        ranked = sorted(self._current.items(), key=lambda pair: -pair[1])
        return Guess(tuple(hero for hero, _ in ranked), tuple(weight for _, weight in ranked))

    @property
    def _current(self) -> dict[str, float]:
        is_stale = self._clock() - self._noted_at > _FORGOTTEN_AFTER_SECONDS
        return {} if is_stale else self._weights
