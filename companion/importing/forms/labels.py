"""Numbers that share their cell with a label, as in "1-3 (bad)"."""

import re
from collections.abc import Sequence
from itertools import pairwise

from companion.common.wording import joined
from companion.importing.forms.cells import Cells, dice_columns, is_header
from companion.importing.forms.columns import AS_A_DATE
from companion.importing.spans import span_in
from companion.tables.secrets import is_secret_heading

_NUMBERS = r"(?P<numbers>[-+−<>≤≥=]*\d[-+−–—\d ]{0,20}?(?:to -?\d+|(?:or|and) [a-z]+)?)"
_LABEL = r"(?P<label>[^\W\d][^()\[\]]{0,60}?)"
_FORMS = [
    re.compile(form)
    for form in (
        rf"{_NUMBERS} ?[(\[]{_LABEL}[)\]]",
        rf"{_LABEL} ?[(\[]{_NUMBERS}[)\]]",
        rf"{_NUMBERS}(?:: ?| [-–—] | ){_LABEL}",
        rf"{_LABEL}:? {_NUMBERS}",
    )
]


def moved_to_entries(rows: Sequence[Cells]) -> list[Cells]:
    """Leaves only numbers in the column of numbers. Each label goes after the cell beside it."""
    header = next((row for row in rows[:5] if row.is_wide and is_header(row)), None)
    headed = dice_columns(header) if header else []
    first_heading = next((row.at(0) for row in rows if row.is_wide), "")
    moved = list(rows)
    if not headed and is_secret_heading(first_heading):
        return moved
    for column in headed or [0]:
        parts = [_parted(row.at(column)) if row.is_wide else ("", "") for row in moved]
        spans = [span for numbers, _ in parts if (span := span_in(numbers))]
        steps = sum(a.leads_to(b) or b.leads_to(a) for a, b in pairwise(spans))
        # With no die over them, "1 goblin" and "2 wolves" are entries.
        has_ranges = any(span.first != span.last or span.or_more for span in spans)
        if (headed or has_ranges) and 2 * steps >= len(spans) > 1:
            moved = [_moved(row, column, *part) for row, part in zip(moved, parts, strict=True)]
    return moved


def _parted(cell: str) -> tuple[str, str]:
    """Returns the cell's numbers and its label."""
    if not (span_in(cell) or AS_A_DATE.fullmatch(cell)):
        for form in _FORMS:
            if (match := form.fullmatch(cell)) and span_in(match["numbers"]):
                return match["numbers"], match["label"]
    return cell, ""


def _moved(row: Cells, column: int, numbers: str, label: str) -> Cells:
    if not label or is_header(row._replace(cells=[row.at(column)])):
        return row
    cells = list(row.cells)
    beside = column + 1 if column + 1 < len(cells) else column - 1
    cells[column], cells[beside] = numbers, joined(cells[beside], f"({label})")
    return row._replace(cells=cells)
