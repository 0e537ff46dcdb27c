"""Tables and draws in words, for the screen and for "read it out"."""

from companion.common.wording import counted, joined, page_of
from companion.tables.drawing import Draw
from companion.tables.table import Entry, Table


def summary(table: Table) -> str:
    return f"{table.name}: {table.die}, {counted(len(table.rows), 'row')}"


def lines_of(table: Table) -> list[str]:
    return [f"{row.numbers}  {row.wording or _as_written(row, table)}" for row in table.rows]


def reading(draw: Draw) -> str:
    """Returns what may be read out, which is never the draw's secret."""
    if not draw.entry.wording:
        return joined(f"{draw.name.rstrip('.!')}.", draw.text)
    return joined(_closed(draw.entry.wording), _as_rolled(draw))


def described(draw: Draw) -> list[str]:
    """Returns all of the draw, secrets too, as lines for the GM's screen."""
    entry, place = draw.entry, f"{draw.table.title} {draw.face}:"
    if draw.table.origin:
        name = draw.name if entry.name else ""
        lines = [joined(place, _in_one(name, draw.text, draw.secret))]
        if amounts := draw.amounts + draw.secret_amounts:
            lines += [f"Written as: {_as_written(entry, draw.table)}", *map(str, amounts)]
        for led_to in draw.secret_draws:
            lines += [f"In secret: {line}" for line in described(led_to)]
        return lines
    if entry.wording:
        page = f"(your book, {page_of(entry.page) or draw.table.where})."
        line = joined(place, entry.wording, page, _as_rolled(draw), entry.ours)
    else:
        source = ", ".join(filter(None, (entry.type, page_of(entry.page) or draw.table.where)))
        heading = f"{place} {entry.name}{f' ({source})' if source else ''}."
        line = joined(heading, draw.text, entry.ours, draw.table.ours)
    return [line, *map(str, draw.amounts)]


def _as_rolled(draw: Draw) -> str:
    """Says what the dice came to, which the book's own wording has no place for."""
    return f"As rolled: {draw.text}" if draw.text != draw.entry.text else ""


def _as_written(entry: Entry, table: Table) -> str:
    return _in_one(entry.name, table.text_of(entry), entry.secret)


def _in_one(name: str, text: str, secret: str) -> str:
    parts = [part for part in (name, text) if part]
    if secret:
        parts.append(f"Secret: {secret}")
    return joined(*map(_closed, parts[:-1]), *parts[-1:])


def _closed(text: str) -> str:
    return text if text.endswith((*".!?:;…", "”")) else f"{text}."
