"""Tables and draws in words, for the screen and for "read it out"."""

from companion.common.wording import counted, joined, page_of
from companion.tables.drawing import Draw
from companion.tables.table import Entry, Table

SECRET_PART = "Secret:"
"""What follows this in an entry is never read out."""


def summary(table: Table) -> str:
    return f"{table.name}: {table.die}, {counted(len(table.rows), 'row')}"


def lines_of(table: Table) -> list[str]:
    return [f"{row.numbers}  {row.wording or _as_written(row, table)}" for row in table.rows]


def reading(draw: Draw) -> str:
    if not draw.entry.wording:
        return joined(f"{draw.name.rstrip('.!')}.", draw.text.partition(SECRET_PART)[0].strip("; "))
    return joined(_closed(draw.entry.wording), _as_rolled(draw))


def described(draw: Draw) -> list[str]:
    entry, place = draw.entry, f"{draw.table.title} {draw.face}:"
    if draw.table.origin:
        unrolled = [f"Written as: {_as_written(entry, draw.table)}"] if draw.amounts else []
        return [joined(place, _in_one(draw.name, draw.text)), *unrolled, *map(str, draw.amounts)]
    if entry.wording:
        page = f"(your book, {page_of(entry.page) or draw.table.where})."
        line = joined(place, entry.wording, page, _as_rolled(draw), entry.ours)
    else:
        source = ", ".join(filter(None, (entry.type, page_of(entry.page) or draw.table.where)))
        heading = f"{place} {entry.name}{f' ({source})' if source else ''}."
        line = joined(heading, draw.text, entry.ours, draw.table.ours)
    return [line, *map(str, draw.amounts)]


def _as_rolled(draw: Draw) -> str:
    """The book's wording has no place for what its dice came to."""
    return f"As rolled: {draw.text}" if draw.text != draw.entry.text else ""


def _as_written(entry: Entry, table: Table) -> str:
    return _in_one(entry.name, table.text_of(entry))


def _in_one(name: str, text: str) -> str:
    return f"{_closed(name)} {text}" if text else name


def _closed(text: str) -> str:
    return text if text.endswith((*".!?:;…", "”")) else f"{text}."
