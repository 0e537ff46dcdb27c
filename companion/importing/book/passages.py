"""Pages cut into passages that are short enough to read at the table."""

import re
from collections.abc import Iterable, Iterator

from companion.importing.book.pages import Page
from companion.importing.listing import tidy
from companion.storage.library.books import Passage

_CAPITALS = r"[A-Z][A-Z’'&-]+(?:,? [A-Z’'&-]+)*"
_HEADING = re.compile(rf"(?:\d+[:.] )?(?:{_CAPITALS}(?=:| [A-Z“][a-z ])|[A-Z][\w’' ]{{2,30}}(?=:))")
_BEFORE_A_HEADING = re.compile(rf"(?<=[a-z.!?)”]) (?={_CAPITALS}(?::| [A-Z“][a-z ]))| (?=• |\d+: )")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?]) (?=[A-Z“\d])")
_BROKEN_WORD = re.compile(r"(?<=[a-z])-\s+(?=[a-z])")
_SHORTEST, _LONGEST = 60, 420


def passages(pages: Iterable[Page]) -> Iterator[Passage]:
    for page in pages:
        paragraphs = (tidy(_BROKEN_WORD.sub("", each)) for each in re.split(r"\n\s*\n", page.text))
        parts = (part for each in paragraphs for part in _BEFORE_A_HEADING.split(each) if part)
        for text in _of_a_good_length(parts):
            heading = _HEADING.match(text)
            yield Passage(heading[0] if heading else "", text, page.first, page.last)


def _of_a_good_length(parts: Iterable[str]) -> Iterator[str]:
    text = ""
    for part in parts:
        for sentence in _BETWEEN_SENTENCES.split(part):
            for piece in re.findall(rf"\S.{{0,{_LONGEST}}}(?!\S)|\S+", sentence):
                if len(text) >= _SHORTEST and len(text) + len(piece) > _LONGEST:
                    yield text
                    text = ""
                text = f"{text} {piece}".strip()
        if len(text) >= _SHORTEST:
            yield text
            text = ""
    if text:
        yield text
