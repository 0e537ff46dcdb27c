"""Plain text: lists with numbers, bullets or neither, as typed or as pasted from a PDF."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from companion.importing import marks
from companion.importing.listing import Listing, Row, Unclear, line, quoted, tidy
from companion.importing.marks import Mark
from companion.importing.spans import DIE, dice_in, die_in
from companion.library import Line
from companion.wording import joined

_BULLET = re.compile(r"(?:[-*+–—] |[•◦▪●○‣·►➢] ?)(?=\S)")
_RULE = re.compile(r"[-=_*~ ]{3,}")
_HEADER = re.compile(r"(roll|die|dice|#|no\.?)( +\(?\d*d[\d%]+\)?)?( +\w+)?", re.IGNORECASE)
_KEEPS_ITS_HYPHEN = re.compile(
    r"\b(self|half|well|non|ill|one|two|three|four|\d+)-$", re.IGNORECASE
)
# Any shorter, and a line did not end for want of room.
_SHORTEST_FULL_LINE = 28
_LONGEST_TITLE = 80


def listings(texts: Sequence[str], only_numbered: bool = False) -> list[Listing]:
    lines = [Line(n, tidy(text)) for n, text in enumerate(texts, start=1)]
    lines = [each._replace(text="") if _RULE.fullmatch(each.text) else each for each in lines]
    runs = marks.runs(lines)
    if not runs:
        return [] if only_numbered else list(_unnumbered(lines, sure=True))

    found: list[Listing] = []
    done = 0
    for run, following in zip(runs, [*runs[1:], None], strict=True):
        above = lines[done : run[0].number - 1]
        titles = _titles(above)
        found += _between([each for each in above if each not in titles], found)
        tail = lines[run[-1].number : following[0].number - 1 if following else None]
        done = run[-1].number + _length_of_last(run[-1], tail, bool(following))
        found.append(_numbered(run, lines[:done], titles, above))
    return found + _between(lines[done:], found)


def continued(start: str, rest: str) -> str:
    """Two lines of one entry. A word may have been broken between them."""
    if not re.fullmatch(r"[^\W_]-", start[-2:]):
        return joined(start, rest)
    return (
        start if _KEEPS_ITS_HYPHEN.search(start[-12:]) or not rest[:1].islower() else start[:-1]
    ) + rest


def _between(lines: Sequence[Line], found: list[Listing]) -> list[Listing]:
    """What lies outside the numbered tables is prose, unless it says that it is a table."""
    listings = list(_unnumbered(lines, sure=False))
    if found and not listings and (prose := [each for each in lines if each.text]):
        found[-1].notes.append(f"It ends before {line(prose[0].number)}, {quoted(prose[0].text)}.")
    return listings


def _titles(above: Sequence[Line]) -> list[Line]:
    """The nearest first: a title, and any header under it."""
    written = [each for each in reversed(above) if each.text][:3]
    start = next((n for n, each in enumerate(written) if _is_short(each.text)), len(written))
    titles = written[start : start + 1] if start < 2 else []
    if titles and _is_header(titles[0].text):
        titles += [each for each in written[start + 1 : start + 2] if _is_short(each.text)]
    return titles


def _is_short(text: str) -> bool:
    return len(text) <= _LONGEST_TITLE and not re.search(r"(?<!\.)[.!]$", text)


def _is_header(text: str) -> bool:
    return bool(_HEADER.fullmatch(text) or (DIE.match(text) and len(text.split()) <= 2))


def _length_of_last(mark: Mark, tail: Sequence[Line], another_follows: bool) -> int:
    """How many more lines the last entry has."""
    length, so_far = 0, mark.text
    for n, each in enumerate(tail):
        after_a_gap = n > length and so_far
        # A line that is far shorter than the next did not end for want of room.
        is_a_remark = len(each.text) > 2 * len(so_far) > 0 and each.text.endswith(".")
        starts_anew = each.text and (after_a_gap or is_a_remark) and not each.text[0].islower()
        if each.text.startswith("#") or starts_anew:
            break
        if each.text:
            length, so_far = n + 1, each.text
    if another_follows and not any(each.text for each in tail[length:]):
        titles = [
            each for each in _titles(tail) if DIE.match(each.text) or not each.text[0].islower()
        ]
        if titles and (mark.text or titles[-1].number > mark.number + 1):
            return min(length, titles[-1].number - mark.number - 1)
    return length


def _numbered(
    run: Sequence[Mark], lines: Sequence[Line], titles: Sequence[Line], above: Sequence[Line]
) -> Listing:
    names = [title.text.lstrip("# ") for title in titles]
    listing = Listing(line(run[0].number), [], hint=" ".join(each.text for each in above[-6:]))
    listing.die = die_in(*names)
    listing.titles = names[::-1]
    for mark, end in zip(run, [*(each.number - 1 for each in run[1:]), None], strict=True):
        row = Row(line(mark.number), mark.text, span=mark.span)
        for number, text in lines[mark.number : end]:
            if text.isdecimal() and row.name:
                listing.notes.append(f"The {text} on {line(number)} is taken for a page number.")
            elif text and text not in names:
                row.name = continued(row.name, text)
                if marks.starts_with_a_number(text):
                    listing.notes.append(
                        f"{quoted(text)} ({line(number)}) is taken as part of row {mark.span}."
                    )
        listing.rows.append(row)
    return listing


def _unnumbered(lines: Sequence[Line], sure: bool) -> Iterator[Listing]:
    """Unless we are `sure` that there is a list, it needs a title, and a die or bullets."""
    blocks = [
        list(block) for filled, block in groupby(lines, lambda each: bool(each.text)) if filled
    ]
    parts: list[tuple[list[str], list[Line]]] = [([], [])]
    for block, following in pairwise([*blocks, []]):
        titles, body = parts[-1]
        # A line by itself over a list is its title, unless blank lines have parted entries too.
        alone = not block[1:] and bool(following[1:]) and bool(titles or not body)
        for place, each in enumerate(block):
            is_last = each is block[-1] and not following
            opens = not place and _opens_a_list(each.text, block[1:] or following, alone)
            if is_last or _BULLET.match(each.text) or not (opens or _is_a_heading(each.text)):
                parts[-1][1].append(each)
            elif parts[-1][1]:
                parts.append(([each.text.lstrip("# ")], []))
            else:
                parts[-1][0].insert(0, each.text.lstrip("# "))
    for titles, body in parts:
        bulleted = body and _BULLET.match(body[0].text)
        if body and (sure or (titles and body[1:] and (bulleted or die_in(*titles)))):
            listing = Listing(line(body[0].number), [], titles, die=die_in(*titles))
            _fill(listing, body)
            yield listing


def _is_a_heading(text: str) -> bool:
    return bool(re.match(r"#+ ", text)) or (text.endswith(":") and _is_short(text))


def _opens_a_list(text: str, below: Sequence[Line], alone: bool) -> bool:
    """Whether the first line of a paragraph is a title, by how it differs from those below."""
    texts = [each.text for each in below]
    # "d6 wolves" is an entry, and "d6 Weather" a title.
    names_a_die = re.match(r"1?[dD]\d+\b(?! [a-z])", text) or re.search(r"\(\d?d[\d%]+\)$", text)
    if not texts or names_a_die or f"d{len(texts)}" in dice_in(text):
        return bool(texts)
    shouts = text.isupper() and len(text) > 3 and not any(map(str.isupper, texts))
    over_sentences = (
        len(texts) > 2 and all(each[-1] in ".!?" for each in texts) and text[-1].isalnum()
    )
    return _is_short(text) and bool(alone or shouts or over_sentences or _BULLET.match(texts[0]))


def _fill(listing: Listing, body: Sequence[Line]) -> None:
    bulleted = 2 * sum(bool(_BULLET.match(each.text)) for each in body) >= len(
        body
    ) or _BULLET.match(body[0].text)
    full = max(0.6 * max(len(each.text) for each in body), _SHORTEST_FULL_LINE)
    for before, each in pairwise([Line(0, ""), *body]):
        bullet, next_to = _BULLET.match(each.text), each.number == before.number + 1
        wrapped = (
            len(before.text) >= full and each.text[0].islower() and not body[0].text[0].islower()
        )
        if listing.rows and bulleted and not bullet and not next_to:
            listing.notes.append(
                f"{quoted(each.text)} ({line(each.number)}) is not taken for a row."
            )
        elif listing.rows and not bullet and next_to and (bulleted or wrapped):
            row = listing.rows[-1]
            listing.rows[-1] = replace(row, name=continued(row.name, each.text))
            if not bulleted:
                listing.notes.append(
                    f"{quoted(each.text)} ({line(each.number)}) is joined to the line above."
                )
        else:
            listing.rows.append(Row(line(each.number), each.text[bullet.end() if bullet else 0 :]))
    sides = re.fullmatch(r"d(\d+)", listing.die or "")
    if sides and not bulleted and len(listing.rows) > int(sides[1]):
        cause = (
            f"It says {listing.die}, but {len(listing.rows)} lines follow. "
            "Number them, so that I can tell where each entry starts."
        )
        raise Unclear(cause, listing.place)
