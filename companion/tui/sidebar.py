"""The scene at a glance: target, turn, timers and hit points."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Digits, Static

from companion.common.wording import counted, sentence
from companion.rules import Game
from companion.scene import Actor, Scene, Timer
from companion.tui.marks import clock_face, is_urgent

_WIDTH = 24


class Sidebar(Vertical):
    _scene: Scene | None = None

    def compose(self) -> ComposeResult:
        with Horizontal(id="headline"):
            yield Digits(id="target")
            yield Static(id="turn")
        yield Static(id="calendar")
        yield Static(id="timers")
        with VerticalScroll(can_focus=False):
            yield Static(id="actors")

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
        # The fallen go last, so that those still fighting stay in view.
        others = sorted(
            (a for a in scene.actors if not a.is_of_the_party), key=lambda actor: actor.gone
        )
        rows = (row for actor in (*scene.party, *others) for row in _actor(game, scene, actor))
        self.query_one("#actors", Static).update(Content("\n").join(rows))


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
        return _row(label, counted(timer.remaining, timer.unit.removesuffix("s")), style)
    if not timer.running:
        return _row(label, f"paused {clock_face(timer)}", "dim")
    return _row(label, clock_face(timer), style)


def _actor(game: Game, scene: Scene, actor: Actor) -> list[Content]:
    style = "bold" if actor.role == "hero" else ""
    if actor.gone:
        style = "dim strike"
    elif actor.hp * 3 <= actor.max_hp:
        style += " $text-error"
    mark = "▸" if actor.id == scene.turn.seat else " "
    tags = [
        *game.presentation.badges(scene, actor),
        *(_condition(scene, actor, name) for name in actor.conditions),
    ]
    tags += [f"{name} {value}" for name, value in game.sheet.counts(actor)]
    tags += ["to roll"] if any(call.actor == actor.id for call in scene.calls) else []
    rows = [_row(f"{mark} {actor.name}", f"{actor.hp}/{actor.max_hp}", style.strip())]
    return rows + [Content.styled(f"    {tag}", "dim italic") for tag in tags]


def _row(left: str, right: str, style: str) -> Content:
    label = Content(left).truncate(_WIDTH - len(right) - 1, ellipsis=True, pad=True)
    return (label + f" {right}").stylize(style)


def _condition(scene: Scene, actor: Actor, name: str) -> str:
    return name if name in scene.seems(actor).conditions else f"({name})"
