"""Rolling an expression. Every die is kept, so the arithmetic can be shown afterwards."""

import operator
import random
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.dice.notation import SELECTORS, Expression, Modifier, Number, Operation, Pool

OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


@dataclass(frozen=True)
class Roll:
    notation: str
    faces: tuple[int, ...]
    total: int
    working: str
    """The expression with its dice filled in: '2d6 [4, 2] + 3'."""
    sides: tuple[int, ...] = ()
    """The die behind each face. A player's own dice have none."""
    by: int | None = None
    """Whose roll it is, where a rule says."""
    purpose: str = ""
    """What it is called, if it may be singled out and thrown again."""
    in_the_open: bool = False
    """The players' version may show its faces."""
    secret: bool = False

    def __str__(self) -> str:
        return f"{self.working} = {self.total}" if self.faces else self.working

    @property
    def details(self) -> list[str]:
        """The arithmetic for the screen. A plain number has none."""
        return [str(self)] if self.faces else []


class Dice:
    """The one source of chance: scripted faces first, then a generator."""

    def __init__(self, script: Iterable[int] = (), seed: int | None = None) -> None:
        self.script = deque(script)
        self._random = random.Random(seed)

    def roll(self, expression: Expression, by: int | None = None, purpose: str = "") -> Roll:
        throw = _Throw(self, by)
        total, working = throw.evaluate(expression)
        faces, sides = tuple(throw.faces), tuple(throw.sides)
        return Roll(str(expression), faces, total, working, sides, by, purpose)

    def die(self, sides: int, by: int | None = None, purpose: str = "") -> Roll:
        """One die numbered 1 to `sides`, even if that is 66."""
        face = self.face(sides, by)
        return Roll(f"d{sides}", (face,), face, f"d{sides} [{face}]", (sides,), by, purpose)

    def face(self, sides: int, by: int | None = None) -> int:
        if not self.script:
            return self._random.randint(1, sides)
        face = self.script.popleft()
        if not 1 <= face <= sides:
            raise Refusal(Reason.OUT_OF_RANGE, f"A d{sides} has no {face}.")
        return face

    def apart(self) -> "Dice":
        """The dice for a secret part of a command, which a retelling must know nothing of."""
        return self

    def verdict(self, success: bool) -> bool:
        """Whether an open check passes. In a retelling, that is whatever it truly came to."""
        return success


class ThrownDie(NamedTuple):
    """A die that has been thrown. With no face, it has been picked up again."""

    sides: int
    by: int | None
    face: int | None


class KeptDice(Dice):
    """For a correction: each size of die shows the faces that it had, before any fresh one."""

    def __init__(self, fresh: Dice, kept: Iterable[ThrownDie]) -> None:
        self._fresh, self.unused = fresh, list(kept)
        self._owners = {die.by for die in self.unused}

    def face(self, sides: int, by: int | None = None) -> int:
        return self.take(sides, by) or self._fresh.face(sides)

    def take(self, sides: int, by: int | None) -> int | None:
        """Each keeps their own dice. Someone new takes over those of whoever they replace."""
        for die in self.unused:
            if die.sides == sides and (die.by == by or by not in self._owners):
                self.unused.remove(die)
                return die.face
        return None


@dataclass
class _Die:
    value: int
    history: str = ""
    kept: bool = True
    success: bool | None = None
    """None unless successes are being counted."""

    @property
    def worth(self) -> int:
        return self.value if self.success is None else int(self.success)

    def becomes(self, value: int) -> None:
        self.history += f"{self.value}→"
        self.value = value

    def __str__(self) -> str:
        text = f"{self.history}{self.value}"
        if not self.kept:
            return f"{text} dropped"
        return f"{text} ✓" if self.success else text


class _Throw:
    """One roll in progress, with its budget of dice."""

    def __init__(self, dice: Dice, by: int | None) -> None:
        self._dice, self._by = dice, by
        self.faces: list[int] = []
        self.sides: list[int] = []

    def evaluate(self, expression: Expression) -> tuple[int, str]:
        match expression:
            case Number(value):
                return value, str(value)
            case Pool():
                dice = self._pool(expression)
                total = sum(die.worth for die in dice if die.kept)
                return total, f"{expression} [{', '.join(map(str, dice))}]"
            case Operation():
                left, left_text = self.evaluate(expression.left)
                right, right_text = self.evaluate(expression.right)
                if expression.operator == "/" and right == 0:
                    raise Refusal(Reason.OUT_OF_RANGE, "That divides by zero.")
                total = OPERATORS[expression.operator](left, right)
                if abs(total) > limits.LARGEST_NUMBER * limits.DICE_PER_ROLL:
                    raise Refusal(Reason.OUT_OF_RANGE, "That total is too large.")
                return total, expression.write(left_text, right_text, " ")

    def _pool(self, pool: Pool) -> list[_Die]:
        dice = [_Die(self._value(pool.sides)) for _ in range(pool.count)]
        for modifier in pool.modifiers:
            live = [die for die in dice if die.kept]
            if modifier.kind in SELECTORS:
                _select(live, modifier)
            elif modifier.kind == "!":
                dice += self._explode(live, pool.sides)
            else:
                for die in live:
                    self._change(die, modifier, pool.sides)
        return dice

    def _explode(self, dice: list[_Die], sides: int) -> list[_Die]:
        extra: list[_Die] = []
        owed = sum(die.value == sides for die in dice)
        while owed:
            extra.append(_Die(self._value(sides)))
            owed -= extra[-1].value != sides
        return extra

    def _change(self, die: _Die, modifier: Modifier, sides: int) -> None:
        match modifier.kind:
            case "r":
                while modifier.applies_to(die.value):
                    die.becomes(self._value(sides))
            case "ro" if modifier.applies_to(die.value):
                die.becomes(self._value(sides))
            case "min" if die.value < modifier.value:
                die.becomes(modifier.value)
            case "max" if die.value > modifier.value:
                die.becomes(modifier.value)
            case "count":
                die.success = modifier.applies_to(die.value)

    def _value(self, sides: int) -> int:
        return 10 * self._face(6) + self._face(6) if sides == 66 else self._face(sides)

    def _face(self, sides: int) -> int:
        if len(self.faces) == limits.DICE_PER_ROLL:
            raise Refusal(Reason.OUT_OF_RANGE, f"A roll takes 1 to {limits.DICE_PER_ROLL:,} dice.")
        self.faces.append(self._dice.face(sides, self._by))
        self.sides.append(sides)
        return self.faces[-1]


def _select(dice: list[_Die], selector: Modifier) -> None:
    keeping, count = selector.kind[0] == "k", selector.value
    if count > len(dice):
        raise Refusal(
            Reason.OUT_OF_RANGE,
            f"I can't {'keep' if keeping else 'drop'} {count} of {len(dice)} dice.",
        )
    ranked = sorted(dice, key=lambda die: die.value, reverse=selector.kind[1] == "h")
    for die in ranked[count:] if keeping else ranked[:count]:
        die.kept = False
