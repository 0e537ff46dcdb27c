"""For a terminal."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from companion.common.wording import joined, sentence
from companion.review.archive import Evening
from companion.review.glance import Glance
from companion.review.lines import Line, passages
from companion.review.recap.written import Recap

_INDENT = " " * 7


def evening_lines(evening: Evening) -> Iterator[str]:
    yield evening.title
    if evening.recap and (story := list(_recap(evening.recap))):
        yield from (*story, "", "== The full log")
    for passage in passages(evening.lines):
        if passage.scene:
            yield from ("", f"== {passage.scene}")
        if passage.round:
            yield from ("", f"-- {passage.round}")
        yield from map(_line, passage.lines)
    if evening.glance and (totals := list(glance_lines(evening.glance, roomy=True))):
        yield from ("", "== At a glance", *totals)


def _recap(recap: Recap) -> Iterator[str]:
    """Each paragraph is one line, led by its scene's name."""
    paragraphs = [recap.opening]
    for scene in recap.scenes:
        first, *rest = scene.paragraphs
        paragraphs += [f"{scene.heading}: {first}" if scene.heading else first, *rest]
    for paragraph in filter(None, [*paragraphs, " ".join(recap.rolls)]):
        yield from ("", paragraph)


def glance_lines(glance: Glance, roomy: bool = False) -> Iterator[str]:
    """Unless `roomy`, it fits in the table's log."""
    d20s = glance.d20s
    parts = [
        [glance.summary] if glance.summary else [],
        [*_table(glance), *filter(None, [glance.footnote])] if glance.records else [],
        [*spoils(glance)],
        [d20s.verdict, *d20s.chart(3 if roomy else 2)] if d20s.faces else [],
    ]
    for place, part in enumerate(filter(None, parts)):
        yield from [""] * (roomy and place > 0) + part


def spoils(glance: Glance) -> Iterator[str]:
    if glance.deaths:
        yield f"Deaths: {glance.toll}"
    for who, items in glance.loot.items():
        yield f"Loot, {who}: {'; '.join(items)}"


def _table(glance: Glance) -> list[str]:
    width = max(cell_len(record.name) for record in glance.records)
    rows = [("", glance.HEADINGS), *((each.name, each.figures) for each in glance.records)]
    return [set_cell_size(name, width) + "".join(f"{n:>8}" for n in cells) for name, cells in rows]


def match_line(line: Line) -> str:
    """A search's match, on one line."""
    noted = "notes" in line.kinds
    said = " ".join(line.details) if noted else joined(line.heard, line.reply and f"– {line.reply}")
    when = f"Session {line.session}, {line.when}:"
    return joined(when, _marks(line), line.speaker_label, sentence(said))


def _line(line: Line) -> str:
    opening = {"talk": "~ {}", "voice": "> {} (spoken)"}.get(line.source, "> {}")
    reading = line.reading and f"= {line.reading}"
    heard = opening.format(joined(line.speaker_label, line.heard))
    parts = [heard, reading, line.reply] if line.heard else [line.reply, reading]
    first, *rest = filter(None, [*parts, *line.details])
    return f"\n{_INDENT}".join([joined(f"{line.when}  {first}", _marks(line)), *rest])


def _marks(line: Line) -> str:
    return joined(*(f"[{mark}]" for mark in line.marks))
