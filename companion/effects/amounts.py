"""How much, and for how long."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from companion.dice import Expression, Number
from companion.scene import Figure

ZERO = Number(0)


class Quantity(StrEnum):
    """A number that comes from what has just happened."""

    TOTAL = "total"
    NATURAL = "natural"
    MARGIN = "margin"
    """By how much the roll beat what it needed."""
    DEALT = "dealt"
    SPENT = "spent"
    FULLY = "fully"
    """As healing, all that is missing."""


@dataclass(frozen=True)
class Amount:
    """The sum of its parts, multiplied and then rounded down."""

    dice: Expression = ZERO
    effort: Figure | None = None
    """A kind of effort: its die, with the roller's bonus."""
    figures: tuple[Figure, ...] = ()
    own_figures: tuple[Figure, ...] = ()
    """As they stand on the sheet, with no modifier counted."""
    quantity: Quantity | None = None
    times: Fraction = Fraction(1)

    @property
    def refers_to_figures(self) -> bool:
        return bool(self.figures or self.own_figures)

    @property
    def is_rolled(self) -> bool:
        return bool(self.effort) or not isinstance(self.dice, Number)


ONE = Amount(Number(1))


class TimeUnit(StrEnum):
    ROUND = "round"
    HOUR = "hour"
    USE = "use"
    """It lasts until it has changed so many rolls or hits."""


@dataclass(frozen=True)
class Duration:
    amount: Amount
    unit: TimeUnit
    scale: int = 1
    """How many of the unit each one counted is: a day is 24 hours."""


# Ten rounds make a minute.
UNITS = {
    "round": (TimeUnit.ROUND, 1),
    "turn": (TimeUnit.ROUND, 1),
    "minute": (TimeUnit.ROUND, 10),
    "hour": (TimeUnit.HOUR, 1),
    "day": (TimeUnit.HOUR, 24),
    "week": (TimeUnit.HOUR, 7 * 24),
    "use": (TimeUnit.USE, 1),
}
