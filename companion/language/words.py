"""Text to the plain words that the grammar is written in.

Case, accents and sentence punctuation go, and number words become digits. Every other
symbol stays as a word, so that nothing that could alter a roll is lost without a refusal.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from companion.language.numbers import LONGEST_NUMBER, opening_number

UNCLEAR = "[unclear]"
"""Stands for speech that made no phrase. The words themselves are never written out."""

CONTRACTIONS = {
    "dont": "don't",
    "thatll": "that'll",
    "youll": "you'll",
    "youre": "you're",
    "i": "I",
    "im": "I'm",
    "id": "I'd",
}
"""How the grammar's words are written, where splitting has lost something."""

_PIECE = re.compile(
    r"""(?:(?<![\w.])\.)?\d+(?:[.,:]\d+)*     # 12, and 1.5 whole, so that it is never 1 and 5
      | (?<=\w)['’]s\b
      | [^\W\d_]+(?:['’](?!s\b)[^\W\d_]+)*    # O'Neil
      | [-=]>
      | \S""",
    re.IGNORECASE | re.VERBOSE,
)
_THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+")
_ENDS_IN_DICE = re.compile(r"(d[\d%]\S*|\))\s*$", re.IGNORECASE)
_HYPHEN = re.compile(r"(?<=\w)-(?!d[\d%])(?=[^\W\d_])", re.IGNORECASE)
_PAUSE = re.compile(r"[,;.!?]")
_PUNCTUATION = frozenset(".,;:?!…\"'‘’“”")
_SYMBOLS = {
    "+": "plus",
    "-": "minus",
    "–": "minus",
    "−": "minus",
    "%": "percent",
    "×": "x",
    "#": "number",
}
_SYMBOLS |= dict.fromkeys(("->", "=>"), "→")


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int


def clean(text: str) -> str:
    """One line of printable text: control codes would otherwise reach the terminal."""
    if text.isprintable():
        return unicodedata.normalize("NFC", text).strip()
    spaced = "".join(" " if character.isspace() else character for character in text)
    kept = (c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs") and c not in "\ufeff")
    return unicodedata.normalize("NFC", "".join(kept)).strip()


def split(text: str) -> list[Word]:
    return list(_merge_numbers(list(_pieces(text)), text))


@lru_cache(maxsize=8192)
def key(text: str) -> tuple[str, ...]:
    """What two spellings of one name have in common."""
    return tuple(word.text for word in split(text))


def _pieces(text: str) -> Iterator[Word]:
    for match in _PIECE.finditer(text):
        piece, (start, end) = match[0], match.span()
        explodes = piece == "!" and _ENDS_IN_DICE.search(text[max(0, start - 40) : start])
        if (piece in _PUNCTUATION and not explodes) or _HYPHEN.match(text, start):
            continue
        yield Word(_plain(piece), start, end)


def _plain(piece: str) -> str:
    if _THOUSANDS.fullmatch(piece):
        return piece.replace(",", "")
    if piece[0] in "'’":
        return "'s"
    letters = unicodedata.normalize("NFD", piece.casefold())
    bare = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    return _SYMBOLS.get(piece, bare or piece)


def _merge_numbers(words: list[Word], text: str) -> Iterator[Word]:
    plain = [word.text for word in words]
    index = 0
    while index < len(words):
        number = opening_number(plain[index : index + LONGEST_NUMBER])
        if number:
            # "Twenty, one" is two numbers.
            number = opening_number(plain[index : _next_pause(words, text, index)])
        if number:
            last = words[index + number.length - 1]
            yield Word(str(number.value), words[index].start, last.end)
            index += number.length
        else:
            yield words[index]
            index += 1


def _next_pause(words: list[Word], text: str, start: int) -> int:
    stop = min(start + LONGEST_NUMBER, len(words))
    for index in range(start + 1, stop):
        if _PAUSE.search(text, words[index - 1].end, words[index].start):
            return index
    return stop
