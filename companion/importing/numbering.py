"""Gives a listing its die, and each number of that die to one row."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby

from companion.common import limits
from companion.common.wording import counted, listed
from companion.importing.die import faces_of, guessed, hinted
from companion.importing.listing import TOO_MANY_ROWS, Listing, Row, Unclear, quoted
from companion.importing.spans import Span
from companion.tables import Entry, secrets
from companion.tables.table import with_sides

_MOST_GAPS_NAMED = 12


def numbered(listing: Listing) -> tuple[str, list[Entry]]:
    """Returns its die and its entries. What was odd about them is added to its notes."""
    rows = listing.rows
    if len(rows) > limits.TABLE_NUMBERS:
        raise Unclear(TOO_MANY_ROWS, listing.place)
    for row in rows:
        if len(row.name) + len(row.text) + len(row.secret) > limits.ENTRY_CHARACTERS:
            cause = f"An entry can be {limits.ENTRY_CHARACTERS:,} characters at most."
            raise Unclear(cause, row.place)

    if rows[0].span:
        spans = _with_zero_as_the_highest(rows, listing.die)
        numbers = [span for _, span in spans]
        die = listing.die or hinted(listing, numbers) or guessed(listing, numbers)
    elif rows[0].weight is not None:
        die, spans = _by_weight(listing)
    else:
        die, spans = _in_order(listing)
    if all(row.name in ("", str(span)) and not row.secret for row, span in spans):
        raise Unclear("This table has numbers, and no entries.", listing.place)

    faces = faces_of(die, listing)
    filled = [(row, span) for row, span in spans if not row.is_blank]
    entries = list(_without_overlaps(_with_open_ends(filled, faces), listing))
    on_the_die = set(faces)
    covered = {face for entry in entries for face in entry.faces}
    if covered.isdisjoint(faces):
        raise Unclear(f"No row has a number that a {die} can roll.", listing.place)
    if missing := [face for face in faces if face not in covered]:
        listing.notes.append(f"No row has {_as_ranges(missing)}. Such a roll is made again.")
    if beyond := [entry.numbers for entry in entries if on_the_die.isdisjoint(entry.faces)]:
        rest = beyond[0] if len(beyond) == 1 else f"{counted(len(beyond), 'row')}, from {beyond[0]}"
        listing.notes.append(f"A {die} can't roll {rest}. Give the number to look it up.")
    return die, entries


_Spans = list[tuple[Row, Span]]


def _with_zero_as_the_highest(rows: Sequence[Row], die: str | None) -> _Spans:
    """Makes the 0 of a d10 and the 00 of a d100 the highest face, wherever they stand."""
    spans = [(row, row.span) for row in rows if row.span]
    for row, span in spans:
        if span.last < span.first:
            raise Unclear(f"{span} runs backwards.", row.place)
        if max(-span.first, span.last) > limits.TABLE_NUMBERS:
            raise Unclear(f"A table's numbers go up to {limits.TABLE_NUMBERS:,}.", row.place)
    highest, last = max(span.last for _, span in spans), spans[-1][1]
    top = 10 ** len(str(highest))
    comes_last = last == Span(0, 0) and spans[0][1].last < highest
    if min(span.first for _, span in spans) < 0:
        return spans
    if not (die == f"d{top}" or (not die and (highest == top - 1 or comes_last))):
        return spans
    moved: _Spans = []
    for row, span in spans:
        if span.first == 0 and not span.or_less:
            if span.last > 0:
                moved.append((row, Span(1, span.last)))
            moved.append((row, Span(top, top)))
        else:
            moved.append((row, span))
    return moved


def _by_weight(listing: Listing) -> tuple[str, _Spans]:
    for row in listing.rows:
        if not row.weight:
            listing.notes.append(f"{quoted(row.name)} ({row.place}) weighs 0, and is left out.")
    weighed = [(row, row.weight) for row in listing.rows if row.weight]
    if not weighed:
        raise Unclear("Every weight is 0.", listing.place)
    scale = math.lcm(*(weight.denominator for _, weight in weighed))
    ends = list(accumulate(int(weight * scale) for _, weight in weighed))
    if ends[-1] > limits.TABLE_NUMBERS:
        cause = f"As whole numbers, weights can add up to {limits.TABLE_NUMBERS:,} at most."
        raise Unclear(cause, listing.place)
    listing.notes.append(
        "Its weights set the odds. For even odds, head them with another word, such as Load."
    )
    spans = (Span(before + 1, end) for before, end in zip([0, *ends], ends, strict=False))
    return with_sides(ends[-1]), [
        (row, span) for (row, _), span in zip(weighed, spans, strict=True)
    ]


def _in_order(listing: Listing) -> tuple[str, _Spans]:
    rows = listing.rows
    die = listing.die or with_sides(len(rows))
    if len(faces_of(die, listing)) != len(rows):
        listing.notes.append(f"It says {die}, but has {counted(len(rows), 'row')}.")
        die = with_sides(len(rows))
    return die, [(row, Span(n, n)) for row, n in zip(rows, faces_of(die, listing), strict=True)]


def _with_open_ends(spans: _Spans, faces: Sequence[int]) -> _Spans:
    """Sorts them, and extends "12+" and "2 or less" to the ends of the die."""

    def reach(span: Span) -> Span:
        first = min(span.first, faces[0]) if span.or_less else span.first
        last = max(span.last, faces[-1]) if span.or_more else span.last
        return span._replace(first=first, last=last)

    ordered = sorted(spans, key=lambda pair: (pair[1].first, pair[1].last))
    reached = [(row, reach(span)) for row, span in ordered]
    # Steps such as "5+", "10+" and "15+" each stop at the next.
    for n, (row, span) in enumerate(reached[:-1]):
        if span.or_more:
            reached[n] = row, Span(span.first, max(span.first, ordered[n + 1][1].first - 1))
    for n, (row, span) in enumerate(reached[1:]):
        if span.or_less:
            reached[n + 1] = row, Span(min(span.last, ordered[n][1].last + 1), span.last)
    return reached


def _without_overlaps(spans: _Spans, listing: Listing) -> Iterator[Entry]:
    """A number that two rows share goes to the first, unless that leaves the second with none."""
    for n, (row, span) in enumerate(spans):
        if n and span.first <= spans[n - 1][1].last:
            earlier, taken = spans[n - 1]
            shared = Span(span.first, min(span.last, taken.last))
            if span.last <= taken.last:
                cause = f"{shared} belongs to {earlier.place} too, which leaves this row no number."
                if listing.in_columns and span == taken:
                    cause += " If these are weights, head their column Weight."
                elif not listing.in_columns:
                    cause += " If one is the rest of a long entry, join it to the line above."
                raise Unclear(cause, row.place)
            listing.notes.append(
                f"{shared} is in both {taken} ({earlier.place}) and {span} ({row.place}). "
                f"It goes to {taken}, {quoted(earlier.name)}."
            )
            span = span._replace(first=taken.last + 1)
        yield _entry(row, span)


def _entry(row: Row, span: Span) -> Entry:
    """Makes the row an entry. Whatever the GM has labelled as secret joins its secret."""
    name, after_name = secrets.split_at_label(row.name)
    text, after_text = secrets.split_at_label(row.text)
    if not name:
        name, text = text, ""
    return Entry(
        span.first,
        name,
        to=span.last,
        text=text,
        or_more=span.or_more,
        or_less=span.or_less,
        secret=secrets.in_one(after_name, after_text, row.secret),
    )


def _as_ranges(numbers: Iterable[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    named = [str(Span(run[0], run[-1])) for run in runs[:_MOST_GAPS_NAMED]]
    rest = sum(map(len, runs[_MOST_GAPS_NAMED:]))
    return listed([*named, *([counted(rest, "other")] if rest else [])], "or")
