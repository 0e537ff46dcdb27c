"""What a GM types to an FTS5 query. None of it is ever taken as that language's syntax."""

import re
from dataclasses import dataclass

from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.common.wording import singular
from companion.language.words import clean

_NOTHING = '""'
_ARTICLES = ("a", "an", "the")
_POSSESSIVE = re.compile(r"['’]s\b", re.IGNORECASE)
_TERM = re.compile(r'["“]([^"“”]*)["”]|(\S+)')
_WORD = re.compile(r"[^\W_]+")
# Any shorter, and a word would begin too many others.
_SHORTEST_PREFIX = 3


@dataclass(frozen=True)
class Scope:
    session: int | None = None
    public: bool = False
    """Only in the words that the players may hear."""
    most: int = -1
    """Negative for no limit, as in SQL."""


def expression(typed: str) -> str:
    """Every term has to be there. One in quotes has to be there exactly."""
    if len(typed) > limits.SEARCH_CHARACTERS:
        raise Refusal(
            Reason.OUT_OF_RANGE, f"A search can be {limits.SEARCH_CHARACTERS} characters at most."
        )
    found = _TERM.findall(clean(typed))
    found = [each for each in found if each[1].lower() not in _ARTICLES] or found
    terms = (_phrase(quoted) if quoted else _loosely(plain) for quoted, plain in found)
    return " AND ".join(term for term in terms if term != _NOTHING) or _NOTHING


def _loosely(term: str) -> str:
    """So "Krodar's" finds Krodar, "goblins" a goblin, and "ferry" the ferryman."""
    bare = " ".join(_WORD.findall(_POSSESSIVE.sub("", term)))
    if len(bare) < _SHORTEST_PREFIX or bare[-1].isdigit():
        return _phrase(bare)
    return f"({_phrase(bare)}* OR {_phrase(singular(bare))})"


def _phrase(text: str) -> str:
    return f'"{" ".join(_WORD.findall(text))}"'
