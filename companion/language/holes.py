"""Terminals that take free words: a new name, a label, a note, dice notation."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from companion.language.words import Word

Hole = Callable[[str, Sequence[Word], int], Iterator[tuple[int, str]]]
"""Given the text, its words and a start, yields each possible end with the value."""

_LONGEST_NAME = 6
_LONGEST_LABEL = 10
# These join the parts of a command, so a slip in a later part cannot end up inside a name.
_LINKS = frozenset({"with", "called", "named", "to", "for", "from", "is", "hero", "obstacle"})
_NOTATION_WORD = re.compile(r"[\W\d]+|plus|minus|times|percent|(k[hl]?|d[hl]?|ro?|min|max|x)+")
_DIE = re.compile(r"d (\d|percent)")


def _name(text: str, words: Sequence[Word], start: int) -> Iterator[tuple[int, str]]:
    if not text[words[start].start].isalpha():
        return
    for index in range(start, min(start + _LONGEST_NAME, len(words))):
        word = words[index]
        lone_number = word.text.isdecimal() and text[word.start - 1] == " "
        if word.text in _LINKS or lone_number:
            return
        yield index + 1, text[words[start].start : word.end]


def _label(text: str, words: Sequence[Word], start: int) -> Iterator[tuple[int, str]]:
    for index in range(start, min(start + _LONGEST_LABEL, len(words))):
        yield index + 1, text[words[start].start : words[index].end]


def _rest(text: str, words: Sequence[Word], start: int) -> Iterator[tuple[int, str]]:
    yield len(words), text[words[start - 1].end if start else 0 :].lstrip(":,").strip()


def _notation(text: str, words: Sequence[Word], start: int) -> Iterator[tuple[int, str]]:
    """The whole run of dice-like words. The dice parser then takes all of it or none."""
    end = start
    while end < len(words) and _NOTATION_WORD.fullmatch(words[end].text):
        end += 1
    notation = " ".join(word.text for word in words[start:end])
    if _DIE.search(notation):
        yield end, notation


HOLES: Mapping[str, Hole] = {
    "FREE_NAME": _name,
    "FREE_LABEL": _label,
    "FREE_TEXT": _rest,
    "DICE_NOTATION": _notation,
}
