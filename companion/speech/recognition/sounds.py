"""How alike two spellings sound."""

import re
from difflib import SequenceMatcher
from functools import lru_cache

# Consonants that a noisy room confuses become one letter. Vowels say too little to count.
_SOUNDS = (
    ("ph|[fv]", "f"),
    ("[cst]h|c(?=[eiy])|[sxzj]", "s"),
    ("[cgkq]", "k"),
    ("[dt]", "t"),
    ("[bp]", "p"),
    ("[mn]", "n"),
    ("[aeiouhwy]", ""),
    (r"(.)\1+", r"\1"),
)


@lru_cache(maxsize=8192)
def likeness(one: str, other: str) -> float:
    """The share of consonants that two plain words have in common."""
    return SequenceMatcher(None, _consonants(one), _consonants(other)).ratio()


@lru_cache(maxsize=8192)
def _consonants(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = re.sub(letters, sound, word)
    return word
