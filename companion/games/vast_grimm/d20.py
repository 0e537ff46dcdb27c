"""The test: a d20 and an ability against a DR (pp. 47-48, 56-57)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from companion.commands.play.verdicts import Bonus, added, as_taken, signed, total_to_tell
from companion.dice import Roll
from companion.games.vast_grimm import effects
from companion.games.vast_grimm.book import BOOK
from companion.games.vast_grimm.favor_uses import Use
from companion.games.vast_grimm.sheet import AGI, BULK, HOURS_OF, PRE, STR, TOU
from companion.language import Value
from companion.rules import Outcome, Question, RollContext, Slots, Throw
from companion.scene import Actor, Figure, Scene

BLEEDING, OUT_COLD = "hemorrhaging", "out cold"


class TestKind(StrEnum):
    """What a test is for: an ability as it is, or a kind of test that is made with one."""

    AGILITY = "agi"
    PRESENCE = "pre"
    STRENGTH = "str"
    TOUGHNESS = "tou"
    MELEE = "melee"
    RANGED = "ranged"
    DEFENSE = "defense"
    TRIBUTE = "tribute"
    STEALTH = "stealth"
    PILOTING = "piloting"
    POISON = "poison"
    INFECTION = "infection"


_ABILITY_FOR = {
    TestKind.AGILITY: AGI,
    TestKind.PRESENCE: PRE,
    TestKind.STRENGTH: STR,
    TestKind.TOUGHNESS: TOU,
    TestKind.MELEE: STR,
    TestKind.RANGED: PRE,
    TestKind.DEFENSE: AGI,
    TestKind.TRIBUTE: PRE,
    TestKind.STEALTH: AGI,
    TestKind.PILOTING: PRE,
    TestKind.POISON: TOU,
    TestKind.INFECTION: TOU,
}
ATTACKS = (TestKind.MELEE, TestKind.RANGED)
_NATURALS_DECIDE = (*ATTACKS, TestKind.DEFENSE, TestKind.TRIBUTE)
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

    @property
    def needed(self) -> int:
        return self.dr + sum(shift for _, shift in self.shifts)

    @property
    def against(self) -> str:
        shifts = added(self.shifts)
        return f"DR {self.needed}" + (f" ({self.dr}{shifts})" if shifts else "")

    @property
    def odds(self) -> Fraction:
        tests = (Test(self, Throw(Roll("d20", (face,), face, ""))) for face in range(1, 21))
        return Fraction(sum(test.success for test in tests), 20)

    def shifted(self, *shifts: Bonus) -> "Challenge":
        return replace(self, shifts=self.shifts + shifts)

    def roll(self, rolling: RollContext) -> "Test":
        prompt = f"{self.who.name if self.who else 'It'} needs {self.needed}."
        test = Test(self, rolling.throw(self.who, 20, prompt, "test"))
        if (test.critical or test.fumble) and rolling.claim(Use.CANCEL, self.who, most=1):
            test = replace(test, challenge=replace(self, naturals_decide=False))
        eased = replace(test, challenge=test.challenge.shifted(("Favor", _BY_FAVOR)))
        saved = eased.success > test.success and rolling.claim(Use.LOWER, self.who, most=1)
        test = eased if saved else test
        return replace(test, turned=rolling.dice.verdict(test.success) != test.success)


@dataclass(frozen=True)
class Test:
    challenge: Challenge
    throw: Throw
    turned: bool = False
    """In the players' telling: a secret that they lack has reversed the verdict."""

    @property
    def bonuses(self) -> tuple[Bonus, ...]:
        return () if self.throw.given == "total" else self.challenge.bonuses

    @property
    def total(self) -> int:
        if self.turned:
            return total_to_tell(self._sum, self.challenge.needed, self.success)
        return self._sum

    @property
    def _sum(self) -> int:
        return self.throw.roll.total + sum(amount for _, amount in self.bonuses)

    @property
    def critical(self) -> bool:
        return self.challenge.naturals_decide and self.throw.face == 20

    @property
    def fumble(self) -> bool:
        return self.challenge.naturals_decide and self.throw.face == 1

    @property
    def success(self) -> bool:
        passes = self.critical or (self._sum >= self.challenge.needed and not self.fumble)
        return passes != self.turned

    @property
    def outcome(self) -> Outcome:
        """Its facts and arithmetic, with nothing said."""
        who, roll = self.challenge.who, self.throw.roll
        name = f"{who.name}: " if who else ""
        # A face that does not square with the verdict would give a secret away.
        steps = [f"Total {self.total}"]
        if self.throw.face and not self.turned:
            steps = [f"{self.throw.face} on the die", signed(self.total - roll.total)]
        return Outcome(
            events=[]
            if self.turned
            else self.throw.judged(who, self.critical, self.fumble, self.success),
            rolls=[roll],
            details=[
                f"{name}{roll.working}{added(self.bonuses)} = {self.total} "
                f"against {self.challenge.against}",
                *([f"{who.name} is out cold."] if who and OUT_COLD in who.conditions else []),
            ],
            total=self.total,
            success=self.success,
            working=", ".join(filter(None, [*steps, f"against {self.challenge.needed}."])),
        )

    def verdict(self, words: tuple[str, str] = ("Success", "Fail"), briefly: bool = False) -> str:
        """Verdict first, then who, then one number. `briefly`, it has no number."""
        challenge = self.challenge
        name = [challenge.who.name] if challenge.who else []
        if self.critical or self.fumble:
            return ", ".join(["Critical" if self.critical else "Fumble", *name]) + "!"
        parts = [words[0] if self.success else words[1], *name]
        has_a_number = not self.turned if self.throw.given else not briefly
        if has_a_number:
            parts.append(as_taken(self.throw, self.total))
        if not (self.success or briefly) and challenge.needed != challenge.usual_dr:
            parts.append(f"needed {challenge.needed}")
        elif not (name or briefly or self.throw.given or added(self.bonuses)):
            parts.append("no bonus")
        return ", ".join(parts) + "."


def challenge(
    scene: Scene, who: Actor | None, kind: TestKind, terms: Terms, dr: int | None = None
) -> Challenge:
    """`dr` stands in for the default."""
    if isinstance(terms.dr, str):
        answers: dict[Value, Value] = {number: number for number in range(2, 31)}
        raise Question("What DR?", "dr", answers)
    ability = _ABILITY_FOR[kind]
    kinds = {ability, kind, *(["attack"] if kind in ATTACKS else [])}
    bonuses = (
        (ability.upper(), effects.score(who, ability)),
        ("armor", _hindrance(who, kind) if ability == AGI else 0),
        *effects.modifiers(who, "roll", kinds),
        ("", terms.bonus),
    )
    shifts = (*effects.modifiers(who, "dr", kinds), *(_burdens(who, ability) if who else ()))

    return Challenge(
        who,
        bonuses,
        next(each for each in (terms.dr, dr, scene.target) if each is not None),
        shifts,
        scene.target,
        kind in _NATURALS_DECIDE,
    )


def hours_left(actor: Actor, condition: str) -> int:
    """One that the GM put on by hand lasts as long as it can."""
    usual = str(BOOK.conditions.get(condition, {}).get("hours", 0))
    return actor[HOURS_OF[condition]] or int(usual.removeprefix("d"))


def _hindrance(who: Actor | None, kind: TestKind) -> int:
    """Damaged armor hinders as it did when whole. Our ruling: defense takes only its own figure."""
    penalties = _DEFENSE_IN_ARMOR if kind is TestKind.DEFENSE else _AGILITY_IN_ARMOR
    return penalties.get(who[BULK], 0) if who and who.role == "hero" else 0


def _burdens(who: Actor, ability: Figure) -> Sequence[Bonus]:
    burdens = []
    if ability in (STR, AGI) and effects.encumbered(who):
        burdens.append(("load", _OVERLOADED))
    if BLEEDING in who.conditions:
        last_hour = hours_left(who, BLEEDING) == 1
        burdens.append(("bleeding", _IN_THE_LAST_HOUR if last_hour else _BLEEDING))
    return burdens
