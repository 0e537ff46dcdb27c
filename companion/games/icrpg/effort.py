"""Effort: the dice that wear down hearts (pp. 13, 24)."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from companion.commands.effects import boosts
from companion.commands.play.verdicts import added, as_taken, signed
from companion.common.wording import joined, listed
from companion.dice import Expression, Number, Pool
from companion.dice.notation import without_bonus
from companion.effects import Amount, Bearing, Change, Domain, Situation, Tag
from companion.effects.situation import ANY_TIME
from companion.games.icrpg import cards, coins, figures
from companion.games.icrpg.rulebook import RULEBOOK
from companion.games.icrpg.sheet import (
    MAGIC,
    ULTIMATE,
    WEAPON,
    Option,
    is_on,
)
from companion.rules import Outcome, RollContext, Throw
from companion.scene import Actor, Figure, Scene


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
    dice: Expression | None = None
    """These are rolled in place of the kind's die, and take none of its bonus."""
    situation: Situation = ANY_TIME

    def of_amount(self, scene: Scene, amount: Amount) -> "Work":
        """With an effect's amount in place of the usual effort."""
        if not (
            amount.effort and amount.times.denominator == 1 and isinstance(amount.dice, Number)
        ):
            dice = RULEBOOK.as_dice(scene, self.who, amount, self.situation)
            return replace(self, kind=amount.effort or self.kind, dice=dice)
        flat = RULEBOOK.value(scene, self.who, amount, self.situation) / amount.times
        times, bonus = self.times * int(amount.times), self.bonus + int(flat)
        return replace(self, kind=amount.effort, times=times, bonus=bonus)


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
        working = (
            f"{self.throw.roll.working}{added(((self.kind.removesuffix(' effort'), self.bonus),))}"
        )
        return working if self.times == 1 else f"({working}) × {self.times}"


@dataclass(frozen=True)
class Effort:
    work: Work
    parts: tuple[_Part, ...]
    bearing: Bearing
    boost: int = 0
    """What the dealer's modifiers have added."""
    boosting: Outcome = field(default_factory=Outcome)

    @property
    def total(self) -> int:
        return max(sum(part.total for part in self.parts) + self.boost, 0)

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
        name = "effort" if self.work.dice else kind.spoken
        return (
            coins.used_up(who, self.work.coin)
            + Outcome(
                rolls=[part.throw.roll for part in self.parts],
                details=[f"{name}: {' + '.join(map(str, self.parts))} = {self.total - self.boost}"],
                working=f"Effort {self._arithmetic}.",
            )
            + self.boosting
        )


def roll(scene: Scene, rolling: RollContext, work: Work) -> Effort:
    """Modifiers change the effort itself. What a natural 20 or a coin adds has its own."""
    work, swapped = _as_replaced(scene, work)
    situation = work.situation if work.dice else work.situation.tagged(work.kind)
    bearing = swapped + RULEBOOK.bearing(scene, work.who, Domain.DEALT, situation)
    extra = Situation(frozenset({ULTIMATE, Tag.CRIT}), using=situation.using)
    on_extra = RULEBOOK.bearing(scene, work.who, Domain.DEALT, extra)
    on_extra = Bearing(tuple(each for each in on_extra.applied if each.modifier.filter.required))
    # Our ruling: a natural 20 and a hero coin each add the d12 with its bonus.
    extras = work.critical + (work.coin or coins.spent(work.who))
    efforts = [(work, bearing, "Effort?")]
    efforts += [(Work(work.who, ULTIMATE), on_extra, "And the d12?")] * extras

    parts, subtotals = list[_Part](), []
    for each, its_bearing, prompt in efforts:
        thrown = list(_parts(scene, rolling, each, its_bearing, prompt))
        if thrown[-1].throw.given == "total":  # The player has added up all of it.
            return Effort(work, (_Part(work.kind, thrown[-1].throw),), bearing)
        parts += thrown
        subtotals.append((its_bearing, sum(part.total for part in thrown)))
    boost, boosting = 0, Outcome()
    for its_bearing, subtotal in subtotals:
        more = boosts.boosted(
            RULEBOOK, scene, rolling.dice, work.who, its_bearing, situation, subtotal
        )
        boost, boosting = boost + (more.total or 0) - max(subtotal, 0), boosting + more
    return Effort(work, tuple(parts), bearing, boost, boosting)


def _as_replaced(scene: Scene, work: Work) -> tuple[Work, Bearing]:
    """ "Basic effort is ultimate" changes the kind, and "basic effort is d8" only its die."""
    bearing = RULEBOOK.bearing(scene, work.who, Domain.DEALT, work.situation.tagged(work.kind))
    swaps = tuple(bearing.of(Change.REPLACE))
    for amount in (each.modifier.amount for each in swaps[-1:]):
        own = 0 if amount.effort or work.dice else figures.figure(scene, work.who, work.kind)
        work = replace(work, dice=None, bonus=work.bonus + own).of_amount(scene, amount)
    return work, Bearing(swaps[-1:])


def _parts(
    scene: Scene, rolling: RollContext, work: Work, bearing: Bearing, prompt: str
) -> Iterator[_Part]:
    who, kind = work.who, work.kind
    if work.dice:
        dice, own = without_bonus(work.dice)
    else:
        dice, own = Pool(1, RULEBOOK.sides_of(scene, who, kind)), figures.figure(scene, who, kind)
    if work.wielded and kind == MAGIC and not work.dice:
        own = max(own, figures.figure(scene, who, WEAPON))  # It takes the better (pp. 24, 181).
    if bearing.has(Change.MAXIMUM):
        yield _Part(kind, Throw(boosts.at_its_most(dice)), own + work.bonus, work.times)
        return
    if not (isinstance(dice, Pool) and dice == Pool(1, dice.sides)):
        rolled = rolling.roll(who, boosts.thrown_as(dice, bearing), prompt, "")
        yield _Part(kind, Throw(rolled), own + work.bonus, work.times)
        return
    throw = _throw(scene, rolling, work, dice.sides, prompt)
    if (throw.face or dice.sides) < max(bearing.numbers(Change.REROLL_UNDER), default=0):
        yield _Part(kind, throw, times=0)
        throw = _throw(scene, rolling, work, dice.sides, "Too low. Again?")
    yield _Part(kind, throw, own + work.bonus, work.times)
    while throw.face == dice.sides > 1 and bearing.has(Change.EXPLODING):
        throw = _throw(scene, rolling, work, dice.sides, "It explodes. Again?")
        yield _Part(kind, throw, times=work.times)


def _throw(scene: Scene, rolling: RollContext, work: Work, sides: int, prompt: str) -> Throw:
    if work.dice or not is_on(scene, Option.CARDS):
        return rolling.throw(work.who, sides, prompt)
    if rolling.at_the_table(work.who):
        return rolling.throw(work.who, cards.HIGHEST, prompt)
    return Throw(cards.for_effort(rolling.dice, work.kind))
