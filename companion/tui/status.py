"""The bottom line: what the microphone is doing, and the keys."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from companion.conversation import DEAF, MUTED
from companion.runtime import View
from companion.voice.messages import Microphone

_METER = "▁▂▃▄▅▆▇█"
_KEYS = "F1 help  F2 mic  F3 mute  ^Z undo  ^Q quit"
_ACTIVITIES = {
    "loading": ("◌ loading", "dim"),
    "listening": ("● listening", "$success"),
    "working": ("◐ working", "$warning"),
    "off": ("○ typing only", "dim"),
}


class StatusLine(Horizontal):
    _shown = Content()

    def compose(self) -> ComposeResult:
        yield Static(id="microphone")
        yield Static(_KEYS, id="keys")

    def show(self, view: View) -> None:
        text = _microphone(view.microphone, DEAF in view.scene.switches)
        if MUTED in view.scene.switches:
            text = Content.assemble(text, ("  muted", "bold $warning"))
        if not text.is_same(self._shown):
            self._shown = text
            self.query_one("#microphone", Static).update(text, layout=False)


def _microphone(microphone: Microphone, deaf: bool) -> Content:
    if deaf and microphone.activity != "off":
        return Content.styled("○ not listening", "bold $warning")
    text = Content.styled(*_ACTIVITIES[microphone.activity])
    if microphone.activity != "listening":
        return text
    lit = round(microphone.level * len(_METER))
    return Content.assemble(text, " ", (_METER[:lit], "$success"), (_METER[lit:], "$panel"))
