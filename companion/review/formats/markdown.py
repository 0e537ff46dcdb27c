"""For a notes app or a wiki. Whatever the GM typed is escaped, so that it stays text."""

import re
from collections.abc import Iterable, Iterator

from companion.review.archive import Evening, Transcript
from companion.review.glance import Glance
from companion.review.lines import Line, passages
from companion.wording import joined

# As character references, which every dialect reads alike. Not all take a backslash before these.
_AS_REFERENCES = re.compile(r"[&<>~$%=^@|]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_AFTER_A_BACKSLASH = re.compile(r"[\\`*_{}\[\]#]|^[-+]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)](?: |$))")


def write(transcript: Transcript) -> str:
    whose = "For the players." if transcript.for_players else "For the GM's eyes only."
    blocks = [f"# {_text(transcript.campaign)}", f"{transcript.game}. {whose}"]
    blocks += (block for evening in transcript.evenings for block in _evening(evening))
    return "\n\n".join(blocks) + "\n"


def _evening(evening: Evening) -> Iterator[str]:
    yield f"## {evening.title}"
    if evening.glance and (totals := list(_glance(evening.glance))):
        yield from ("### At a glance", *totals, "---")
    for passage in passages(evening.lines):
        if passage.scene:
            yield f"### {_text(passage.scene)}"
        if passage.round:
            yield f"#### {passage.round}"
        yield "\n".join(map(_line, passage.lines))


def _glance(glance: Glance) -> Iterator[str]:
    if glance.summary:
        yield glance.summary
    if glance.records:
        rows = [_row((_text(each.name), *each.figures)) for each in glance.records]
        yield "\n".join([_row(("Who", *glance.HEADINGS)), _row(("---", *["--:"] * 4)), *rows])
    if glance.deaths:
        yield f"**Deaths:** {_text(glance.toll)}"
    if glance.loot:
        yield "**Loot**"
        yield "\n".join(f"- {_text(who)}: {_text('; '.join(i))}" for who, i in glance.loot.items())
    if glance.d20s.faces:
        yield glance.d20s.verdict
        yield "\n".join(["```", *glance.d20s.chart(3), "```"])


def _line(line: Line) -> str:
    heard = joined(_text(line.heard), {"voice": "(spoken)", "talk": "(talk)"}.get(line.source, ""))
    reading = line.reading and f"*{_text(line.reading)}*"
    reply = line.reply and f"**{_text(line.reply)}**"
    parts = [heard, reading, reply] if line.heard else [reply, reading]
    first, *rest = filter(None, [*parts, *map(_text, line.details)])
    marks = (f"*({mark})*" for mark in line.marks)
    return "  \n  ".join([joined(f"- `{line.when}`", first, *marks), *rest])


def _row(cells: Iterable[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _text(text: str) -> str:
    escaped = _AFTER_A_BACKSLASH.sub(r"\\\g<0>", text.strip())
    escaped = _LIST_NUMBER.sub(r"\1\\\2", escaped)
    return _AS_REFERENCES.sub(lambda mark: f"&#{ord(mark[0])};", escaped)
