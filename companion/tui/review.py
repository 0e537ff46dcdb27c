"""Looking back over a campaign: any evening, filtered or at a glance, and a search of them all."""

from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input, Select, Static

from companion.common import limits
from companion.common.errors import Trouble
from companion.common.wording import counted, sentence
from companion.review import KINDS, Archive, Evening, Line
from companion.review.archive import title_of
from companion.review.formats.text import glance_lines
from companion.storage.journal.search import Scope
from companion.tui.marks import TRANSCRIBING_MARK
from companion.tui.transcript import TranscriptView

_KEYS = "←→ evening  s scene  r round  h hero  k kind  g glance  / search  Esc back"
_TYPING_SECONDS = 0.25


class ReviewScreen(Screen[None]):
    CSS_PATH = "review.tcss"
    AUTO_FOCUS = "#lines"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", priority=True),
        Binding("right", "step(1)", priority=True),
        Binding("e", "choose('evening')"),
        Binding("h", "choose('hero')"),
        Binding("k", "choose('kind')"),
        Binding("g", "glance"),
        Binding("slash", "search", priority=True),
        Binding("escape", "back"),
        Binding("f5", "dismiss"),
    ]

    def __init__(self, archive: Archive, campaign: str) -> None:
        super().__init__()
        self._archive = archive
        self._sessions = archive.journal.sessions.every()
        self._evening: Evening | None = None
        titles = [(title_of(each), each.number) for each in reversed(self._sessions)]
        self._picker = Select(
            titles, prompt="No session yet", allow_blank=not titles, id="evening", compact=True
        )
        kinds = [(sentence(kind), kind) for kind in KINDS]
        self._hero = Select[str]([], prompt="Any hero", id="hero", compact=True)
        self._kind = Select(kinds, prompt="Any kind", id="kind", compact=True)
        self._search = Input(
            placeholder=f"Search all of {campaign}",
            max_length=limits.SEARCH_CHARACTERS,
            id="search",
            compact=True,
        )
        self._transcript, self._glance = TranscriptView(), VerticalScroll(id="glance")

    def compose(self) -> ComposeResult:
        yield Static(TRANSCRIBING_MARK, id="transcribing")
        with Horizontal(id="filters"):
            yield from (self._picker, self._hero, self._kind)
        with Horizontal(id="finder"):
            yield self._search
            yield Static(id="count")
        yield self._transcript
        with self._glance:
            yield Static(id="totals")
        yield Static(_KEYS, id="keys")

    def on_mount(self) -> None:
        self._typing = self.set_timer(_TYPING_SECONDS, pause=True)
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While the GM types, these keys are the search box's."""
        return action not in ("step", "search") or not self._search.has_focus

    def on_select_changed(self, message: Select.Changed) -> None:
        if message.select is self._picker:
            self._clear_search()
        self._show()
        self._focus_body()

    def on_input_changed(self) -> None:
        self._typing.stop()
        self._typing = self.set_timer(_TYPING_SECONDS, self._show)

    def on_input_submitted(self) -> None:
        self._typing.stop()
        self._show()
        self._focus_body()

    def on_transcript_view_chosen(self, message: TranscriptView.Chosen) -> None:
        """Show a match among the lines around it."""
        with self.prevent(Select.Changed):
            self._picker.value = message.line.session
            self._hero.clear()
            self._kind.clear()
        self._clear_search()
        self._show(at=message.line)

    def action_step(self, direction: int) -> None:
        if (number := self._picker.selection) and 0 < number + direction <= len(self._sessions):
            self._picker.value = number + direction

    def action_search(self) -> None:
        self.set_focus(self._search)

    def action_choose(self, which: str) -> None:
        select = self.query_one(f"#{which}", Select)
        select.focus()
        select.expanded = True

    def action_glance(self) -> None:
        self._return_to_the_evening(glancing=not self.has_class("glancing"))

    def action_back(self) -> None:
        if self._search.value or self._search.has_focus or self.has_class("glancing"):
            self._return_to_the_evening(glancing=False)
        else:
            self.dismiss()

    def _return_to_the_evening(self, glancing: bool) -> None:
        self.set_class(glancing, "glancing")
        self._clear_search()
        self._show()
        self._focus_body()

    def _show(self, at: Line | None = None) -> None:
        self._capped = False
        try:
            evenings, nothing = self._wanted()
        except Trouble as trouble:
            evenings, nothing = [], str(trouble)
        count = sum(len(evening.lines) for evening in evenings)
        more = ", and more before" if self._capped else ""
        self.query_one("#count", Static).update(counted(count, "line") + more)
        self._transcript.show((each for each in evenings if each.lines), nothing, at)

    def _wanted(self) -> tuple[list[Evening], str]:
        """What passes the search and the filters, and what to say if nothing does."""
        if not (number := self._picker.selection):
            return [], "Nothing has been played yet."
        if not self._evening or self._evening.session.number != number:
            self._load(self._archive.evening(self._sessions[number - 1]))
        if words := self._search.value.strip():
            self.remove_class("glancing")
            found = self._archive.search(words, Scope(most=limits.MATCHES))
            self._capped = len(found) == limits.MATCHES
            return self._archive.by_evening(filter(self._passes, found)), "No matches."
        assert self._evening
        lines = list(filter(self._passes, self._evening.lines))
        return [replace(self._evening, lines=lines)], "No such lines this evening."

    def _passes(self, line: Line) -> bool:
        hero, kind = self._hero.selection, self._kind.selection
        return (not kind or kind in line.kinds) and (not hero or line.involves(hero))

    def _load(self, evening: Evening) -> None:
        self._evening, hero = evening, self._hero.selection
        with self.prevent(Select.Changed):
            names = dict.fromkeys([*evening.heroes, *filter(None, [hero])])
            self._hero.set_options((Text(name), name) for name in names)
            self._hero.value = hero or Select.NULL
        totals = "\n".join(glance_lines(evening.glance, roomy=True)) if evening.glance else ""
        self.query_one("#totals", Static).update(
            Content(totals or "Nothing to count this evening.")
        )

    def _clear_search(self) -> None:
        with self.prevent(Input.Changed):
            self._search.clear()

    def _focus_body(self) -> None:
        (self._glance if self.has_class("glancing") else self._transcript.rows).focus()


class ReviewApp(App[None]):
    """The review screen with no table behind it."""

    TITLE = "GM Companion"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, archive: Archive, campaign: str) -> None:
        super().__init__()
        self._archive, self._campaign = archive, campaign

    def on_mount(self) -> None:
        self.theme = "nord"
        self.push_screen(ReviewScreen(self._archive, self._campaign), self.exit)
