"""How alike two spellings sound."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from companion.language.numbers import number_words

# Consonants that a noisy room confuses become one letter. Vowels say too little to count.
_SOUNDS = (
    ("ght", "t"),
    ("ng", "n"),
    ("x", "ks"),
    ("ph|[fv]", "f"),
    ("[cst]h|c(?=[eiy])|[szj]", "s"),
    ("[cgkq]", "k"),
    ("[dt]", "t"),
    ("[bp]", "p"),
    ("[mn]", "n"),
    ("[aeiouhwy]", ""),
    (r"(.)\1+", r"\1"),
)
# Whisper writes "G6" or "V20" for dice.
_RHYME_WITH_D = frozenset("bcegptvz")


def likeness(one: str, other: str) -> float:
    """The share of their letters that two runs of `consonants` have in common."""
    return SequenceMatcher(None, one, other).ratio()


@lru_cache(maxsize=8192)
def consonants(plain_words: Sequence[str]) -> str:
    """The bare bones of how some words are said, numbers too."""
    letters = "".join(filter(str.isalpha, "".join(map(_as_said, plain_words))))
    for spelling, sound in _SOUNDS:
        letters = re.sub(spelling, sound, letters)
    return letters


def _as_said(word: str) -> str:
    if word.isdecimal():
        return "".join(number_words(int(word))[:1])
    return "dee" if word in _RHYME_WITH_D else word
