"""The Textual application: layout, keys, and the thread that the runtime lives on."""

import os
import sys
import threading
from collections.abc import Callable
from typing import ClassVar

from textual import events, on
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, Static

from companion.app.runtime import KeyPressed, Quit, Runtime, SuggestionTaken, TalkKeyPressed, Typed
from companion.app.view import View
from companion.app.voice_learning import CancelPressed, SkipPressed
from companion.common.errors import Trouble
from companion.review import Archive
from companion.scene import Switch
from companion.scene.settings import listening_mode
from companion.speech.messages import Fault
from companion.tui.log import Log
from companion.tui.marks import TRANSCRIBING_MARK
from companion.tui.prompt import Prompt
from companion.tui.review import ReviewScreen
from companion.tui.roll_call import RollCallPanel
from companion.tui.sidebar import Sidebar
from companion.tui.status import StatusLine
from companion.tui.suggestion import SuggestionLine


class TableApp(App[None]):
    TITLE = "GM Companion"
    CSS_PATH = "table.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = "Prompt"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1", "say('help')"),
        Binding("f2", "switch_microphone"),
        Binding("f3", "switch_voice"),
        Binding("f4", "talk"),
        Binding("f5", "review"),
        Binding("f6", "take_suggestion"),
        Binding("f7", "say('that was me')"),
        Binding("ctrl+z", "say('undo')", priority=True),
        Binding("pageup", "page(-1)", priority=True),
        Binding("pagedown", "page(1)", priority=True),
    ]

    class Viewed(Message):
        def __init__(self, view: View) -> None:
            super().__init__()
            self.view = view

    def __init__(self, runtime: Runtime, open_archive: Callable[[str], Archive]) -> None:
        super().__init__()
        self._runtime, self._open_archive = runtime, open_archive
        self._campaign = ""
        self._owner = threading.Thread(target=self._serve, name="table", daemon=True)
        self._switches: frozenset[str] = frozenset()
        self._by_key = self._in_roll_call = False
        self.failure: Exception | None = None

    def compose(self) -> ComposeResult:
        yield Static(TRANSCRIBING_MARK, id="transcribing")
        with Horizontal(id="table"):
            yield Log()
            yield Sidebar()
        yield RollCallPanel()
        yield SuggestionLine()
        yield Static(id="hints")
        yield Prompt()
        yield StatusLine()

    def on_mount(self) -> None:
        self.theme = "nord"
        self._owner.start()

    def on_unmount(self) -> None:
        self._runtime.post(Quit())
        self._owner.join(timeout=10)

    async def on_event(self, event: events.Event) -> None:
        # Here, because the input line keeps most keys to itself. F2 would undo its own work.
        if isinstance(event, events.Key) and not event.is_forwarded and event.key != "f2":
            self._runtime.post(KeyPressed())
        await super().on_event(event)

    def on_prompt_entered(self, message: Prompt.Entered) -> None:
        if message.phrase:
            self.action_say(message.phrase)
        elif self._in_roll_call:
            self._runtime.post(SkipPressed())
        elif self._by_key:  # Otherwise one Enter too many would invite the table's talk.
            self.action_talk()

    def on_prompt_escaped(self) -> None:
        self._runtime.post(CancelPressed())

    @on(Input.Changed, "Prompt")
    def _hint(self) -> None:
        options = self.query_one(Prompt).completion.options
        self.query_one("#hints", Static).update(Content("  ".join(options)), layout=False)

    def on_table_app_viewed(self, message: Viewed) -> None:
        if not self.is_running:
            return
        view = message.view
        self._switches, self._by_key = view.scene.switches, listening_mode(view.scene) == "key"
        self._campaign, self._in_roll_call = view.campaign, view.roll_call is not None
        for screen in self.screen_stack:
            screen.query("#transcribing").set(display=Switch.TRANSCRIBING in self._switches)
        self.query_one(Log).add(view)
        self.query_one(Sidebar).show(view.game, view.scene)
        self.query_one(Prompt).show(view)
        self.query_one(StatusLine).show(view)
        self.query_one(RollCallPanel).show(view.roll_call)
        self.query_one(SuggestionLine).show(view.suggestion)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Under the review screen, nobody would see what these did."""
        return action not in ("say", "page", "review", "take_suggestion") or not isinstance(
            self.screen, ReviewScreen
        )

    def action_review(self) -> None:
        try:
            archive = self._open_archive(self._campaign)
            self.push_screen(ReviewScreen(archive, self._campaign), lambda _: archive.close())
        except Trouble as trouble:
            self._runtime.post(Fault(str(trouble)))

    def action_say(self, phrase: str) -> None:
        self._runtime.post(Typed(phrase))

    def action_take_suggestion(self) -> None:
        self._runtime.post(SuggestionTaken())

    def action_talk(self) -> None:
        self._runtime.post(TalkKeyPressed())

    def action_switch_microphone(self) -> None:
        self._runtime.post(
            KeyPressed() if Switch.NOT_LISTENING in self._switches else Typed("stop listening")
        )

    def action_switch_voice(self) -> None:
        self.action_say("unmute" if Switch.MUTED in self._switches else "mute")

    def action_page(self, direction: int) -> None:
        log = self.query_one(Log)
        log.scroll_relative(y=direction * (log.size.height - 2), animate=False)

    def _serve(self) -> None:
        try:
            self._runtime.run(lambda view: self.post_message(self.Viewed(view)))
        except Exception as failure:  # A screen with nothing behind it would lose what is typed.
            self.failure = failure
            self.call_later(self.exit)


def open_table(runtime: Runtime, open_archive: Callable[[str], Archive]) -> None:
    if os.name == "posix":
        # Sound libraries write straight to descriptor 2, which is also where Textual draws.
        terminal = os.fdopen(os.dup(2), "w", encoding="utf-8")
        sys.stderr = sys.__stderr__ = terminal  # type: ignore[misc]
        with runtime.sound_log.open("ab") as log:
            os.dup2(log.fileno(), 2)
    app = TableApp(runtime, open_archive)
    app.run()
    if app.failure:
        raise app.failure
    sys.exit(app.return_code)
