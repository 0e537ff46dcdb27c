"""Foundry VTT's RollTable JSON. A result has `text`, or since v13 `name` and `description`."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from html import escape
from itertools import pairwise
from typing import Any

from bs4 import BeautifulSoup, MarkupResemblesLocatorWarning

from companion.common import limits
from companion.importing.listing import TOO_MANY_ROWS, Listing, Row, Unclear, tidy
from companion.importing.spans import Span, die_in, span_in
from companion.tables.secrets import in_one

_BLOCK_TAGS = ("p", "br", "div", "li", "tr", "td", "h1", "h2", "h3", "h4", "hr")
_SECRET_SECTION = '.secret, [data-visibility="gm"]'
_INLINE_ROLL = re.compile(
    r"\[\[(?:/\w+ )?([^\[\]#]*d[\d%][^\[\]#]*?)(?: ?#[^\[\]]*)?\]\](\{.*?\})?"
)
_DOCUMENT = re.compile(r"@(\w+)\[([^\]]*)\](?:\{(.*?)\})?")


def listings(data: object) -> Iterator[Listing | Unclear]:
    tables = list(_tables(data))
    for number, table in enumerate(tables, start=1):
        try:
            yield _listing(table, f"table {number}, " if len(tables) > 1 else "")
        except Unclear as fault:
            yield fault


def _tables(data: object) -> Iterator[Mapping[str, Any]]:
    """Yields the table itself, or any that a list or a module's export holds."""
    if isinstance(data, dict) and isinstance(data.get("results"), list):
        yield data
    elif isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _tables(each)


def _listing(table: Mapping[str, Any], within: str) -> Listing:
    results = [{"text": each} if isinstance(each, str) else each for each in table["results"]]
    places = [f"{within}result {number}" for number in range(1, len(results) + 1)]
    if len(results) > limits.TABLE_NUMBERS:
        raise Unclear(TOO_MANY_ROWS, within.rstrip(", "))
    if not results:
        raise Unclear("This table has no results.", within.rstrip(", "))
    for result, place in zip(results, places, strict=True):
        if not isinstance(result, dict):
            raise Unclear("This is no result of a table.", place)

    rows = [_row(result, place) for result, place in zip(results, places, strict=True)]
    spans = [_span(result.get("range")) for result in results]
    listing = Listing(within.rstrip(", "), rows, [_parts(table.get("name"))[0]])
    if table.get("replacement") is False:
        listing.repeats = False
        listing.notes.append("No row comes up again until they all have, as it was set in Foundry.")
    source = re.findall(r"RollTable\.(\w+)", f"{table.get('_stats')} {table.get('flags')}")
    listing.labels = [each for each in (table.get("_id"), *source) if isinstance(each, str)]
    # Until it is told to work ranges out from weights, Foundry leaves them all alike.
    if len(set(spans)) == 1 and (len(results) > 1 or not spans[0]):
        weights = [
            _weight(result.get("weight", 1), row.place)
            for result, row in zip(results, rows, strict=True)
        ]
        for row, weight in zip(rows, weights if set(weights) != {1} else (), strict=False):
            row.weight = weight
        return listing

    for row, span in zip(rows, spans, strict=True):
        if not span:
            raise Unclear(
                "This result has no range of two whole numbers, such as [1, 3].", row.place
            )
        row.span = span
    listing.die = die_in(str(table.get("formula")))
    listing.rows = _drawn_together(rows)
    if listing.rows is not rows:
        listing.notes.append("Results that share a number are drawn together, as in Foundry.")
    return listing


def _row(result: Mapping[str, Any], place: str) -> Row:
    name, name_secret = _name_of(result)
    description, secret = _parts(result.get("description"))
    # Our exports repeat the name and the description in `text`, for versions before 13.
    if not (name or name_secret or ("name" in result and (description or secret))):
        name, name_secret = _parts(result.get("text"))
    where = " ".join(
        str(result.get(each)) for each in ("documentCollection", "collection", "documentUuid")
    )
    is_document = result.get("type") not in (0, "0", "text")
    if is_document and re.search(r"(?i)RollTable|tables\b", where):
        identity = str(
            result.get("documentUuid") or result.get("documentId") or result.get("resultId")
        )
        name = f"[[{name or identity.rpartition('.')[2]}]]"
    text = description if name not in ("", description) else ""
    return Row(place, name or description, text, secret=in_one(name_secret, secret))


def _name_of(result: Mapping[str, Any]) -> tuple[str, str]:
    """A name is plain text. Our earlier exports, which have no `text` or `_id`, wrote HTML."""
    name = result.get("name")
    as_html, secret = _parts(name)
    if isinstance(name, str) and not secret and ("text" in result or "_id" in result):
        return _parts(escape(name, quote=False))
    return as_html, secret


def _parts(html: object) -> tuple[str, str]:
    """Returns the text outside its secret sections, and the text inside them."""
    if not isinstance(html, str | int | float):
        return "", ""
    if len(str(html)) > limits.LINE_CHARACTERS:
        return str(html), ""  # It is refused for its length, with its place.
    if not re.search("[<&]", str(html)):  # Most results have no HTML, which is slow to parse.
        return _plain(str(html)), ""
    with warnings.catch_warnings(action="ignore", category=MarkupResemblesLocatorWarning):
        soup = BeautifulSoup(str(html), "html.parser")
    for item in soup.select("li + li"):
        item.insert_before(";")
    for tag in soup.find_all(_BLOCK_TAGS):
        tag.insert_before(" ")
        tag.insert_after(" ")
    secrets = []
    while section := soup.select_one(_SECRET_SECTION):
        secrets.append(_plain(section.get_text()))
        section.replace_with(" ")
    return _plain(soup.get_text()), in_one(*secrets)


def _plain(text: str) -> str:
    text = _DOCUMENT.sub(_document, _INLINE_ROLL.sub(r"\1", text))
    return tidy(text).replace(" ;", ";")


def _document(link: re.Match[str]) -> str:
    name = link[3] or link[2].rpartition(".")[2]
    return f"[[{name}]]" if "RollTable" in link[1] + link[2] else name


def _span(ends: object) -> Span | None:
    if isinstance(ends, list) and 1 <= len(ends) <= 2:
        first, last = span_in(str(ends[0])), span_in(str(ends[-1]))
        return Span(first.first, last.last) if first and last else None
    return span_in(str(ends))


def _weight(weight: object, place: str) -> Fraction:
    if not re.fullmatch(r"\d{1,7}(\.\d{1,6})?", str(weight)):
        raise Unclear("This result's weight is no number, and it has no range of its own.", place)
    return Fraction(str(weight))


def _drawn_together(rows: list[Row]) -> list[Row]:
    """Where one result's range lies within another's, a roll gives both."""
    spans = [(row.span, row) for row in rows if row.span]
    ordered = sorted((span for span, _ in spans), key=lambda span: (span.first, -span.last))
    nested = any(inner.last <= outer.last for outer, inner in pairwise(ordered))
    if (
        not nested
        or len(rows) > limits.TABLE_NUMBERS // 5
        or any(s.last < s.first for s in ordered)
    ):
        return rows
    edges = sorted({span.first for span in ordered} | {span.last + 1 for span in ordered})
    together = []
    for first, end in pairwise(edges):
        if drawn := [row for span, row in spans if span.first <= first <= span.last]:
            together.append(_as_one(drawn, Span(first, end - 1)))
    return together


def _as_one(rows: Sequence[Row], span: Span) -> Row:
    names = in_one(*(row.name for row in rows))
    text, secret = in_one(*(row.text for row in rows)), in_one(*(row.secret for row in rows))
    return Row(rows[0].place, names, text, span, secret=secret)
