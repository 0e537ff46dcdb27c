"""Which tokens can fill which slots of a phrase."""

from collections.abc import Iterable

from companion.restating.lexicon import Lexicon
from companion.restating.tokens import Side, Token

FREE_WORDS = "words"
"""The kind of a slot that takes plain words, such as a new name."""
WEIGHTY = "weighty"
"""No phrase has this slot. The kinds of mention listed for it must never be left out."""
VICTIM = "victim"
"""A slot that, left empty, is for whoever was named last, and not for whoever is acting."""
AMOUNT, STAKES, STAT, TOTAL, DEALT = "amount", "stakes", "stat", "total", "dealt"
"""The slots by which one clause can go on from another."""


def is_for_people(slot: str, lexicon: Lexicon) -> bool:
    return any(kind in list(Side) for kind in lexicon.kinds_for(slot))


def side_of(slot: str, lexicon: Lexicon) -> Side | None:
    """The one side that can fill it, if only one can."""
    sides = {Side(kind) for kind in lexicon.kinds_for(slot) if kind in list(Side)}
    return sides.pop() if len(sides) == 1 else None


def fits(token: Token, slot: str, lexicon: Lexicon) -> bool:
    if is_for_people(slot, lexicon):
        side = side_of(slot, lexicon)
        return bool(token.people) and (side is None or token.side in (side, None))
    kinds = lexicon.kinds_for(slot)
    if FREE_WORDS in kinds:
        return not token.people and token.word.replace(" ", "").isalpha()
    return any(kind in token.mentions for kind in kinds)


def may_fill_a_slot(token: Token, slots: Iterable[str], lexicon: Lexicon) -> bool:
    return any(fits(token, slot, lexicon) for slot in slots)
