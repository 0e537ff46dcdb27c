"""A grid in which one die picks the row, and another the column."""

from collections.abc import Sequence
from itertools import pairwise

from companion.importing.forms.cells import Cells, is_header
from companion.importing.listing import Listing, Row, line
from companion.importing.spans import Span, dice_in, span_in
from companion.tables.secrets import is_secret_heading

_SIDES = (4, 6, 8)
_ONE_TO_SIX = [Span(face, face) for face in range(1, 7)]


def listing_of(rows: Sequence[Cells], headed: bool) -> Listing | None:
    """Reads the rows as such a grid under any titles, if that is what they are."""
    top = next((n for n, row in enumerate(rows) if row.is_wide), len(rows))
    titles, body = [row.filled[0] for row in reversed(rows[:top])], list(rows[top:])
    if not body:
        return None
    corner = body[0].at(0)
    across = _faces(body[0].cells[1:]) if not span_in(corner) else _faces(body[0].cells)
    down = _faces([row.at(0) for row in body[bool(across) :]])
    if across and down and not span_in(corner):
        body = [row._replace(cells=row.cells[1:]) for row in body[1:]]
    elif across and not down:
        down, body = _ONE_TO_SIX, body[1:]
    elif not (down or headed or is_header(body[0])) and _are_all_words(body):
        across = down = _ONE_TO_SIX
    else:
        return None

    tens, ones = down[-1].last, across[-1].last
    has_two_dice = tens == ones or dice_in(corner) == [f"d{tens}", f"d{ones}"]
    fits = len(body) == len(down) and all(len(row.filled) <= len(across) for row in body)
    if not (fits and has_two_dice and tens in _SIDES and ones in _SIDES):
        return None
    entries = [
        Row(line(row.number), row.at(column), span=Span(10 * ten + one.first, 10 * ten + one.last))
        for row, span in zip(body, down, strict=True)
        for ten in range(span.first, span.last + 1)
        for column, one in enumerate(across)
    ]
    listing = Listing(line(rows[top].number), entries, titles, in_columns=True)
    listing.die = "d66" if tens == ones == 6 else f"d{tens}*10+d{ones}"
    listing.notes.append(
        "The first die picks the row, and the second the column. "
        "If each row is one entry, head the columns with words, the first of them Name."
    )
    return listing


def _faces(cells: Sequence[str]) -> list[Span]:
    """Returns the cells' numbers if they count up from 1, and otherwise none."""
    spans = [span for cell in cells if (span := span_in(cell))]
    if len(spans) < 2 or len(spans) < len([cell for cell in cells if cell]):
        return []
    count_up = all(b.first == a.last + 1 for a, b in pairwise(spans))
    return spans if count_up and spans[0].first == 1 else []


def _are_all_words(rows: Sequence[Cells]) -> bool:
    cells = [cell for row in rows for cell in row.cells]
    is_full = all(len(row.filled) == len(row.cells) == len(_ONE_TO_SIX) for row in rows)
    return is_full and not any(span_in(cell) or is_secret_heading(cell) for cell in cells)
