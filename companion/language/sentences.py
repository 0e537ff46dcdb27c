"""Longer speech: its sentences, and the slips that are mended part-way through one."""

import re
from collections.abc import Iterator

from companion.language.words import split

_TITLES = r"(?<!\b[DM]r)(?<!\bMrs)(?<!\b[SM]t)(?<!\bvs)"
# Not after dice, where "d6!" explodes, and not at a trailing-off "...".
_END = re.compile(rf"{_TITLES}(?<!\.)(?:[.?;]|(?<!\d)!)[!?\"'”’]*(?=\s)", re.IGNORECASE)
# "No" and "wait" need their commas: "there is no strength check" mends nothing.
_REPAIR = re.compile(
    r"[\s,.–-]+"
    r"(?:(?:sorry|oops|i meant?|make that|no wait|(?:no|wait|actually|rather),)[\s,.–-]+)+",
    re.IGNORECASE,
)
_RETRACTION = re.compile(
    r"\W*(?:(?:no|oh|sorry|i'm|i’m|just|only|actually|wait)\W+)*"
    r"(?:no|wait|weight|kidding|joking|not really|never ?mind|scratch that|hang on|hold on)\W*$",
    re.IGNORECASE,
)
_SUPPOSITION = re.compile(
    r"\W*(?:(?:only|but)\W+)?(?:if|unless|imagine|suppose|don['’]t)\b[^,]{0,30}$", re.IGNORECASE
)
_HEDGE = re.compile(r"\b(if|not|don't|should|would|could|when|maybe|never|said)\b", re.IGNORECASE)
# "Can I get a strength check" and "can everyone roll" are orders, however polite.
_YES_OR_NO = re.compile(
    r"\W*(?:(?:is|are|was|does|did|has)\b|(?:can|should) (?!(?:i|we|you|u|every\w+)\b))",
    re.IGNORECASE,
)
_LONGEST_SLIP = 8


def sentences(text: str) -> list[str]:
    starts = [0, *(match.end() for match in _END.finditer(text))]
    parts = (text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
    return [part.strip() for part in parts if part.strip()]


def ends_sentence(text: str, offset: int) -> bool:
    return _END.match(text, offset) is not None


def undone_by(before: str, after: str) -> bool:
    """Whether its neighbours make a sentence idle: "If he falls.", "Just kidding."."""
    return any((_SUPPOSITION.match(before), _SUPPOSITION.match(after), _RETRACTION.match(after)))


def hedges(text: str) -> bool:
    return _HEDGE.search(text) is not None


def asks_whether(text: str) -> bool:
    return _YES_OR_NO.match(text) is not None


def spliced(text: str) -> Iterator[tuple[str, str]]:
    """Ways to mend "goblin 2, sorry, goblin 3 takes 5", each dropping one more word before "sorry".

    Yields the false start with each mended phrase.
    """
    if repair := _REPAIR.search(text):
        before, after = text[: repair.start()], text[repair.end() :]
        # With nothing after it, "no wait" takes the phrase back.
        for word in reversed(split(before)[-_LONGEST_SLIP:] if split(after) else []):
            yield before, before[: word.start] + after
