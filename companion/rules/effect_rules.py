"""What the effects engine leaves to each game: checks, damage, and deeds of its own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import TypeAlias

from companion.effects import Amount, Bearing, Rulebook, Situation, Test
from companion.effects.settings import Roll
from companion.rules.context import Context
from companion.rules.outcome import Outcome
from companion.rules.rolling import RollContext
from companion.rules.wounds import Wound
from companion.scene import Actor, Figure, Scene


@dataclass(frozen=True)
class Hit:
    amount: int
    by: Actor | None = None
    tags: frozenset[str] = frozenset()
    stated: bool = False
    """The GM gave the amount, so only a ward or an immunity lessens it."""
    critical: bool = False


@dataclass(frozen=True)
class Attempted:
    """The roll that the user of a spell, an action or an item has made."""

    outcome: Outcome
    """Its facts and its verdict."""
    situation: Situation
    critical: bool = False
    fumble: bool = False
    missed: frozenset[int] = frozenset()
    """The ids of the targets that it did not reach, though it reached others."""
    sequel: Outcome = field(default_factory=Outcome)
    """What the roll costs or sets off, which is told last."""
    bearing: Bearing = field(default_factory=Bearing)


Save: TypeAlias = Callable[[Scene, RollContext, Actor, Test, Actor | None], Outcome]
RollAmount: TypeAlias = Callable[[Scene, RollContext, Actor | None, Amount, Situation], Outcome]
Deed: TypeAlias = Callable[[Context, Sequence[Actor]], Outcome]


@dataclass(frozen=True)
class EffectRules:
    rulebook: Rulebook
    save: Save
    """Someone's roll to resist, with its verdict. With a rival, it is against theirs.

    One who is their own rival struggles with something that they carry.
    """
    odds: Callable[[Scene, Actor, Roll, Situation], Fraction]
    roll_amount: RollAmount
    """Damage or healing, with all of the dealer's modifiers. The outcome has its total."""
    wound: Callable[[Scene, RollContext, Actor, Hit], Wound]
    alter: Callable[[Context, Actor, Figure, int], Outcome]
    """Adds to a figure for good."""
    deeds: Mapping[StrEnum, Deed] = field(default_factory=dict)
