"""Putting a d20's result into words. What counts as a success is each game's own affair."""

from collections.abc import Iterable, Sequence

from companion.common.wording import joined, listed, sentence
from companion.rules import Throw

Bonus = tuple[str, int]
"""Where it comes from, and how much."""


def as_taken(throw: Throw, total: int) -> str:
    """'14 plus 3' for a face that was read out, 'total 17' for a total, and otherwise '17'."""
    if throw.given == "face":
        return joined(str(throw.roll.total), signed(total - throw.roll.total) or "on the die")
    return joined(throw.given or "", str(total))


def total_to_tell(total: int, needed: int, success: bool) -> int:
    """Where a secret has turned the verdict, the players hear the nearest total that fits it."""
    return max(total, needed) if success else min(total, needed - 1)


def signed(amount: int) -> str:
    return f"{'plus' if amount > 0 else 'minus'} {abs(amount)}" if amount else ""


def added(bonuses: Iterable[Bonus]) -> str:
    return "".join(
        f" {'+' if amount > 0 else '-'} {abs(amount)} {label}".rstrip()
        for label, amount in bonuses
        if amount
    )


def tally(passed: Sequence[str], failed: Sequence[str]) -> str:
    """The results of two or more in one breath, naming the smaller side."""
    pair = len(passed) + len(failed) == 2
    if not passed or not failed:
        return f"{'Both' if pair else 'All'} {'pass' if passed else 'fail'}."
    if pair:
        return joined(sentence(f"{failed[0]} fails."), sentence(f"{passed[0]} passes."))
    if len(failed) <= len(passed):
        return sentence(
            f"{listed(failed)} {'fail' if len(failed) > 1 else 'fails'}. The rest pass."
        )
    return sentence(f"{listed(passed)} {'pass' if len(passed) > 1 else 'passes'}. The rest fail.")
