"""The test: a d20 and an ability against a DR (pp. 47-48, 56-57)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from companion.commands.play.verdicts import Bonus, added, as_taken, signed
from companion.dice import Roll
from companion.games.vast_grimm import effects
from companion.games.vast_grimm.book import BOOK
from companion.language import Value
from companion.rules import Outcome, Question, RollContext, Slots, Throw
from companion.scene import Actor, Scene

BLEEDING, OUT_COLD = "hemorrhaging", "out cold"

# A kind of test, and the ability that it is made with.
_KINDS = {
    "melee": "str",
    "ranged": "pre",
    "defense": "agi",
    "tribute": "pre",
    "stealth": "agi",
    "piloting": "pre",
    "poison": "tou",
    "infection": "tou",
}
_NATURALS_DECIDE = ("melee", "ranged", "defense", "tribute")
_AGILITY_IN_ARMOR = {2: -2, 3: -4}
_DEFENSE_IN_ARMOR = {2: -2, 3: -2}
_OVERLOADED, _BY_FAVOR = 2, -4
_BLEEDING, _IN_THE_LAST_HOUR = 4, 6


@dataclass(frozen=True)
class Terms(Slots):
    """What the GM may say of any test."""

    dr: int | str | None = None
    """Or a word such as "hard", which is no rule here."""
    bonus: int = 0


@dataclass(frozen=True)
class Challenge:
    """A test that is yet to be made."""

    who: Actor | None
    bonuses: tuple[Bonus, ...]
    dr: int
    shifts: tuple[Bonus, ...]
    usual_dr: int
    naturals_decide: bool
    """Our ruling: only in combat and for Tributes, since no other crit is defined."""
    known: "Challenge | None" = None
    """The same without what is secret, for the figures that are spoken."""

    @property
    def needed(self) -> int:
        return self.dr + sum(shift for _, shift in self.shifts)

    @property
    def public(self) -> "Challenge":
        return self.known or self

    @property
    def against(self) -> str:
        shifts = added(self.shifts)
        return f"DR {self.needed}" + (f" ({self.dr}{shifts})" if shifts else "")

    @property
    def odds(self) -> Fraction:
        tests = (Test(self, Throw(Roll("d20", (face,), face, ""))) for face in range(1, 21))
        return Fraction(sum(test.success for test in tests), 20)

    def shifted(self, *shifts: Bonus) -> "Challenge":
        known = self.known and self.known.shifted(*shifts)
        return replace(self, shifts=self.shifts + shifts, known=known)

    def roll(self, rolling: RollContext) -> "Test":
        prompt = f"{self.who.name if self.who else 'It'} needs {self.public.needed}."
        test = Test(self, rolling.throw(self.who, 20, prompt, "test"))
        if (test.critical or test.fumble) and rolling.claim("cancel", self.who, most=1):
            test = replace(test, challenge=replace(self, naturals_decide=False))
        eased = replace(test, challenge=test.challenge.shifted(("Favor", _BY_FAVOR)))
        saved = eased.success > test.success and rolling.claim("lower", self.who, most=1)
        return eased if saved else test


@dataclass(frozen=True)
class Test:
    challenge: Challenge
    throw: Throw

    @property
    def bonuses(self) -> tuple[Bonus, ...]:
        return () if self.throw.given == "total" else self.challenge.bonuses

    @property
    def total(self) -> int:
        return self.throw.roll.total + sum(amount for _, amount in self.bonuses)

    @property
    def critical(self) -> bool:
        return self.challenge.naturals_decide and self.throw.face == 20

    @property
    def fumble(self) -> bool:
        return self.challenge.naturals_decide and self.throw.face == 1

    @property
    def success(self) -> bool:
        return self.critical or (self.total >= self.challenge.needed and not self.fumble)

    @property
    def outcome(self) -> Outcome:
        """Its facts and arithmetic, with nothing said."""
        who, roll, told = self.challenge.who, self.throw.roll, self._as_told
        name = f"{who.name}: " if who else ""
        thrown = f"{told.throw.face} on the die" if told.throw.face else f"Total {told.total}"
        steps = [
            thrown,
            signed(told.total - told.throw.roll.total),
            f"against {told.challenge.needed}.",
        ]
        facts = self.throw.judged(who, self.critical, self.fumble)
        return Outcome(
            # A face that does not square with the verdict would give a secret away.
            events=facts if told.throw == self.throw else [fact.hushed() for fact in facts],
            rolls=[roll],
            details=[
                f"{name}{roll.working}{added(self.bonuses)} = {self.total} "
                f"against {self.challenge.against}",
                *([f"{who.name} is out cold."] if who and OUT_COLD in who.conditions else []),
            ],
            total=self.total,
            success=self.success,
            working=", ".join(filter(None, steps)),
        )

    def verdict(self, words: tuple[str, str] = ("Success", "Fail"), briefly: bool = False) -> str:
        """Verdict first, then who, then one number. `briefly`, it has no number."""
        challenge, told = self.challenge, self._as_told
        name = [challenge.who.name] if challenge.who else []
        if self.critical or self.fumble:
            return ", ".join(["Critical" if self.critical else "Fumble", *name]) + "!"
        parts = [words[0] if self.success else words[1], *name]
        if told.throw == self.throw and (self.throw.given or not briefly):
            parts.append(as_taken(self.throw, told.total))
        elif not (self.throw.given or briefly):
            parts.append(str(told.total))
        if not (self.success or briefly) and told.challenge.needed != challenge.usual_dr:
            parts.append(f"needed {told.challenge.needed}")
        elif not (name or briefly or self.throw.given or added(self.bonuses)):
            parts.append("no bonus")
        return ", ".join(parts) + "."

    @property
    def _as_told(self) -> "Test":
        """With secrets left out. If they turned the result, it is a total that would have."""
        told = replace(self, challenge=self.challenge.public)
        if told.success == self.success:
            return told
        total = self.total + told.challenge.needed - self.challenge.needed
        return replace(told, throw=Throw(Roll("d20", (), total, ""), "total"))


def challenge(
    scene: Scene, who: Actor | None, kind: str, terms: Terms, dr: int | None = None
) -> Challenge:
    """`kind` is an ability or a kind of test. `dr` stands in for the default."""
    if isinstance(terms.dr, str):
        answers: dict[Value, Value] = {number: number for number in range(2, 31)}
        raise Question("What DR?", "dr", answers)
    ability = _KINDS.get(kind, kind)
    kinds = {ability, kind, *(["attack"] if kind in ("melee", "ranged") else [])}
    bonuses = (
        (ability.upper(), effects.score(who, ability)),
        ("armor", _hindrance(who, kind) if ability == "agi" else 0),
        *effects.modifiers(who, "roll", kinds),
        ("", terms.bonus),
    )
    shifts = (*effects.modifiers(who, "dr", kinds), *(_burdens(who, ability) if who else ()))
    known = who and effects.as_known(who)
    return Challenge(
        who,
        bonuses,
        next(each for each in (terms.dr, dr, scene.target) if each is not None),
        shifts,
        scene.target,
        kind in _NATURALS_DECIDE,
        None if known == who else challenge(scene, known, kind, terms, dr),
    )


def hours_left(actor: Actor, condition: str) -> int:
    """One that the GM put on by hand lasts as long as it can."""
    usual = str(BOOK.conditions.get(condition, {}).get("hours", 0))
    return actor.counters.get(f"{condition} hours") or int(usual.removeprefix("d"))


def _hindrance(who: Actor | None, kind: str) -> int:
    """Damaged armor hinders as it did when whole. Our ruling: defense takes only its own figure."""
    penalties = _DEFENSE_IN_ARMOR if kind == "defense" else _AGILITY_IN_ARMOR
    return penalties.get(who.counters.get("bulk", 0), 0) if who and who.role == "hero" else 0


def _burdens(who: Actor, ability: str) -> Sequence[Bonus]:
    burdens = []
    if ability in ("str", "agi") and effects.encumbered(who):
        burdens.append(("load", _OVERLOADED))
    if BLEEDING in who.conditions:
        last_hour = hours_left(who, BLEEDING) == 1
        burdens.append(("bleeding", _IN_THE_LAST_HOUR if last_hour else _BLEEDING))
    return burdens
