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


@dataclass(frozen=True)
class _Term:
    words: str
    is_quoted: bool

    @property
    def expression(self) -> str:
        """Unless quoted, "goblins" finds a goblin, and "ferry" the ferryman."""
        if self.is_quoted or len(self.words) < _SHORTEST_PREFIX or self.words[-1].isdigit():
            return _phrase(self.words)
        return f"({_phrase(self.words)}* OR {_phrase(singular(self.words))})"


def expression(typed: str) -> str:
    """Every term has to be there. One in quotes has to be there exactly."""
    return " AND ".join(term.expression for term in _terms(typed)) or _NOTHING


def expression_with_speaker(typed: str) -> str:
    """Every term has to be in the column `text`, or else be a whole word of `speaker`."""
    clauses, previous = [], ""
    for term in _terms(typed):
        # A number is part of a name only after the rest of it, so "room 2" is not Player 2's.
        name = f"{previous} {term.words}" if term.words.isdigit() else term.words
        clause = f"text: {term.expression}"
        if not name.strip().isdigit():
            clause += f" OR speaker: {_phrase(name)}"
        clauses.append(f"({clause})")
        previous = term.words
    return " AND ".join(clauses) or _NOTHING


def _terms(typed: str) -> list[_Term]:
    if len(typed) > limits.SEARCH_CHARACTERS:
        raise Refusal(
            Reason.OUT_OF_RANGE, f"A search can be {limits.SEARCH_CHARACTERS} characters at most."
        )
    found = _TERM.findall(clean(typed))
    found = [each for each in found if each[1].lower() not in _ARTICLES] or found
    terms = (
        _Term(_words_only(quoted or _POSSESSIVE.sub("", plain)), is_quoted=bool(quoted))
        for quoted, plain in found
    )
    return [term for term in terms if term.words]


def _words_only(text: str) -> str:
    return " ".join(_WORD.findall(text))


def _phrase(text: str) -> str:
    return f'"{_words_only(text)}"'
