"""The bottom line: what the microphone is doing, and the keys."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from companion.conversation import DEAF, MUTED
from companion.runtime import View

_METER = "▁▂▃▄▅▆▇█"
_KEYS = "F1 help  F2 mic  F3 mute  ^Z undo  ^Q quit"
_ACTIVITIES = {
    "loading": ("◌ loading", "dim"),
    "listening": ("● listening", "$success"),
    "working": ("◐ working", "$warning"),
    "off": ("○ typing only", "dim"),
}


class StatusLine(Horizontal):
    def compose(self) -> ComposeResult:
        yield Static(id="microphone")
        yield Static(_KEYS, id="keys")

    def show(self, view: View) -> None:
        activity, switches = view.microphone.activity, view.scene.switches
        if DEAF in switches and activity != "off":
            text = Content.styled("○ not listening", "bold $warning")
        else:
            text = Content.styled(*_ACTIVITIES[activity])
        if DEAF not in switches and activity == "listening":
            lit = round(view.microphone.level * len(_METER))
            text = Content.assemble(text, " ", (_METER[:lit], "$success"), (_METER[lit:], "$panel"))
        if MUTED in switches:
            text = Content.assemble(text, ("  muted", "bold $warning"))
        microphone = self.query_one("#microphone", Static)
        if not text.is_same(microphone.content):  # type: ignore[arg-type]
            microphone.update(text, layout=False)
