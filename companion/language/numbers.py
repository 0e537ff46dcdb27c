"""Whole numbers as words."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from companion.common.wording import plural

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NAMES = dict(enumerate(_SMALL.split())) | dict(zip(range(20, 100, 10), _TENS.split(), strict=True))
PLURAL_NUMBERS = {plural(name): number for number, name in _NAMES.items()}
"""The faces of dice, as in "count the sixes"."""


def number_words(number: int) -> list[str]:
    """The ways that a number below a thousand is said."""
    if number in _NAMES:
        return [_NAMES[number]]
    if number < 100:
        return [f"{_NAMES[number - number % 10]} {_NAMES[number % 10]}"]
    if number >= 1000:
        return []
    hundreds, rest = divmod(number, 100)
    heads = [f"{_NAMES[hundreds]} hundred", *(["a hundred", "hundred"] if hundreds == 1 else [])]
    if rest == 0:
        return heads
    [tail] = number_words(rest)
    return [f"{head} {link}{tail}" for head in heads for link in ("", "and ")]


class Number(NamedTuple):
    value: Fraction
    length: int
    """How many words it took."""


LONGEST_NUMBER = 20
_BELOW_100 = {tuple(number_words(number)[0].split()): number for number in range(100)}
_MULTIPLIERS = {
    ("a",): Fraction(1),
    ("half", "a"): Fraction(1, 2),
    ("a", "half"): Fraction(1, 2),
    ("a", "couple"): Fraction(2),
    ("a", "couple", "of"): Fraction(2),
}
_SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 1000,
    "million": 1_000_000,
    "billion": 1_000_000_000,
}
# These mean a thousand only straight after a number.
_SLANG_SCALES = {"k": 1000, "grand": 1000}
_NUMERAL = re.compile(r"\d{1,12}(\.\d{1,6})?")


def opening_number(words: Sequence[str]) -> Number | None:
    """The number that the words begin with: "twenty one", "a dozen", "2.5 k", "fifteen hundred"."""
    number = _below(words, ceiling=max(_SCALES.values()) + 1)
    return number if number and number.value.denominator == 1 else None


def _below(words: Sequence[str], ceiling: int) -> Number | None:
    """A number whose scale words are all less than `ceiling`."""
    number = _multiplier(words)
    if number is None:
        return None
    value, length = number
    last_scale = 1
    while last_scale < (scale := _scale(words, length)) < ceiling:
        value, length, last_scale = value * scale, length + 1, scale
        if rest := _remainder(words[length:], scale):
            value, length = value + rest.value, length + rest.length
    return Number(value, length) if length else None


def _multiplier(words: Sequence[str]) -> Number | None:
    """What a scale word would multiply. A bare "hundred" has one of no words."""
    for length in range(min(len(words), 3), 0, -1):
        opening = tuple(words[:length])
        if opening in _BELOW_100:
            return Number(Fraction(_BELOW_100[opening]), length)
        if opening in _MULTIPLIERS and length < len(words) and words[length] in _SCALES:
            return Number(_MULTIPLIERS[opening], length)
    if words and _NUMERAL.fullmatch(words[0]) and _scale(words, 1):
        return Number(Fraction(words[0]), 1)
    return Number(Fraction(1), 0) if words and words[0] in _SCALES else None


def _scale(words: Sequence[str], index: int) -> int:
    word, following = [*words[index : index + 2], "", ""][:2]
    # Neither "4d6k3" nor "17 grand total" is in the thousands.
    if word in _SLANG_SCALES and not following.isdecimal() and following != "total":
        return _SLANG_SCALES[word]
    return _SCALES.get(word, 0)


def _remainder(words: Sequence[str], scale: int) -> Number | None:
    """The "and fifty" of "two hundred and fifty"."""
    link = 1 if words and words[0] == "and" else 0
    rest = _below(words[link:], ceiling=scale) if scale >= _SCALES["hundred"] else None
    if rest is None or not 0 < rest.value < scale:
        return None
    return Number(rest.value, rest.length + link)
