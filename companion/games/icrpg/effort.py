"""Effort: the dice that wear down hearts (pp. 13, 24)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.commands.play.verdicts import added, as_taken, signed
from companion.common.wording import joined, listed
from companion.games.icrpg import cards, coins, figures
from companion.games.icrpg.book import Gear
from companion.games.icrpg.figures import EFFORT_DICE
from companion.games.icrpg.options import is_on
from companion.rules import Outcome, RollContext, Throw
from companion.scene import Actor, Scene

_NO_BOOKS = ("nature", "wild")


@dataclass(frozen=True)
class Work:
    """Effort that is yet to be rolled."""

    who: Actor | None
    kind: str
    bonus: int = 0
    times: int = 1
    wielded: bool = False
    critical: bool = False
    coin: bool = False

    def with_weapon(self, weapon: Gear | None) -> "Work":
        if not weapon:
            return self
        kind = (weapon.effort or "weapon") if self.kind in ("basic", "weapon") else self.kind
        times, bonus = self.times * weapon.times, self.bonus + weapon.adds
        return replace(self, kind=kind, times=times, bonus=bonus, wielded=True)


@dataclass(frozen=True)
class _Part:
    kind: str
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
        if first.given and self.parts[1:]:
            return self._arithmetic
        return as_taken(first, self.total) if first.given else ""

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
    if kind == "basic" and figures.has_effect(who, "ultimate for basic"):
        kind = "ultimate"
    own = figures.figure(who, kind)
    if work.wielded and kind == "magic":  # A magic weapon takes the better bonus (pp. 24, 181).
        own = max(own, figures.figure(who, "weapon"))
    throw = _throw(scene, rolling, who, kind, "Effort?")
    yield _Part(kind, throw, own + work.bonus, work.times)

    while kind == "magic" and throw.face == EFFORT_DICE[kind] and _explodes(who):
        throw = _throw(scene, rolling, who, kind, "It explodes. Again?")
        yield _Part(kind, throw, times=work.times)
    # Our ruling: a natural 20 and a hero coin each add the d12 with its bonus.
    for _ in range(work.critical + (work.coin or coins.spent(who))):
        throw = _throw(scene, rolling, who, "ultimate", "And the d12?")
        yield _Part("ultimate", throw, figures.figure(who, "ultimate"))


def _throw(scene: Scene, rolling: RollContext, who: Actor | None, kind: str, prompt: str) -> Throw:
    if not is_on(scene, "cards"):
        return rolling.throw(who, EFFORT_DICE[kind], prompt)
    if rolling.at_the_table(who):
        return rolling.throw(who, cards.HIGHEST, prompt)
    return Throw(cards.for_effort(rolling.dice, kind))


def _explodes(who: Actor | None) -> bool:
    barred = who is not None and who.labels.get("school") in _NO_BOOKS
    return figures.has_effect(who, "magic explodes") and not barred
