"""The players' display. It takes no commands."""

import math
from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Horizontal
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Static

from companion.app.display_feed import DisplayFeed, DisplayState
from companion.common import limits
from companion.common.errors import Trouble
from companion.common.wording import sentence
from companion.scene import Timer
from companion.tui import lettering
from companion.tui.marks import TRANSCRIBING_MARK, clock_face, is_urgent

_REFRESH_SECONDS = 0.1
_MOST_IN_A_ROW = 4


class Sign(Widget):
    """A few characters as large as will fit, with a caption in its frame."""

    text = reactive("")

    def show(self, caption: str, text: str) -> None:
        self.display, self.text = bool(text), text
        if self.border_title != (title := Content(caption)).markup:
            self.border_title = title

    def render(self) -> Content:
        return lettering.for_this_terminal(self.text, self.size.width, self.size.height)


class DisplayApp(App[None]):
    TITLE = "GM Companion"
    CSS_PATH = "display.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,escape,ctrl+c", "quit", priority=True)]

    def __init__(self, feed: DisplayFeed) -> None:
        super().__init__()
        self._feed = feed
        self._board: DisplayState | None = None

    def compose(self) -> ComposeResult:
        yield Static(id="banner")
        with Horizontal():
            yield Sign(id="target")
            yield Sign(id="turn")
        with Grid():
            yield from (Sign() for _ in range(limits.TIMERS))

    def on_mount(self) -> None:
        self.theme = "nord"
        self._look()
        self.set_interval(_REFRESH_SECONDS, self._look)

    def _look(self) -> None:
        if not self.is_running:
            return
        try:
            board = self._feed.look()
        except Trouble as trouble:
            self._board = None
            self._announce(str(trouble))
            return
        if board != self._board:
            self._board = board
            self._draw(board)

    def _draw(self, board: DisplayState) -> None:
        self._announce(TRANSCRIBING_MARK if board.transcribing else "")
        self.query_one("#target", Sign).show(sentence(board.target_label), str(board.target))
        self.query_one("#turn", Sign).show(f"Round {board.round}", board.up)

        grid, count = self.query_one(Grid), len(board.timers)
        grid.display = bool(count)
        rows = math.ceil(count / _MOST_IN_A_ROW)
        grid.styles.grid_size_columns = math.ceil(count / rows) if count else 1
        grid.set_class(rows > 1, "crowded")
        for place, sign in enumerate(grid.query(Sign)):
            timer = board.timers[place] if place < count else None
            sign.show(*_reading(timer) if timer else ("", ""))
            sign.set_class(bool(timer and is_urgent(timer)), "urgent")

    def _announce(self, text: str) -> None:
        banner = self.query_one("#banner", Static)
        banner.update(Content(text), layout=False)
        banner.display = bool(text)


def _reading(timer: Timer) -> tuple[str, str]:
    label = sentence(timer.label)
    if not timer.is_countdown:
        return f"{label}: {timer.unit} left", str(timer.remaining)
    return label if timer.running else f"{label}, paused", clock_face(timer)
