"""Finds the secrets in a table of library format 1, which kept them in an entry's name and text."""

import csv
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.common import limits
from companion.tables import secrets

# Each further column was stored as "Heading: cell", with semicolons between them.
_HEADING = re.compile(r"(?:^|; )(?=([^:;]{1,60}): )")
_NAME_WHEN_ALL_SECRET = "On screen"
_SHEETS_AND_NOTES = (".csv", ".tsv", ".tab", ".md", ".markdown", ".txt")


def moved(entries: list[dict[str, Any]], source: Path) -> list[dict[str, Any]]:
    """Returns the entries with a `secret` each. `source` is the file that they came from."""
    hidden = _secret_cells(source, {_letters(entry["name"]) for entry in entries})
    return [entry | _parts(entry["name"], entry["text"], hidden) for entry in entries]


def _parts(name: str, text: str, hidden: set[str]) -> dict[str, str]:
    text, in_text = _split_at_heading(text)
    # A heading such as "GM notes" was dropped, so only the file can tell of its cells.
    for cell in re.finditer(r"(?:^|; )(?=(.+))", text):
        if any(_letters(cell[1]).startswith(each) for each in hidden):
            text, in_text = text[: cell.start()], secrets.in_one(cell[1], in_text)
            break
    if _letters(name) in hidden:
        name, in_name = "", name
    else:
        name, in_name = secrets.split_at_label(name)
    secret = secrets.in_one(in_name, in_text)
    if secret and name in ("", _NAME_WHEN_ALL_SECRET):
        name, text = text, ""
    return {"name": name, "text": text, "secret": secret}


def _split_at_heading(text: str) -> tuple[str, str]:
    """All that follows is taken for secret, since a semicolon may not be the end of its cell."""
    headings = (each for each in _HEADING.finditer(text) if secrets.is_secret_heading(each[1]))
    rest = ""
    if heading := next(headings, None):
        text, rest = text[: heading.start()], text[heading.end() :]
        if secrets.says_only_secret(heading[1]):
            rest = rest.removeprefix(f"{heading[1]}: ")
    text, labelled = secrets.split_at_label(text)
    return text, secrets.in_one(labelled, rest)


def _secret_cells(source: Path, names: set[str]) -> set[str]:
    """Returns the letters of each cell under a secret heading, if the file is still there."""
    found: set[str] = set()
    lines = _lines_of(source)
    for separator in ",;\t|":
        header: list[str] = []
        hidden: list[int] = []
        with suppress(csv.Error):
            for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
                is_entry = any(
                    _letters(cell) in names or cell.strip().isdecimal() for cell in cells
                )
                own = [n for n, cell in enumerate(cells) if secrets.is_secret_heading(cell.strip())]
                if own and len(cells) > 1 and not is_entry:
                    header, hidden = cells, own
                elif len(cells) == len(header):
                    found.update(_letters(cells[column]) for column in hidden)
                else:
                    header, hidden = [], []
    return found - {""}


def _lines_of(source: Path) -> list[str]:
    with suppress(OSError):
        is_text = source.suffix.lower() in _SHEETS_AND_NOTES and source.is_file()
        if is_text and source.stat().st_size <= limits.TEXT_FILE_MEGABYTES * 1_000_000:
            return source.read_text(encoding="utf-8", errors="ignore").replace("\0", "").split("\n")
    return []


def _letters(text: str) -> str:
    """Returns what a cell keeps through any formatting and encoding."""
    return re.sub(r"[^a-z\d]", "", text.lower())
