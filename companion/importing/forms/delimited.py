"""CSV, TSV and their kin."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from companion.common.escaping import from_a_spreadsheet
from companion.importing.forms import grid, pasted, unnumbered
from companion.importing.forms.cells import Cells, is_header
from companion.importing.listing import Listing, Unclear, line, tidy
from companion.importing.spans import span_in

_SEPARATORS = "\t;,|"
_STATED = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
# Not a header "#", a row "#1", or a spreadsheet's "#REF!".
_COMMENT = re.compile(r"(#(?!\d| ?[,;|\t]|N/A|[A-Z/0]+[!?])|//).*")
_SAMPLE = 200


def separator_of(lines: Sequence[str], sure: bool) -> str | None:
    """Finds the one that sets most numbers apart. Unless we are `sure`, most lines need it."""
    if stated := _STATED.fullmatch(lines[0]):
        return stated[1]
    sample = list(islice((t for t in lines if t.strip() and not _COMMENT.match(t)), _SAMPLE))

    def rows(separator: str) -> list[list[str]]:
        lone = (csv.reader([text], delimiter=separator, skipinitialspace=True) for text in sample)
        return [cells for cells in map(next, lone) if len(cells) > 1]

    def merits(separator: str) -> tuple[int, int, int]:
        split = rows(separator)
        leading = sum(bool(span_in(cells[0])) for cells in split)
        return leading, len(split), sum(any(map(span_in, cells)) for cells in split)

    best = max(_SEPARATORS, key=merits)
    numbered, alike = merits(best)[2], max(Counter(map(len, rows(best))).values(), default=0)
    if sure:
        return best if 2 * alike > len(sample) or 3 * numbered > len(sample) else None
    return best if numbered and numbered >= max(0.8 * len(sample) - 2, len(sample) / 2) else None


def listings(lines: Sequence[str], separator: str) -> list[Listing | Unclear]:
    records = list(_records(lines, separator))
    rows = [
        Cells(row.number, [_plain(cell) for cell in row.cells])
        for row in _with_commas_in_entries(records, separator)
    ]
    return list(grid.listings(rows))


def one_column(lines: Sequence[str]) -> list[Listing | Unclear]:
    """Reads each row as an entry, which may begin with its number."""
    rows = [Cells(row.number, [_plain(", ".join(row.filled))]) for row in _records(lines, ",")]
    texts = {row.number: row.cells[0] for row in rows}
    in_place = [texts.get(number, "") for number in range(1, len(lines) + 1)]
    if unnumbered.are_stacked(pasted.lines_of(in_place)) and not any(map(is_header, rows)):
        return pasted.listings(in_place)
    return pasted.listings(in_place, only_numbered=True) or list(grid.listings(rows))


def _plain(cell: str) -> str:
    return from_a_spreadsheet(tidy(cell))


def _records(lines: Sequence[str], separator: str) -> Iterator[Cells]:
    start = 0
    while start < len(lines):
        text, length = lines[start], 1
        rest = (f"{lines[n].rstrip(' ')}\n" for n in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        if _COMMENT.match(text) or _STATED.fullmatch(text):
            cells = []
        else:
            try:
                cells, length = next(reader), reader.line_num
            except csv.Error:
                if text.count('"') % 2:
                    raise Unclear("A quotation mark is never closed.", line(start + 1)) from None
                cells = _with_quotes_as_text(text, separator)
        yield Cells(start + 1, cells)
        start += length


def _with_quotes_as_text(text: str, separator: str) -> list[str]:
    """Splits a line that was typed: 4,"Lucky" coin."""
    cells = re.split(rf'{re.escape(separator)}(?=(?:[^"]*"[^"]*")*[^"]*$)', text)
    return [re.sub(r'^\s*"([^"]*)"\s*$', r"\1", cell) for cell in cells]


def _with_commas_in_entries(rows: Sequence[Cells], separator: str) -> Iterator[Cells]:
    """Rejoins an entry that was typed with no quotes around it: 1,Rope, frayed."""
    header: Cells | None = None
    ends = {max(n for n, cell in enumerate(row.cells) if cell) for row in rows if row.is_wide}
    ragged = len(ends) > 1
    for row in rows:
        if row.is_wide and is_header(row):
            header = row
        width = len(header.cells) if header else 2 if ragged else len(row.cells)
        if not any(row.cells[width:]) or separator == "\t":
            yield row
        elif width == 2 and span_in(row.cells[0]):
            yield row._replace(
                cells=[row.cells[0], f"{separator} ".join(filter(None, row.cells[1:]))]
            )
        elif header:
            cause = f'This row has more cells than the header. Quote text that has a "{separator}".'
            raise Unclear(cause, line(row.number))
        else:
            yield row
