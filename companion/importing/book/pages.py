"""A book's text as its pages, numbered as they are in print."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

_AT_A_LINES_END = re.compile(r"(?<!\S)[1-9]\d{0,2}(?=[ \t]*$)", re.MULTILINE)
_AT_AN_EDGE = re.compile(r"^\s*([1-9]\d{0,2})(?!\S)|(?<!\S)([1-9]\d{0,2})\s*$")
_EDGE_LINES = 2
_MOST_SKIPPED = 15
_SHORTEST_PAGE = 120


class Page(NamedTuple):
    first: int
    last: int
    """These differ where a number was lost, so that several pages have run together."""
    text: str


class _Number(NamedTuple):
    value: int
    start: int
    end: int
    weight: float


_Run = tuple[float, tuple[_Number, ...]]
"""A score, and the numbers that earn it."""


def paged(text: str) -> list[Page]:
    """Splits it by the numbers at a PDF's edges, by those left in its text, or else by count."""
    sheets = text.split("\f")
    if len(sheets) > 1 and (pages := _by_their_edges(sheets)):
        return pages
    pages = _by_numbers_within(text.replace("\f", ""))
    if len(sheets) > 1 and 8 * max(len(page.text) for page in pages) > len(text):
        return [Page(n, n, sheet) for n, sheet in enumerate(sheets, start=1)]
    return pages


def _by_numbers_within(text: str) -> list[Page]:
    candidates = (
        _Number(int(m[0]), *m.span(), 1 if text[m.start() - 1 : m.start()] in "\n" else 0.6)
        for m in _AT_A_LINES_END.finditer(text)
    )
    numbers = [_Number(0, 0, 0, 0), *_ascending(candidates)]
    pages = [Page(a.value + 1, b.value, text[a.end : b.start]) for a, b in pairwise(numbers)]
    return [*pages, Page(numbers[-1].value + 1, numbers[-1].value + 1, text[numbers[-1].end :])]


def _by_their_edges(sheets: Sequence[str]) -> list[Page]:
    text, starts = "\f".join(sheets), [0]
    for sheet in sheets:
        starts.append(starts[-1] + len(sheet) + 1)
    numbers = _ascending(n for s, at in zip(sheets, starts, strict=False) for n in _at_edges(s, at))
    if 2 * len(numbers) < len(sheets):
        return []

    pages: list[Page] = []
    unnumbered: list[str] = []
    last = 0
    for start, end in pairwise(starts):
        own = [number for number in numbers if start <= number.start < end]
        cuts = [start, *(edge for number in own for edge in (number.start, number.end)), end - 1]
        unnumbered.append("".join(text[a:b] for a, b in zip(cuts[::2], cuts[1::2], strict=True)))
        if own or end == starts[-1]:
            value = own[-1].value if own else last + len(unnumbered)
            pages += _shared_out(unnumbered, last, value)
            unnumbered, last = [], value
    return pages


def _at_edges(sheet: str, offset: int) -> Iterator[_Number]:
    lines = [match for match in re.finditer(r"[^\n]+", sheet) if match[0].strip()]
    for line in dict.fromkeys([*lines[:_EDGE_LINES], *lines[-_EDGE_LINES:]]):
        for match in _AT_AN_EDGE.finditer(line[0]):
            start, end = match.span(match.lastindex or 0)
            at, weight = offset + line.start(), 1 if line[0].strip().isdecimal() else 0.6
            yield _Number(int(line[0][start:end]), at + start, at + end, weight)


def _shared_out(sheets: Sequence[str], before: int, last: int) -> list[Page]:
    """Numbers the sheets up to a numbered one, singly if they match the missing numbers."""
    if len(sheets) == last - before or not before:
        numbers = (max(n, 1) for n in range(last - len(sheets) + 1, last + 1))
        return [Page(n, n, sheet) for n, sheet in zip(numbers, sheets, strict=True)]
    return [Page(before + 1, last, "\n".join(sheets))]


def _ascending(candidates: Iterable[_Number]) -> list[_Number]:
    """Finds the best run that counts up. A table's numbers do too, with little between them."""
    best: dict[int, _Run] = {0: (0, ())}
    for number in candidates:
        options: list[_Run] = [(0.0, (number,))]
        for value in range(max(number.value - _MOST_SKIPPED, 0), number.value):
            if value in best:
                score, run = best[value]
                room = number.start - (run[-1].end if run else 0)
                gain = number.weight * min(max(room / _SHORTEST_PAGE, 0.2), 1)
                options.append((score + gain - 0.02 * (number.value - value), (*run, number)))
        chosen = max(options, key=lambda option: option[0])
        if chosen[0] >= best.get(number.value, (-1, ()))[0]:
            best[number.value] = chosen
    return list(max(best.values(), key=lambda option: option[0])[1])
