"""The test: a d20 and an ability against a DR (pp. 47-48, 56-57)."""

from dataclasses import dataclass, replace
from fractions import Fraction

from companion import effects
from companion.commands.effects import spending
from companion.commands.effects.using import require_allowed
from companion.commands.play.verdicts import Bonus, added, as_taken, signed, total_to_tell
from companion.dice import Roll
from companion.effects import Bearing, Change, Situation, Tag
from companion.games.vast_grimm import carrying
from companion.games.vast_grimm.favor_uses import Use
from companion.games.vast_grimm.rulebook import RULEBOOK
from companion.games.vast_grimm.sheet import AGI, BULK, OUT_COLD, PRE, STR, TOU, TestKind
from companion.language import Value
from companion.rules import Attempted, Outcome, Question, RollContext, Slots, Throw
from companion.scene import Actor, Figure, Scene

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
_STEP = 2
"""Our ruling: in an effect, "hard" and "easy" move the DR by this."""
_A_TEST = Situation(frozenset({Tag.CHECK}))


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
    ability: Figure
    bonuses: tuple[Bonus, ...]
    dr: int
    shifts: tuple[Bonus, ...]
    usual_dr: int
    naturals_decide: bool
    """Our ruling: only in combat and for Tributes, since no other crit is defined."""
    situation: Situation
    bearing: Bearing
    spent: Outcome
    """The uses that its modifiers cost."""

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
        return self.bearing.odds(Fraction(sum(test.success for test in tests), 20))

    def shifted(self, *shifts: Bonus) -> "Challenge":
        return replace(self, shifts=self.shifts + shifts)

    def roll(self, rolling: RollContext) -> "Test":
        prompt = f"{self.who.name if self.who else 'It'} needs {self.needed}."
        test = Test(self, rolling.throw(self.who, 20, prompt, "test"))
        if not test.success and self.bearing.has(Change.SECOND_TRY):
            again = rolling.throw(self.who, 20, "Second try?", "test")
            test = Test(self, again, first_try=test.throw.roll)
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
    first_try: Roll | None = None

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
        bearing = self.challenge.bearing
        return self.challenge.naturals_decide and bearing.is_critical(self.throw.face, 20)

    @property
    def fumble(self) -> bool:
        is_a_1 = self.throw.face == 1 and not self.challenge.bearing.verdict(1)
        return self.challenge.naturals_decide and is_a_1

    @property
    def success(self) -> bool:
        passes = self.critical or (self._sum >= self.challenge.needed and not self.fumble)
        settled = self.challenge.bearing.verdict(self.throw.face)
        return (passes if settled is None else settled) != self.turned

    @property
    def situation(self) -> Situation:
        challenge = self.challenge
        return challenge.situation.after_roll(self.total, self.throw.face, challenge.needed)

    def attempted(self, verdict: str) -> Attempted:
        """As the roll to use something."""
        facts, bearing = self.facts.saying(verdict), self.challenge.bearing
        return Attempted(facts, self.situation, self.critical, self.fumble, bearing=bearing)

    @property
    def outcome(self) -> Outcome:
        """Its facts, with the uses that it has cost."""
        return self.facts + self.challenge.spent

    @property
    def facts(self) -> Outcome:
        """With its arithmetic, and nothing said."""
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
            rolls=[*filter(None, [self.first_try]), roll],
            details=[
                f"{name}{roll.working}{added(self.bonuses)} = {self.total} "
                f"against {self.challenge.against}",
                *([f"First try: {self.first_try}"] if self.first_try else []),
                *self.challenge.bearing.notes,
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
    scene: Scene,
    who: Actor | None,
    kind: TestKind,
    terms: Terms,
    dr: int | None = None,
    situation: Situation = _A_TEST,
) -> Challenge:
    """`dr` stands in for the default."""
    if isinstance(terms.dr, str):
        answers: dict[Value, Value] = {number: number for number in range(2, 31)}
        raise Question("What DR?", "dr", answers)
    ability = _ABILITY_FOR[kind]
    situation = situation.tagged(ability, kind)
    bearing = RULEBOOK.on_roll(scene, who, situation)
    require_allowed(who, bearing)
    bonuses = (
        (ability.upper(), RULEBOOK.figure(scene, who, ability)),
        ("armor", _hindrance(scene, who, kind) if ability == AGI else 0),
        *bearing.named(Change.ADD),
        ("", terms.bonus),
    )
    is_laden = who is not None and ability in (STR, AGI) and carrying.encumbered(scene, who)
    shifts = (*_shifts(bearing), ("load", _OVERLOADED if is_laden else 0))
    bearing += RULEBOOK.on_figure(scene, who, ability).at_times
    return Challenge(
        who,
        ability,
        bonuses,
        next(each for each in (terms.dr, dr, scene.target) if each is not None),
        shifts,
        scene.target,
        kind in _NATURALS_DECIDE,
        situation,
        bearing,
        spending.drawn_on(RULEBOOK, scene, bearing),
    )


def of_test(
    scene: Scene,
    who: Actor | None,
    test: effects.Test,
    terms: Terms,
    situation: Situation = _A_TEST,
) -> Challenge:
    """The test that an effect calls for, with the best of the abilities that it allows."""
    usual = TestKind.RANGED if Tag.RANGED in situation.tags else TestKind.MELEE
    kinds = [TestKind(each) for each in test.stats if each in list(TestKind)] or [usual]
    kind = max(kinds, key=lambda each: RULEBOOK.figure(scene, who, _ABILITY_FOR[each]))
    terms = replace(terms, bonus=terms.bonus + test.bonus)
    step = ("hard" if test.hard else "easy"), _STEP * (test.hard - test.easy)
    return challenge(scene, who, kind, terms, test.needed, situation).shifted(step)


def opposing(scene: Scene, rival: Actor | None, situation: Situation) -> list[Bonus]:
    """Only one side rolls, so what would help the other's roll raises this one's DR."""
    bearing = RULEBOOK.on_roll(scene, rival, situation)
    return [*bearing.named(Change.ADD), *((name, -shift) for name, shift in _shifts(bearing))]


def _shifts(bearing: Bearing) -> list[Bonus]:
    hard = [] if bearing.has(Change.NEVER_HARD) else list(bearing.of(Change.HARD))
    return [
        *bearing.named(Change.SHIFT),
        *((each.source.name, _STEP) for each in hard[:1]),
        *((each.source.name, -_STEP) for each in list(bearing.of(Change.EASY))[:1]),
    ]


def _hindrance(scene: Scene, who: Actor | None, kind: TestKind) -> int:
    """Damaged armor hinders as it did when whole. Our ruling: defense takes only its own figure."""
    penalties = _DEFENSE_IN_ARMOR if kind is TestKind.DEFENSE else _AGILITY_IN_ARMOR
    return penalties.get(RULEBOOK.figure(scene, who, BULK), 0) if who and who.role == "hero" else 0
