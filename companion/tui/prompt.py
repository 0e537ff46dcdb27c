"""The input line, with history and with completion from the grammar."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, Static

from companion.journal import Exchange
from companion.language import Phrases
from companion.language.completion import Completion, complete
from companion.runtime import View


class Prompt(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "recall(-1)"),
        Binding("down", "recall(1)"),
        Binding("tab", "complete"),
        Binding("escape", "clear"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._input = Input(placeholder="Type a phrase", compact=True, select_on_focus=False)
        self._hints = Static(id="hints")
        self._phrases: Phrases | None = None
        self._history: list[str] = []
        self._back = 0
        self._draft = ""

    def compose(self) -> ComposeResult:
        yield self._hints
        yield self._input

    def show(self, view: View) -> None:
        if self._phrases is None:  # The first view brings what was typed on earlier evenings.
            earlier = (item for item in view.news if isinstance(item, Exchange))
            self._history[:0] = [item.heard for item in earlier if item.source == "typed"]
        if self._phrases is None or self._phrases.language is not view.language:
            self._phrases = Phrases(view.language)
            self.on_input_changed()

    def on_input_changed(self) -> None:
        self._hints.update(Content("  ".join(self._completion().options)), layout=False)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip() and self._history[-1:] != [event.value]:
            self._history.append(event.value)
        self.action_clear()

    def action_clear(self) -> None:
        self._back = 0
        self._input.clear()

    def action_complete(self) -> None:
        self._put(self._completion().text)

    def action_recall(self, step: int) -> None:
        if self._back == 0:
            self._draft = self._input.value
        self._back = min(max(self._back - step, 0), len(self._history))
        self._put(self._history[-self._back] if self._back else self._draft)

    def _completion(self) -> Completion:
        typed = self._input.value
        return complete(typed, self._phrases) if self._phrases else Completion(typed)

    def _put(self, text: str) -> None:
        self._input.value = text
        self._input.cursor_position = len(text)
