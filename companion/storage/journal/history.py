"""The scene as a fold over the journal, with what can be undone, redone and corrected."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from companion.dice import Dice, KeptDice, ThrownDie
from companion.language.command import words_in
from companion.rules import LastAction, Rewind
from companion.scene import Scene, fold
from companion.scene.events import (
    Event,
    Place,
    Rolled,
    SceneStarted,
    SettingChosen,
    TimerSet,
    TurnSet,
)
from companion.scene.knowledge import Hidden, true_events
from companion.storage.journal.exchange import Exchange

_REMEMBERED = 30


@dataclass(frozen=True)
class Step:
    exchange: int
    name: str
    events: tuple[Event, ...]
    before: Scene
    replaces: LastAction | None = None

    @property
    def touches(self) -> tuple[Event, ...]:
        return self.events + (self.replaces.events if self.replaces else ())


@dataclass(frozen=True)
class Readable:
    """An exchange that "read it out" could speak."""

    exchange: Exchange
    places: Sequence[Place]
    """The secrets that doing so would make known."""

    @property
    def actors(self) -> set[int]:
        return {place.actor for place in self.places if place.actor}


class History:
    def __init__(self, opening: Scene) -> None:
        self.scene = opening
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self.mendable: LastAction | None = None
        self.recent: deque[Exchange] = deque(maxlen=_REMEMBERED)
        self._readables: deque[Readable] = deque(maxlen=_REMEMBERED)
        self.named: deque[str] = deque(maxlen=_REMEMBERED)
        """The words of this turn's commands, among them whom they named."""

    @property
    def readables(self) -> list[Readable]:
        return [each for each in self._readables if each.exchange in self.recent]

    def add(self, exchange: Exchange) -> None:
        self._remember(exchange)
        if exchange.rewind == "undo":
            self._undo()
        elif exchange.rewind == "redo":
            self.mendable = None
            self._do(self.undone.pop())
        else:
            self._carry_out(exchange)

    def aim_of(self, rewind: Rewind | None) -> int | None:
        """The exchange that it would act on."""
        if rewind == "mend":
            return self._to_mend.exchange
        return (self.done if rewind == "undo" else self.undone)[-1].exchange if rewind else None

    def start_of(self, exchange: Exchange) -> Scene:
        """The scene that the next exchange's events apply to."""
        return self.without(self._to_mend) if exchange.rewind == "mend" else self.scene

    def reach_back(self, deeper: "History") -> None:
        """Take over the past of one that began earlier, and has come to the same exchange."""
        self.done, self.undone, self.mendable = deeper.done, deeper.undone, deeper.mendable

    def without(self, action: LastAction) -> Scene:
        """The scene as if the last command had never been given."""
        return self._back_to(action.before, action.events)

    @property
    def _to_mend(self) -> LastAction:
        if not self.mendable:
            raise LookupError("nothing to correct")
        return self.mendable

    def _remember(self, exchange: Exchange) -> None:
        if exchange.shown:
            self.recent.append(exchange)
        if exchange.reading:
            self._readables.append(Readable(exchange, self._secrets_of(exchange)))
        if any(isinstance(e, TurnSet | SceneStarted) for e in true_events(exchange.events)):
            self.named.clear()
        if exchange.command and exchange.status == "done" and not exchange.secret:
            self.named.extend(words_in(exchange.command.slots.values()))

    def _secrets_of(self, exchange: Exchange) -> list[Place]:
        if not exchange.secret_reading:
            return []
        hidden = [event.event for event in exchange.events if isinstance(event, Hidden)]
        events = true_events(exchange.events) if exchange.secret else hidden
        before = self.start_of(exchange)
        return list(
            dict.fromkeys(place for event in events for place in event.changed_places(before))
        )

    def _carry_out(self, exchange: Exchange) -> None:
        mended = self._to_mend if exchange.rewind == "mend" else None
        rolls = tuple(exchange.facts(Rolled))
        dice = tuple(
            ThrownDie(sides, roll.by, face)
            for roll in rolls
            for sides, face in zip(roll.sides, roll.faces, strict=False)
        )
        undoable, events = bool(exchange.undo_as), exchange.events
        action = LastAction(
            exchange.id,
            exchange.command,
            exchange.success,
            undoable,
            self.scene,
            events,
            rolls,
            dice,
        )
        if mended:
            events, dice = mended.events + events, _merged(mended.dice, dice)
            self.mendable = replace(action, before=mended.before, events=events, dice=dice)
        elif undoable or rolls or exchange.total is not None:
            self.mendable = action

        if exchange.undo_as:
            self.undone.clear()
            self._do(Step(exchange.id, exchange.undo_as, exchange.events, self.scene, mended))
        else:
            self.scene = fold(self.scene, exchange.events)

    def _do(self, step: Step) -> None:
        self.done.append(replace(step, before=self.scene))
        self.scene = fold(self.without(step.replaces) if step.replaces else self.scene, step.events)

    def _undo(self) -> None:
        step = self.done.pop()
        self.undone.append(step)
        self.scene = self._back_to(step.before, step.touches)
        # "Undo. I meant goblin 3" still keeps the dice. Any further back, there is nothing to mend.
        if step.replaces:
            self.mendable = step.replaces
        elif self.mendable and self.mendable.before is not step.before:
            self.mendable = None

    def _back_to(self, earlier: Scene, since: Iterable[Event]) -> Scene:
        events, now = true_events(since), self.scene
        truth = _restored(earlier, now, events)
        if not (earlier.known or now.known):
            return truth
        return truth.known_as(_restored(earlier.as_known, now.as_known, events))


def _restored(earlier: Scene, now: Scene, since: Sequence[Event]) -> Scene:
    """An earlier scene, but for what has moved apart from these events: real time and settings."""
    touched = {event.id for event in since if isinstance(event, TimerSet)}
    restored = [t for t in earlier.timers if not t.is_countdown or t.id in touched]
    running_on = [t for t in now.timers if t.is_countdown and t.id not in touched]
    chosen = {event.name for event in since if isinstance(event, SettingChosen)}
    settings = {name: value for name, value in now.settings.items() if name not in chosen}
    settings |= {name: value for name, value in earlier.settings.items() if name in chosen}
    return replace(
        earlier,
        timers=tuple(sorted(restored + running_on, key=lambda timer: timer.id)),
        switches=now.switches,
        settings=settings,
        known=None,
    )


def _merged(kept: tuple[ThrownDie, ...], used: tuple[ThrownDie, ...]) -> tuple[ThrownDie, ...]:
    earlier = KeptDice(Dice(), kept)
    for die in used:
        earlier.take(die.sides, die.by)
    return (*used, *earlier.unused)
