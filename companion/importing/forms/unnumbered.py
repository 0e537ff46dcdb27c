"""Lists in plain text that have bullets, or only a line to each entry."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from companion.importing.forms.wrapping import continued, may_be_a_title
from companion.importing.listing import Listing, Row, Unclear, line, quoted
from companion.importing.spans import dice_in, die_in
from companion.prep.adventure import Line

_BULLET = re.compile(r"(?:[-*+–—] |[•◦▪●○‣·►➢] ?)(?=\S)")
# Any shorter, and a line did not end for want of room.
_SHORTEST_FULL_LINE = 28


def listings(lines: Sequence[Line], sure: bool) -> Iterator[Listing]:
    """Unless we are `sure` that there is a list, it needs a title, and a die or bullets."""
    blocks = [
        list(block) for filled, block in groupby(lines, lambda each: bool(each.text)) if filled
    ]
    parts: list[tuple[list[str], list[Line]]] = [([], [])]
    for block, following in pairwise([*blocks, []]):
        titles, body = parts[-1]
        # A line by itself over a list is its title, unless blank lines have parted entries too.
        alone = len(block) == 1 and len(following) > 1 and bool(titles or not body)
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
        if body and (sure or (titles and len(body) > 1 and (bulleted or die_in(*titles)))):
            titles.sort(key=lambda title: not die_in(title))
            listing = Listing(line(body[0].number), [], titles, die=die_in(*titles))
            _fill(listing, body)
            yield listing


def _is_a_heading(text: str) -> bool:
    return bool(re.match(r"#+ ", text)) or (text.endswith(":") and may_be_a_title(text))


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
    return may_be_a_title(text) and bool(
        alone or shouts or over_sentences or _BULLET.match(texts[0])
    )


def _fill(listing: Listing, body: Sequence[Line]) -> None:
    bullets = [bool(_BULLET.match(each.text)) for each in body]
    bulleted = bullets[0] or 2 * sum(bullets) >= len(body)
    full = max(0.6 * max(len(each.text) for each in body), _SHORTEST_FULL_LINE)
    capitalised = 2 * sum(each.text[0].islower() for each in body) <= len(body)
    for before, each in pairwise([Line(0, ""), *body]):
        bullet, next_to = _BULLET.match(each.text), each.number == before.number + 1
        wrapped = len(before.text) >= full and each.text[0].islower() and capitalised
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
