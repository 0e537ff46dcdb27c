"""The panel of a roll call: whose turn it is, what they might say, and a meter."""

from textual.content import Content
from textual.widgets import Static

from companion.app.roll_call import RollCallView
from companion.common.wording import sentence

_METER_CELLS = 40
_PASSAGE = (
    "We left the village at dawn with six torches, a coil of rope and a mule who judged us all. "
    "By noon the bridge was gone, the map was soup, and something huge was breathing just "
    "beyond the trees. Naturally, we voted to go and have a closer look."
)


class RollCallPanel(Static):
    _view: RollCallView | None = None

    def show(self, view: RollCallView | None) -> None:
        if view != self._view:
            self._view, self.display = view, view is not None
            if view:
                self.border_title = f"Roll call, {view.place} of {view.people}"
                self.border_subtitle = "Enter skips  Esc stops"
                self.update(_content(view))


def _content(view: RollCallView) -> Content:
    filled = round(view.progress * _METER_CELLS)
    cue = ("talk now", "bold $success") if view.is_listening else ("get ready", "$warning")
    return Content.assemble(
        (sentence(f"{view.called}: "), "bold"),
        cue,
        "\n",
        ("█" * filled, "$success"),
        ("░" * (_METER_CELLS - filled), "dim"),
        f" {view.progress:.0%}\n{view.topic}. Or read this, over and over:\n",
        (_PASSAGE, "italic"),
    )
