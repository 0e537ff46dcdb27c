"""For a notes app or a wiki. Whatever the GM typed is escaped, so that it stays text."""

from collections.abc import Iterable, Iterator

from companion.common.escaping import for_markdown
from companion.common.wording import joined
from companion.review.archive import Evening, Transcript
from companion.review.glance import Glance
from companion.review.lines import Line, passages
from companion.review.recap.written import Recap


def write(transcript: Transcript) -> str:
    whose = "For the players." if transcript.for_players else "For the GM's eyes only."
    blocks = [f"# {for_markdown(transcript.campaign)}", f"{transcript.game}. {whose}"]
    blocks += (block for evening in transcript.evenings for block in _evening(evening))
    return "\n\n".join(blocks) + "\n"


def _evening(evening: Evening) -> Iterator[str]:
    yield f"## {evening.title}"
    if evening.recap:
        yield from _recap(evening.recap)
    if evening.glance and (totals := list(_glance(evening.glance))):
        yield from ("### At a glance", *totals)
    if evening.recap:
        yield from ("<details>\n<summary>The full log</summary>", *_log(evening), "</details>")
    else:
        yield from _log(evening)


def _recap(recap: Recap) -> Iterator[str]:
    if recap.opening:
        yield for_markdown(recap.opening)
    for scene in recap.scenes:
        if scene.heading:
            yield f"### {for_markdown(scene.heading)}"
        yield from map(for_markdown, scene.paragraphs)
    if recap.rolls:
        yield from (f"### {recap.ROLLS_HEADING}", for_markdown(" ".join(recap.rolls)))


def _log(evening: Evening) -> Iterator[str]:
    for passage in passages(evening.lines):
        if passage.scene:
            yield f"#### {for_markdown(passage.scene)}"
        if passage.round:
            yield f"##### {passage.round}"
        yield "\n".join(map(_line, passage.lines))


def _glance(glance: Glance) -> Iterator[str]:
    if glance.summary:
        yield glance.summary
    if glance.records:
        rows = [_row((for_markdown(each.name), *each.figures)) for each in glance.records]
        yield "\n".join([_row(("Who", *glance.HEADINGS)), _row(("---", *["--:"] * 4)), *rows])
    if glance.footnote:
        yield glance.footnote
    if glance.deaths:
        yield f"**Deaths:** {for_markdown(glance.toll)}"
    if glance.loot:
        yield "**Loot**"
        yield "\n".join(
            f"- {for_markdown(who)}: {for_markdown('; '.join(i))}" for who, i in glance.loot.items()
        )
    if glance.d20s.faces:
        yield glance.d20s.verdict
        yield "\n".join(["```", *glance.d20s.chart(3), "```"])


def _line(line: Line) -> str:
    speaker = line.speaker_label and f"**{for_markdown(line.speaker_label)}**"
    source = {"voice": "(spoken)", "talk": "(talk)"}.get(line.source, "")
    heard = joined(speaker, for_markdown(line.heard), source)
    reading = line.reading and f"*{for_markdown(line.reading)}*"
    reply = line.reply and f"**{for_markdown(line.reply)}**"
    parts = [heard, reading, reply] if line.heard else [reply, reading]
    first, *rest = filter(None, [*parts, *map(for_markdown, line.details)])
    marks = (f"*({mark})*" for mark in line.marks)
    return "  \n  ".join([joined(f"- `{line.when}`", first, *marks), *rest])


def _row(cells: Iterable[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"
