"""A transcript's lines, with an outline of their scenes and rounds beside them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from companion.review import Evening, Line
from companion.review.lines import passages
from companion.tui.marks import reply_style, source_mark

_GUTTER = 8


class TranscriptView(Horizontal):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "jump('scene', 1)"),
        Binding("S", "jump('scene', -1)"),
        Binding("r", "jump('round', 1)"),
        Binding("R", "jump('round', -1)"),
    ]

    class Chosen(Message):
        def __init__(self, line: Line) -> None:
            super().__init__()
            self.line = line

    def __init__(self) -> None:
        super().__init__()
        self._outline = OptionList(id="outline", compact=True)
        self.rows = OptionList(id="lines", compact=True)
        self._lines: dict[int, Line] = {}
        self._headings: list[tuple[int, str]] = []

    def compose(self) -> ComposeResult:
        yield self._outline
        yield self.rows

    def show(self, evenings: Iterable[Evening], nothing: str, at: Line | None = None) -> None:
        """With the cursor on the line `at`, or else at the top."""
        rows, outline = list[Content](), list[Content]()
        self._lines, self._headings = {}, []
        for level, entry in _entries(evenings):
            if isinstance(entry, Line):
                self._lines[len(rows)] = entry
                rows.append(_drawn(entry))
            else:
                self._headings.append((len(rows), level))
                rows.append(Content.styled(entry, "bold" if level == "round" else "bold $accent"))
                outline.append(Content(f" {entry}") if level == "round" else rows[-1])
        self._outline.set_options(map(Option, outline))
        self._outline.display = bool(outline)
        self.rows.set_options(map(Option, rows or [Content.styled(nothing, "dim")]))
        places = (row for row, line in self._lines.items() if at and line.at == at.at)
        self._go_to(next(places, 0))

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        if message.option_list is self._outline and message.option_index < len(self._headings):
            self._go_to(self._headings[message.option_index][0])

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if message.option_list is self._outline:
            self.rows.focus()
        elif line := self._lines.get(message.option_index):
            self.post_message(self.Chosen(line))

    def action_jump(self, level: str, direction: int) -> None:
        here = self.rows.highlighted or 0
        rows = (row for row, its_level in self._headings[::direction] if its_level == level)
        self._go_to(next((row for row in rows if (row - here) * direction > 0), here))

    def _go_to(self, row: int) -> None:
        self.rows.highlighted = row
        self.call_after_refresh(self.rows.scroll_to_highlight, top=True)


def _entries(evenings: Iterable[Evening]) -> Iterator[tuple[str, str | Line]]:
    for evening in evenings:
        if not evening.glance:  # Matches come from several evenings.
            yield "scene", evening.title
        for passage in passages(evening.lines):
            headings = ("scene", passage.scene), ("round", passage.round)
            yield from (heading for heading in headings if heading[1])
            yield from (("line", line) for line in passage.lines)


def _drawn(line: Line) -> Content:
    """Content, never markup: whatever the GM typed stays text."""
    heard = "italic" if line.source == "talk" else "$primary"
    parts: Sequence[tuple[str, str]] = [
        (line.heard and f"{source_mark(line.source)} {line.heard}", heard),
        (line.reading, "dim italic"),
        (line.reply, "strike" if line.fate else reply_style(line.success)),
        *((detail, "dim") for detail in line.details),
    ]
    first, *rest = (Content.styled(text, style) for text, style in parts if text)
    marks = [(f"{mark} ", "bold $warning") for mark in line.marks]
    opening = Content.assemble((f"{line.when:<{_GUTTER}}", "dim"), *marks, first)
    return Content("\n" + " " * _GUTTER).join([opening, *rest])
