"""Playing cards in place of dice (p. 95). Our ruling: the deck is shuffled for each draw."""

from collections.abc import Callable
from dataclasses import replace
from itertools import permutations

from companion.dice import Dice, Roll
from companion.games.icrpg.sheet import BASIC, ULTIMATE, WEAPON
from companion.scene import Figure

JOKER = 1
"""What a hand with a joker comes to: it fails as a natural 1 does."""
CRITICAL = 21
HIGHEST = 22

_VALUES = {str(n): n for n in range(2, 11)} | {"jack": 10, "queen": 10, "king": 10, "ace": 11}
_DECK = (*list(_VALUES) * 4, "joker", "joker")
_FACES = ("jack", "queen", "king")


def for_d20(dice: Dice) -> Roll:
    return hand(dice, 2)


def hand(dice: Dice, count: int) -> Roll:
    return _draw(dice, count, (), _worth)


def for_effort(dice: Dice, kind: Figure) -> Roll:
    """Our ruling: half a card rounds up, and a joker is drawn again."""
    redrawn = ("joker", *(_FACES if kind == WEAPON else ()))
    roll = _draw(dice, 2 if kind == ULTIMATE else 1, redrawn, _sum)
    if kind == BASIC:
        return replace(roll, total=(roll.total + 1) // 2, working=f"half of {roll.working}")
    return roll


def every_d20() -> list[int]:
    """What each equally likely pair of cards comes to."""
    return [_worth(list(pair)) for pair in permutations(_DECK, 2)]


def _draw(
    dice: Dice, count: int, redrawn: tuple[str, ...], worth: Callable[[list[str]], int]
) -> Roll:
    deck, places, kept = list(_DECK), [], list[str]()
    while len(kept) < count:
        places.append(dice.face(len(deck)))
        card = deck.pop(places[-1] - 1)
        kept += [] if card in redrawn else [card]
    sides = tuple(range(len(_DECK), len(deck), -1))
    return Roll("cards", tuple(places), worth(kept), f"cards [{', '.join(kept)}]", sides)


def _worth(cards: list[str]) -> int:
    return JOKER if "joker" in cards else _sum(cards)


def _sum(cards: list[str]) -> int:
    return sum(_VALUES[card] for card in cards)
