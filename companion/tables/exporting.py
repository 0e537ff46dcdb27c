"""A table as a file that other programs read, and that imports as the same table."""

import csv
import html
import io
import json
from collections.abc import Callable, Mapping

from companion.common.escaping import for_a_spreadsheet, for_markdown
from companion.tables import cues
from companion.tables.table import Entry, Table


def _cells(table: Table) -> list[list[str]]:
    columns = {
        table.die: [row.numbers for row in table.rows],
        "Result": [row.name for row in table.rows],
        "Notes": [table.text_of(row) for row in table.rows],
        "Secret": [row.secret for row in table.rows],
    }
    used = [[heading, *cells] for heading, cells in columns.items() if any(cells)]
    return [list(row) for row in zip(*used, strict=True)]


def _markdown(table: Table) -> str:
    def cell(text: str) -> str:
        parts = cues.LINK.split(text)
        rolls = (f"`dice: [[{part}]]`" if n % 2 else _spaced(part) for n, part in enumerate(parts))
        return "".join(rolls)

    header, *rows = _cells(table)
    lines = [header, ["---"] * len(header), *([row[0], *map(cell, row[1:])] for row in rows)]
    return f"# {for_markdown(table.title)}\n\n" + "".join(
        f"| {' | '.join(row)} |\n" for row in lines
    )


def _spaced(text: str) -> str:
    return text.replace(text.strip(), for_markdown(text), 1) if text.strip() else text


def _sheet(table: Table, separator: str) -> str:
    """Ranges have an en dash, which a spreadsheet does not take for a date."""
    out = io.StringIO()
    rows = ([for_a_spreadsheet(cell) for cell in row] for row in _cells(table))
    csv.writer(out, delimiter=separator).writerows(rows)
    return f"\ufeff{out.getvalue()}"


def _foundry(table: Table) -> str:
    fields = {
        "name": table.title,
        "formula": _formula(table.die),
        "replacement": table.repeats,
        "results": [_foundry_result(table, row) for row in table.rows],
    }
    return json.dumps(fields, ensure_ascii=False, indent=1)


def _foundry_result(table: Table, row: Entry) -> dict[str, object]:
    """Version 13 reads a plain `name` and an HTML `description`, and 10 to 12 an HTML `text`.

    There is no `type`, which is a number up to version 11 and then a word. Its default is text.
    """
    name, notes = (html.escape(each, quote=False) for each in (row.name, table.text_of(row)))
    return {
        "name": row.name,
        "description": notes + _secret_section(row),
        "text": "<br>".join(filter(None, [name, notes])) + _secret_section(row),
        "weight": len(row.faces),
        "range": [row.roll, row.faces[-1]],
    }


def _secret_section(row: Entry) -> str:
    if not row.secret:
        return ""
    return f'<section class="secret">{html.escape(row.secret, quote=False)}</section>'


def _formula(die: str) -> str:
    if die == "d66":
        return "1d6*10+1d6"
    return f"1{die}" if die.startswith("d") else die


WRITERS: Mapping[str, Callable[[Table], str]] = {
    ".md": _markdown,
    ".csv": lambda table: _sheet(table, ","),
    ".tsv": lambda table: _sheet(table, "\t"),
    ".json": _foundry,
}
