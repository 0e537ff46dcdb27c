"""The records that say how an effect is used, and hold no effect of their own."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from companion.effects.amounts import Amount, Duration
from companion.effects.guards import Guard
from companion.effects.statement import Statement
from companion.scene import Figure


@dataclass(frozen=True)
class Test:
    """A roll to pass. What passes is each game's own affair."""

    __test__ = False

    stats: tuple[str, ...] = ()
    """The best of these is rolled."""
    hard: bool = False
    easy: bool = False
    needed: int | None = None
    """In place of the scene's target."""
    natural: int | None = None
    """Only this face of the die, or a higher one, will do."""
    bonus: int = 0


@dataclass(frozen=True)
class Roll(Statement):
    """What its user must pass."""

    test: Test
    to_hit: bool = False
    ignores_armor: bool = False


@dataclass(frozen=True)
class Automatic(Statement):
    """A spell that needs no roll."""


class Reach(Enum):
    ONE = auto()
    SELF = auto()
    """Its user, unless someone else is named."""
    AREA = auto()
    """Whoever the GM says is caught."""


@dataclass(frozen=True)
class Aim(Statement):
    reach: Reach


@dataclass(frozen=True)
class AtRange(Statement):
    pass


@dataclass(frozen=True)
class Attacks(Statement):
    """One use is so many attacks."""

    count: int


class Period(StrEnum):
    ROUND = "round"
    FIGHT = "fight"
    REST = "rest"
    DAY = "day"
    LOAD = "load"
    """They are shots, and come back as the weapon is reloaded."""


@dataclass(frozen=True)
class Uses(Statement):
    count: int
    period: Period | None = None
    """With none they never come back, and an item is gone with the last."""


@dataclass(frozen=True)
class Recharges(Statement):
    duration: Duration


@dataclass(frozen=True)
class Costs(Statement):
    amount: Amount
    figure: Figure


@dataclass(frozen=True)
class Spends(Statement):
    """Its user chooses how many hit points to pay."""

    least: int
    most: int


@dataclass(frozen=True)
class Stuck(Statement):
    """Taking the item off, or dropping it, takes this roll. With none, it can't be done."""

    test: Test | None
    guards: tuple[Guard, ...] = ()


@dataclass(frozen=True)
class UsualLength(Statement):
    """How long a condition lasts, when whatever puts it on does not say."""

    duration: Duration


@dataclass(frozen=True)
class Milestone(Statement):
    """A reward that a class of the GM's own can earn."""

    name: str


@dataclass(frozen=True)
class NewEffort(Statement):
    effort: Figure


@dataclass(frozen=True)
class NewRoll(Statement):
    stat: Figure
    bonus: Amount


@dataclass(frozen=True)
class TableSwap(Statement):
    ours: str
    theirs: str


@dataclass(frozen=True)
class Story(Statement):
    """But for any timer and uses, it is the GM's to play."""


@dataclass(frozen=True)
class Partly(Statement):
    rest: str
    """The rule that is left to the GM."""
