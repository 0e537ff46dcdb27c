"""The scene at a glance: target, turn, timers and hit points."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Digits, Static

from companion.common.wording import counted, sentence
from companion.rules import Game
from companion.scene import Scene, Timer
from companion.tui.marks import clock_face, is_urgent
from companion.tui.roster import Roster, row


class Sidebar(Vertical):
    _scene: Scene | None = None

    def compose(self) -> ComposeResult:
        with Horizontal(id="headline"):
            yield Digits(id="target")
            yield Static(id="turn")
        yield Static(id="calendar")
        yield Static(id="timers")
        yield Roster()

    def show(self, game: Game, scene: Scene) -> None:
        if scene is self._scene:
            return
        self._scene = scene
        self.query_one(Digits).update(str(scene.target))
        self.query_one("#turn", Static).update(_turn(game, scene))
        calendar = self.query_one("#calendar", Static)
        calendar.update(Content(sentence(" · ".join(game.presentation.calendar(scene)))))
        calendar.display = bool(game.presentation.calendar(scene))
        timers = self.query_one("#timers", Static)
        timers.update(Content("\n").join(map(_timer, scene.timers)))
        timers.display = bool(scene.timers)
        self.query_one(Roster).show(game, scene)


def _turn(game: Game, scene: Scene) -> Content:
    lines = [Content.styled(game.presentation.target, "dim")]
    if scene.turn.seat is not None:
        up = Content.styled(f"▸ {scene.seat_name(scene.turn.seat)}", "bold $accent")
        lines += [Content(f"Round {scene.turn.round}"), up]
    return Content("\n").join(lines)


def _timer(timer: Timer) -> Content:
    label = f"({timer.label})" if timer.secret else timer.label
    style = "bold $warning" if is_urgent(timer) else ""
    if not timer.is_countdown:
        return row(label, counted(timer.remaining, timer.unit.removesuffix("s")), style)
    if not timer.running:
        return row(label, f"paused {clock_face(timer)}", "dim")
    return row(label, clock_face(timer), style)
