"""The numbered lists in a book's text, each entry cut where it ends."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from companion.importing.book.pages import Page

PARAGRAPH, PAGE = "\n\n", "\f"

_MARK = re.compile(r"(?<!\S)0?([1-9]\d{0,2})([:.])(?!\d+[^dD\d])")
_VERSE = re.compile(r"(?<!\S)([1-9]):([1-9])(?!\S)")
_FARTHEST = 1500
_FULL_ENOUGH = 0.7


Numbered: TypeAlias = Sequence[str]
"""Entries 1 and on, as they stand between their numbers. The last runs on past its end."""


def numbered_lists(pages: Sequence[Page]) -> Iterator[Numbered]:
    text = PAGE.join(re.sub(r"\s*\n\s*\n\s*", PARAGRAPH, page.text.strip()) for page in pages)
    marks = list(_MARK.finditer(text))
    for place, first in enumerate(marks):
        if first[1] != "1":
            continue
        run, inner = [first], 0
        for mark in marks[place + 1 : place + 300]:
            if mark.start() - run[-1].end() > _FARTHEST:
                break
            if mark[2] == first[2] and int(mark[1]) == len(run) + 1 != inner + 1:
                run, inner = [*run, mark], 0
            elif mark[2] == first[2] and int(mark[1]) == inner + 1:  # A list within, or the next.
                inner += 1
        ends = [*(mark.start() for mark in run[1:]), run[-1].end() + _FARTHEST]
        if len(run) > 1:
            entries = [text[mark.end() : end] for mark, end in zip(run, ends, strict=True)]
            entries[-1] = _ended(entries[-1], text[first.start() : run[-1].end()].splitlines())
            yield entries


def verses(pages: Sequence[Page]) -> dict[int, str]:
    """Returns the entries that are numbered as "3:1" is, by the roll of a d66 that gives each."""
    found: dict[int, str] = {}
    for page in pages:
        marks = list(_VERSE.finditer(page.text))
        ends = [*(mark.start() for mark in marks), len(page.text)][1:]
        for mark, end in zip(marks, ends, strict=True):
            found.setdefault(int(mark[1] + mark[2]), page.text[mark.end() : end].strip())
    return found


def _ended(last: str, lines_before: Sequence[str]) -> str:
    """A PDF has no blank lines. A paragraph there ends with a line that falls short."""
    full, lines = max(map(len, lines_before)), last.split("\n")
    lengths = [len(lines_before[-1] + lines[0]), *map(len, lines[1:])]
    for count, (line, following) in enumerate(pairwise(lines), start=1):
        starts_afresh = following[:1].isupper() or following[:1].isdigit()
        short = lengths[count - 1] < full * (_FULL_ENOUGH if starts_afresh else _FULL_ENOUGH / 2)
        if line.strip() and (short or (line.endswith(".") and not following[:1].isupper())):
            return "\n".join([*lines[:count], "", *lines[count:]])
    return last


def marks_in(entry: str) -> list[int]:
    return [int(mark[1]) for mark in _MARK.finditer(entry) if entry[mark.end() :].strip()]
