"""The scene as a fold over the journal, with what can be undone and redone."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from companion.journal import Exchange
from companion.scene import Scene
from companion.scene.events import Event, TimerSet, fold

_BETWEEN_EVENINGS = timedelta(hours=6)


@dataclass(frozen=True)
class Step:
    name: str
    events: tuple[Event, ...]
    before: Scene


class History:
    def __init__(self, opening: Scene) -> None:
        self.scene = opening
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._last_at = datetime.min.replace(tzinfo=UTC)
        self._rounds_before_tonight = 0

    def add(self, exchange: Exchange) -> None:
        if exchange.at - self._last_at > _BETWEEN_EVENINGS:
            self._rounds_before_tonight = self.scene.rounds_played
        self._last_at = exchange.at

        if exchange.rewind == "undo":
            self.undone.append(self.done.pop())
            self.scene = self._before(self.undone[-1])
        elif exchange.rewind == "redo":
            self._do(self.undone.pop())
        elif exchange.undo_as:
            self.undone.clear()
            self._do(Step(exchange.undo_as, exchange.events, self.scene))
        else:
            self.scene = fold(self.scene, exchange.events)

    @property
    def rounds_tonight(self) -> int:
        if datetime.now(UTC) - self._last_at > _BETWEEN_EVENINGS:
            return 0
        return max(self.scene.rounds_played - self._rounds_before_tonight, 0)

    def _do(self, step: Step) -> None:
        self.done.append(replace(step, before=self.scene))
        self.scene = fold(self.scene, step.events)

    def _before(self, step: Step) -> Scene:
        """The scene before a step, but for what moves by itself: real time, and the switches."""
        touched = {event.id for event in step.events if isinstance(event, TimerSet)}
        restored = [t for t in step.before.timers if not t.is_countdown or t.id in touched]
        running_on = [t for t in self.scene.timers if t.is_countdown and t.id not in touched]
        timers = tuple(sorted(restored + running_on, key=lambda timer: timer.id))
        return replace(step.before, timers=timers, switches=self.scene.switches)
