"""The bottom line: what the microphone is doing, and the keys."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from companion.app import speaker_names
from companion.app.view import View
from companion.scene import Switch
from companion.scene.settings import listening_mode

_METER = "▁▂▃▄▅▆▇█"
_KEYS = "F1 help  F2 mic  F3 mute  F4 talk  F5 review  ^Q quit"
# These leave room for a name at 80 columns.
_KEYS_BESIDE_A_SPEAKER = "F1 help  F4 talk  F7 was me  ^Q quit"
_ACTIVITIES = {
    "loading": ("◌ loading", "dim"),
    "listening": ("● listening", "$success"),
    "working": ("◐ working", "$warning"),
    "lost": ("○ can't hear", "bold $text-error"),
    "off": ("○ typing only", "dim"),
}
_WAITING_FOR = {"wake_word": "wake word", "key": "F4 to talk"}


class StatusLine(Horizontal):
    _shown = Content()
    _keys = _KEYS

    def compose(self) -> ComposeResult:
        yield Static(id="microphone")
        yield Static(_KEYS, id="keys")

    def show(self, view: View) -> None:
        text = _microphone(view)
        if Switch.MUTED in view.scene.switches:
            text = Content.assemble(text, ("  muted", "bold $warning"))
        speaker = view.latest_speaker if view.knows_the_gm else None
        if speaker:
            text = Content.assemble(text, "  ♪ ", (speaker_names.on_screen(speaker), "bold"))
        keys = _KEYS_BESIDE_A_SPEAKER if speaker else _KEYS
        if keys != self._keys:
            self._keys = keys
            self.query_one("#keys", Static).update(keys)
        if not text.is_same(self._shown):
            self._shown = text
            self.query_one("#microphone", Static).update(text, layout=False)


def _microphone(view: View) -> Content:
    microphone = view.microphone
    if Switch.NOT_LISTENING in view.scene.switches and microphone.activity not in ("lost", "off"):
        return Content.styled("○ not listening", "bold $warning")
    text = Content.styled(*_ACTIVITIES[microphone.activity])
    if microphone.activity != "listening":
        return text
    if view.invited:
        text = Content.styled("● go ahead", "bold $accent")
    elif listening_mode(view.scene) in _WAITING_FOR:
        text = Content.styled(f"○ {_WAITING_FOR[listening_mode(view.scene)]}", "$success")
    lit = round(microphone.level * len(_METER))
    return Content.assemble(text, " ", (_METER[:lit], "$success"), (_METER[lit:], "$panel"))
