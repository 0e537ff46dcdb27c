"""Exact chances, by counting every way that the dice can fall."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import TypeAlias

from companion.common.errors import Reason, Refusal
from companion.dice.notation import (
    REROLLS,
    SELECTORS,
    Expression,
    Modifier,
    Number,
    Operation,
    Pool,
)
from companion.dice.rolling import OPERATORS

Ways: TypeAlias = Counter[int]
"""Each total, and its weight."""

_MOST_WORK = 400_000


def chance_of(expression: Expression, lowest: int | None, highest: int | None) -> Fraction:
    """That the total is within these bounds."""
    bound = max(abs(lowest or 0), abs(highest or 0))
    ways = _Counting(bound + _subtracted(expression)).ways(expression)
    within = sum(
        weight
        for total, weight in ways.items()
        if (lowest is None or total >= lowest) and (highest is None or total <= highest)
    )
    return Fraction(within, ways.total())


def totals_of(expression: Expression) -> list[int]:
    """All that it can come to, in order. An exploding die is followed a little way."""
    return sorted(_Counting(0).ways(expression))


def bounds_of(expression: Expression) -> tuple[int, int]:
    totals = totals_of(expression)
    return totals[0], totals[-1]


def _explodes(expression: Expression) -> bool:
    if isinstance(expression, Operation):
        return _explodes(expression.left) or _explodes(expression.right)
    return isinstance(expression, Pool) and any(m.kind == "!" for m in expression.modifiers)


def _subtracted(expression: Expression) -> int:
    """How far an exploding die's total can be pulled down again."""
    if not (isinstance(expression, Operation) and _explodes(expression)):
        return 0
    sides = expression.left, expression.right
    if expression.operator not in "+-" or (expression.operator == "-" and _explodes(sides[1])):
        raise Refusal(
            Reason.OUT_OF_RANGE, "I can give the odds of exploding dice only when they are added."
        )
    fixed = (max(map(abs, _Counting(0).ways(side))) for side in sides if not _explodes(side))
    return sum(fixed) + sum(map(_subtracted, sides))


class _Counting:
    def __init__(self, enough: int) -> None:
        """An exploding die is followed until it is past `enough`, after which nothing changes."""
        self._enough, self._work = enough, 0

    def ways(self, expression: Expression) -> Ways:
        match expression:
            case Number(value):
                return Counter({value: 1})
            case Pool():
                return self._pool(expression)
            case Operation(left, operator, right):
                divisors = self.ways(right)
                if operator == "/" and 0 in divisors:
                    raise Refusal(Reason.OUT_OF_RANGE, "That divides by zero.")
                return self._combined(self.ways(left), divisors, OPERATORS[operator])

    def _pool(self, pool: Pool) -> Ways:
        self._spend(pool.sides)
        kinds = [modifier.kind for modifier in pool.modifiers]
        sorted_from = next((n for n, kind in enumerate(kinds) if kind in SELECTORS), len(kinds))
        rerolled_late = REROLLS & set(kinds[sorted_from:])
        if rerolled_late or "!" in kinds[:-1] or ("!" in kinds and SELECTORS & set(kinds)):
            raise Refusal(
                Reason.OUT_OF_RANGE, "I can't work out the odds of those modifiers together."
            )

        die = Counter(pool.faces)
        for modifier in pool.modifiers[:sorted_from]:
            die = self._modified(die, modifier, pool)
        if sorted_from < len(kinds):
            return self._selected(die, pool.count, pool.modifiers[sorted_from:])
        total = Counter({0: 1})
        for _ in range(pool.count):
            total = self._combined(total, die, OPERATORS["+"])
        return total

    def _modified(self, die: Ways, modifier: Modifier, pool: Pool) -> Ways:
        if modifier.kind == "!":
            return self._thrown_again(die, {pool.sides}, self._exploding(pool), adding=pool.sides)
        if modifier.kind in REROLLS:
            rerolled = set(filter(modifier.applies_to, pool.faces))
            once = modifier.kind == "ro"
            fresh = Counter(face for face in pool.faces if once or face not in rerolled)
            return self._thrown_again(die, rerolled, fresh)
        worths: Ways = Counter()
        for face, weight in die.items():
            worths[_worth(face, modifier)] += weight
        return worths

    def _exploding(self, pool: Pool) -> Ways:
        die = Counter(pool.faces)
        for _ in range(self._enough // pool.sides):
            die = self._thrown_again(Counter(pool.faces), {pool.sides}, die, adding=pool.sides)
        return die

    def _thrown_again(self, die: Ways, faces: set[int], fresh: Ways, adding: int = 0) -> Ways:
        self._spend(len(die) + len(fresh))
        scale = fresh.total()
        kept = Counter({face: weight * scale for face, weight in die.items() if face not in faces})
        picked_up = sum(die[face] for face in faces)
        return kept + Counter({new + adding: picked_up * weight for new, weight in fresh.items()})

    def _selected(self, die: Ways, count: int, modifiers: Sequence[Modifier]) -> Ways:
        self._spend(math.comb(len(die) + count - 1, count) * count)
        totals: Ways = Counter()
        for faces in combinations_with_replacement(sorted(die), count):
            orders = math.factorial(count) // math.prod(
                map(math.factorial, Counter(faces).values())
            )
            totals[sum(_kept(list(faces), modifiers))] += orders * math.prod(die[f] for f in faces)
        return totals

    def _combined(self, left: Ways, right: Ways, operator: Callable[[int, int], int]) -> Ways:
        self._spend(len(left) * len(right))
        totals: Ways = Counter()
        for one, weight in left.items():
            for other, other_weight in right.items():
                totals[operator(one, other)] += weight * other_weight
        return totals

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise Refusal(Reason.OUT_OF_RANGE, "There are too many ways for those dice to fall.")


def _worth(face: int, modifier: Modifier) -> int:
    """What a face adds to the total, under a minimum, a maximum or a count of successes."""
    if modifier.kind == "count":
        return int(modifier.applies_to(face))
    return max(face, modifier.value) if modifier.kind == "min" else min(face, modifier.value)


def _kept(rising: list[int], modifiers: Sequence[Modifier]) -> list[int]:
    for modifier in modifiers:
        kind, value, size = modifier.kind, modifier.value, len(rising)
        if kind not in SELECTORS:
            rising = [_worth(face, modifier) for face in rising]
        elif value > size:
            raise Refusal(
                Reason.OUT_OF_RANGE,
                f"I can't {'keep' if kind[0] == 'k' else 'drop'} {value} of {size} dice.",
            )
        else:
            start, end = {
                "kh": (size - value, size),
                "kl": (0, value),
                "dh": (0, size - value),
                "dl": (value, size),
            }[kind]
            rising = rising[start:end]
    return rising
