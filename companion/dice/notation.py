"""Text to a dice expression. An expression's `str` is its one canonical spelling."""

from dataclasses import dataclass
from functools import cache
from operator import eq, ge, gt, le, lt
from typing import TypeAlias

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.common.resources import GRAMMAR

SELECTORS = frozenset({"kh", "kl", "dh", "dl"})
REROLLS = frozenset({"r", "ro"})
_COMPARISONS = {"=": eq, "<": lt, "<=": le, ">": gt, ">=": ge}
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2}


@dataclass(frozen=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Modifier:
    kind: str
    value: int = 0
    comparison: str = "="
    """How a face is compared with the value, for a reroll or a count of successes."""

    def __str__(self) -> str:
        if self.kind == "!":
            return self.kind
        if self.kind == "count":
            return f"{self.comparison}{self.value}"
        comparison = "" if self.comparison == "=" else self.comparison
        return f"{self.kind}{comparison}{self.value}"

    def applies_to(self, face: int) -> bool:
        return bool(_COMPARISONS[self.comparison](face, self.value))


@dataclass(frozen=True)
class Pool:
    """Like dice thrown together. Its modifiers apply in the order written."""

    count: int
    sides: int
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        count = "" if self.count == 1 else self.count
        return f"{count}d{self.sides}{''.join(map(str, self.modifiers))}"

    @property
    def faces(self) -> range | list[int]:
        if self.sides == 66:
            return [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)]
        return range(1, self.sides + 1)


@dataclass(frozen=True)
class Operation:
    left: "Expression"
    operator: str
    right: "Expression"

    def __str__(self) -> str:
        return self.write(str(self.left), str(self.right))

    def write(self, left: str, right: str, space: str = "") -> str:
        """Join the text of the two sides, with only the brackets that matter."""
        binding = _BINDING[self.operator]
        if isinstance(self.left, Operation) and _BINDING[self.left.operator] < binding:
            left = f"({left})"
        if isinstance(self.right, Operation) and _BINDING[self.right.operator] <= binding:
            right = f"({right})"
        return space.join((left, self.operator, right))


Expression: TypeAlias = Number | Pool | Operation


def parse(text: str) -> Expression:
    """Read dice notation. All of it is understood, or all of it is refused."""
    if len(text.replace(" ", "")) > limits.NOTATION_CHARACTERS:
        raise Refusal(
            Reason.OUT_OF_RANGE,
            f"A roll can be {limits.NOTATION_CHARACTERS} characters long at most.",
        )
    try:
        expression = _parser().parse(text.lower())
    except UnexpectedInput:
        raise Refusal(Reason.NOT_UNDERSTOOD, "I can't read those dice.") from None
    assert isinstance(expression, Expression)
    _check_counts(expression)
    return expression


def counts_successes(expression: Expression) -> bool:
    """Whether it comes to a number of successes, as "5d6>=4" and "5d6>=4+1" do."""
    if isinstance(expression, Operation):
        return counts_successes(expression.left)
    return isinstance(expression, Pool) and any(m.kind == "count" for m in expression.modifiers)


@cache
def _parser() -> Lark:
    source = (GRAMMAR / "dice.lark").read_text(encoding="utf-8")
    return Lark(source, parser="lalr", transformer=_Build())


@v_args(inline=True)
class _Build(Transformer[Token, Expression]):
    def number(self, digits: str) -> Number:
        return Number(_integer(digits))

    def percentile(self) -> str:
        return "100"

    def modifier(self, kind: str, digits: str | None = None) -> Modifier:
        return Modifier("kh" if kind == "k" else str(kind), _integer(digits or "1"))

    def reroll(self, kind: str, comparison: str | None, digits: str) -> Modifier:
        return Modifier(str(kind), _integer(digits), (comparison or "=").replace(" ", ""))

    def successes(self, comparison: str, digits: str) -> Modifier:
        return Modifier("count", _integer(digits), comparison.replace(" ", ""))

    def pool(self, count: str | None, sides: str, *modifiers: Modifier) -> Pool:
        pool = Pool(int(count or 1), _integer(sides), modifiers)
        _check(pool)
        return pool

    def negate(self, operand: Expression) -> Operation:
        return Operation(Number(0), "-", operand)

    def add(self, left: Expression, right: Expression) -> Operation:
        return Operation(left, "+", right)

    def subtract(self, left: Expression, right: Expression) -> Operation:
        return Operation(left, "-", right)

    def multiply(self, left: Expression, right: Expression) -> Operation:
        return Operation(left, "*", right)

    def divide(self, left: Expression, right: Expression) -> Operation:
        return Operation(left, "/", right)


def _integer(digits: str) -> int:
    if int(digits) > limits.LARGEST_NUMBER:
        raise Refusal(Reason.OUT_OF_RANGE, f"Numbers go up to {limits.LARGEST_NUMBER:,}.")
    return int(digits)


def _check(pool: Pool) -> None:
    if not 1 <= pool.count <= limits.DICE_PER_ROLL:
        raise Refusal(Reason.OUT_OF_RANGE, f"A roll takes 1 to {limits.DICE_PER_ROLL:,} dice.")
    if pool.sides == 0:
        raise Refusal(Reason.OUT_OF_RANGE, "A die needs at least one side.")
    for modifier in pool.modifiers:
        if _never_stops(modifier, pool):
            raise Refusal(Reason.NOT_UNDERSTOOD, "That die would roll for ever.")
        if modifier.kind not in {"!", *SELECTORS} and modifier.value not in pool.faces:
            raise Refusal(Reason.OUT_OF_RANGE, f"A d{pool.sides} has no {modifier.value}.")
    # Other tools read "d6!>4" as a die that explodes on several faces.
    if [modifier.kind for modifier in pool.modifiers[-2:]] == ["!", "count"]:
        raise Refusal(Reason.NOT_UNDERSTOOD, "I can't compare exploding dice with a number.")


def _never_stops(modifier: Modifier, pool: Pool) -> bool:
    if modifier.kind == "r":
        return modifier.applies_to(pool.faces[0]) and modifier.applies_to(pool.faces[-1])
    return modifier.kind == "!" and pool.sides == 1


def _check_counts(expression: Expression) -> None:
    """Refuse "d20+d12>=10", whose writer means the total and would get a d20 plus 0 or 1."""
    if not isinstance(expression, Operation):
        return
    if counts_successes(expression.right) and not counts_successes(expression.left):
        raise Refusal(Reason.NOT_UNDERSTOOD, "I compare each die with a number, not a total.")
    _check_counts(expression.left)
    _check_counts(expression.right)


def without_bonus(dice: Expression) -> tuple[Expression, int]:
    """'d6+2' as its dice and its bonus. Anything else is left whole."""
    match dice:
        case Operation(Pool() as pool, "+" | "-" as sign, Number(bonus)):
            return pool, bonus if sign == "+" else -bonus
    return dice, 0
