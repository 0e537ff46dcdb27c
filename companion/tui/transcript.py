"""A transcript's lines, with an outline of their scenes and rounds beside them."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Literal, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList

from companion.review import Evening, Line
from companion.review.lines import passages
from companion.tui.marks import reply_style, source_mark

_GUTTER = 8
# The outline, the padding and the scroll bar, as review.tcss has them.
_BESIDE_THE_TEXT = 18 + 2 + 1 + _GUTTER


class _Heading(NamedTuple):
    level: Literal["scene", "round", "nothing"]
    text: str

    @property
    def drawn(self) -> Content:
        styles = {"scene": "bold $accent", "round": "bold", "nothing": "dim"}
        return Content.styled(self.text, styles[self.level])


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
        self._entries: list[_Heading | Line] = []
        self._headings: list[tuple[int, _Heading]] = []
        self._laid_out_for = 0

    def compose(self) -> ComposeResult:
        yield self._outline
        yield self.rows

    def show(self, evenings: Iterable[Evening], nothing: str, at: Line | None = None) -> None:
        """With the cursor on the line `at`, or else at the top."""
        self._entries = list(_entries(evenings)) or [_Heading("nothing", nothing)]
        self._headings = [
            (row, entry)
            for row, entry in enumerate(self._entries)
            if isinstance(entry, _Heading) and entry.level != "nothing"
        ]
        self._outline.set_options(
            Content(f" {each.text}") if each.level == "round" else each.drawn
            for _, each in self._headings
        )
        rows = (
            n
            for n, each in enumerate(self._entries)
            if isinstance(each, Line) and at and each.at == at.at
        )
        self._lay_out(next(rows, 0))

    def on_resize(self) -> None:
        if self.screen.size.width != self._laid_out_for:
            self._lay_out(self.rows.highlighted or 0)

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        if message.option_list is self._outline and message.option_index < len(self._headings):
            self._go_to(self._headings[message.option_index][0])

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if message.option_list is self._outline:
            self.rows.focus()
        elif isinstance(entry := self._entries[message.option_index], Line):
            self.post_message(self.Chosen(entry))

    def action_jump(self, level: str, direction: int) -> None:
        here = self.rows.highlighted or 0
        rows = (row for row, each in self._headings[::direction] if each.level == level)
        self._go_to(next((row for row in rows if (row - here) * direction > 0), here))

    def _lay_out(self, cursor: int) -> None:
        """We wrap the text ourselves, to keep it clear of the times."""
        self._laid_out_for = self.screen.size.width
        width = max(self._laid_out_for - _BESIDE_THE_TEXT, _GUTTER)
        self.rows.set_options(
            _drawn(each, width) if isinstance(each, Line) else each.drawn for each in self._entries
        )
        self._go_to(cursor)

    def _go_to(self, row: int) -> None:
        self.rows.highlighted = row
        self.call_after_refresh(self.rows.scroll_to_highlight, top=True)


def _entries(evenings: Iterable[Evening]) -> Iterator[_Heading | Line]:
    for evening in evenings:
        if not evening.glance:  # Matches come from several evenings.
            yield _Heading("scene", evening.title)
        for passage in passages(evening.lines):
            headings = _Heading("scene", passage.scene), _Heading("round", passage.round)
            yield from (heading for heading in headings if heading.text)
            yield from passage.lines


def _drawn(line: Line, width: int) -> Content:
    """Content, never markup: whatever the GM typed stays text."""
    parts = [
        _heard(line),
        Content.styled(line.reading, "dim italic"),
        Content.styled(line.reply, "strike" if line.fate else reply_style(line.success)),
        *(Content.styled(detail, "dim") for detail in line.details),
    ]
    first, *rest = filter(None, parts)
    first = Content.assemble(first, *((f" [{mark}]", "bold $warning") for mark in line.marks))
    rows = (
        row.rstrip()
        for part in (first, *rest)
        for row in (part.wrap(width) if part.cell_length > width else [part])
    )
    return Content.styled(f"{line.when:<{_GUTTER}}", "dim") + Content("\n" + " " * _GUTTER).join(
        rows
    )


def _heard(line: Line) -> Content:
    if not line.heard:
        return Content()
    style = "italic" if line.source == "talk" else "$primary"
    parts = [(source_mark(line.source), style), (line.speaker_label, "bold"), (line.heard, style)]
    return Content(" ").join(Content.styled(text, look) for text, look in parts if text)
