"""Effort: the dice that wear down hearts (pp. 13, 24)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.commands.play.verdicts import added, as_taken, signed
from companion.common.wording import joined, listed
from companion.games.icrpg import cards, coins, figures
from companion.games.icrpg.book import Gear
from companion.games.icrpg.sheet import (
    BASIC,
    EFFORT_DICE,
    LAYOUT,
    MAGIC,
    SCHOOL,
    ULTIMATE,
    WEAPON,
    GearEffect,
    Option,
    School,
    is_on,
)
from companion.rules import Outcome, RollContext, Throw
from companion.scene import Actor, Figure, Scene

_NO_BOOKS = (School.NATURE, School.WILD)


@dataclass(frozen=True)
class Work:
    """Effort that is yet to be rolled."""

    who: Actor | None
    kind: Figure
    bonus: int = 0
    times: int = 1
    wielded: bool = False
    critical: bool = False
    coin: bool = False

    def with_weapon(self, weapon: Gear | None) -> "Work":
        if not weapon:
            return self
        kind = LAYOUT.by_key[weapon.effort or WEAPON] if self.kind in (BASIC, WEAPON) else self.kind
        times, bonus = self.times * weapon.times, self.bonus + weapon.adds
        return replace(self, kind=kind, times=times, bonus=bonus, wielded=True)


@dataclass(frozen=True)
class _Part:
    kind: Figure
    throw: Throw
    bonus: int = 0
    times: int = 1

    @property
    def total(self) -> int:
        return (self.throw.roll.total + self.bonus) * self.times

    def __str__(self) -> str:
        working = f"{self.throw.roll.working}{added(((self.kind, self.bonus),))}"
        return working if self.times == 1 else f"({working}) × {self.times}"


@dataclass(frozen=True)
class Effort:
    work: Work
    parts: tuple[_Part, ...]

    @property
    def total(self) -> int:
        return max(sum(part.total for part in self.parts), 0)

    @property
    def as_taken(self) -> str:
        """How a player's own dice were understood. Nothing, if the companion rolled."""
        first = self.parts[0].throw
        if first.given and len(self.parts) > 1:
            return self._arithmetic
        return as_taken(first, self.total) if first.given else ""

    @property
    def was_a_total(self) -> bool:
        """Whether a player gave the whole of it, already added up."""
        return self.parts[0].throw.given == "total"

    @property
    def _arithmetic(self) -> str:
        thrown = [part.throw.roll.total for part in self.parts]
        return joined(listed(map(str, thrown)), signed(self.total - sum(thrown)))

    @property
    def outcome(self) -> Outcome:
        """Its facts and arithmetic, with nothing said."""
        who, kind = self.work.who, self.parts[0].kind
        return coins.used_up(who, self.work.coin) + Outcome(
            rolls=[part.throw.roll for part in self.parts],
            details=[
                f"{kind} effort: {' + '.join(map(str, self.parts))} = {self.total}",
                *figures.reminders(who, kind),
            ],
            working=f"Effort {self._arithmetic}.",
        )


def roll(scene: Scene, rolling: RollContext, work: Work) -> Effort:
    parts = []
    for part in _parts(scene, rolling, work):
        if part.throw.given == "total":  # The player has added up all of it.
            return Effort(work, (_Part(work.kind, part.throw),))
        parts.append(part)
    return Effort(work, tuple(parts))


def _parts(scene: Scene, rolling: RollContext, work: Work) -> Iterator[_Part]:
    who, kind = work.who, work.kind
    if kind == BASIC and figures.has_effect(who, GearEffect.ULTIMATE_FOR_BASIC):
        kind = ULTIMATE
    own = figures.figure(who, kind)
    if work.wielded and kind == MAGIC:  # A magic weapon takes the better bonus (pp. 24, 181).
        own = max(own, figures.figure(who, WEAPON))
    throw = _throw(scene, rolling, who, kind, "Effort?")
    yield _Part(kind, throw, own + work.bonus, work.times)

    while kind == MAGIC and throw.face == EFFORT_DICE[kind] and _explodes(who):
        throw = _throw(scene, rolling, who, kind, "It explodes. Again?")
        yield _Part(kind, throw, times=work.times)
    # Our ruling: a natural 20 and a hero coin each add the d12 with its bonus.
    for _ in range(work.critical + (work.coin or coins.spent(who))):
        throw = _throw(scene, rolling, who, ULTIMATE, "And the d12?")
        yield _Part(ULTIMATE, throw, figures.figure(who, ULTIMATE))


def _throw(
    scene: Scene, rolling: RollContext, who: Actor | None, kind: Figure, prompt: str
) -> Throw:
    if not is_on(scene, Option.CARDS):
        return rolling.throw(who, EFFORT_DICE[kind], prompt)
    if rolling.at_the_table(who):
        return rolling.throw(who, cards.HIGHEST, prompt)
    return Throw(cards.for_effort(rolling.dice, kind))


def _explodes(who: Actor | None) -> bool:
    barred = who is not None and who[SCHOOL] in _NO_BOOKS
    return figures.has_effect(who, GearEffect.MAGIC_EXPLODES) and not barred
