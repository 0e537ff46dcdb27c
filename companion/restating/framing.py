"""The parts of what was said that are nobody's call: quoted speech, memories and suppositions."""

import re
from collections.abc import Sequence

from companion.language.words import key
from companion.restating.lexicon import Lexicon
from companion.restating.tagging import spelled_out

_QUOTE = re.compile(r'["“”]')
# "Remember last week?" leads into the next breath. "Last week you reached the mill" is complete.
_LONGEST_LEAD_IN = 4


def unquoted(texts: Sequence[str]) -> list[str]:
    """Each text without what it quotes. A quotation may span several, or have begun earlier."""
    whole = " ".join(texts)
    first = _QUOTE.search(whole)
    inside = first is not None and _closes(whole, first.start())
    kept = []
    for text in texts:
        pieces = _QUOTE.split(text)
        kept.append(", ".join(pieces[int(inside) :: 2]).strip(", "))
        inside ^= len(pieces) % 2 == 0
    return kept


def first_framed(texts: Sequence[str], lexicon: Lexicon) -> int:
    """The place of the first text that opens a memory or a supposition, or their number."""
    framed = (n for n, text in enumerate(texts) if lexicon.frames.occurs_in(key(spelled_out(text))))
    return next(framed, len(texts))


def leads_in(sentence: str, lexicon: Lexicon) -> bool:
    """Whether the memory or supposition that it opens is still to be told."""
    words = key(spelled_out(sentence))
    is_open = len(words) <= _LONGEST_LEAD_IN or sentence.rstrip().endswith(("?", ",", ":"))
    return is_open and lexicon.frames.occurs_in(words)


def _closes(text: str, place: int) -> bool:
    return place > 0 and not text[place - 1].isspace() and not text[place + 1 : place + 2].isalpha()
