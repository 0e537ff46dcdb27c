"""What is going on, as far as a modifier or a step may turn on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.effects.amounts import Quantity
from companion.effects.feature import Feature
from companion.scene import Actor


@dataclass(frozen=True)
class Situation:
    tags: frozenset[str] = frozenset()
    other: Actor | None = None
    """Whom a roll or a hit is aimed at, or whom it comes from."""
    using: Feature | None = None
    """The weapon, spell or action in hand."""
    quantities: Mapping[Quantity, int] = field(default_factory=dict)
    is_critical: bool = False

    def __getitem__(self, quantity: Quantity) -> int:
        return self.quantities.get(quantity, 0)

    def tagged(self, *tags: str) -> "Situation":
        return replace(self, tags=self.tags.union(tags))

    def knowing(self, quantities: Mapping[Quantity, int]) -> "Situation":
        return replace(self, quantities={**self.quantities, **quantities})

    def after_roll(self, total: int, face: int | None, needed: int) -> "Situation":
        rolled = {Quantity.TOTAL: total, Quantity.NATURAL: face or 0}
        return self.knowing(rolled | {Quantity.MARGIN: total - needed})


ANY_TIME = Situation()
