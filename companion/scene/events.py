"""Facts, as the journal keeps them. Each holds its result, so replay needs no rules.

These names and fields are a file format: every later version must read them.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from companion.scene.state import Actor, Call, Draft, Item, Role, Scene, Timer, Turn, Unit


@dataclass(frozen=True)
class Event:
    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        """From the plain data that `asdict` made of it."""
        return cls(**fields)

    def apply(self, scene: Scene) -> Scene:
        return scene

    def hushed(self) -> Self:
        """The same fact, where it came about unspoken."""
        return self


def fold(scene: Scene, events: Iterable[Event]) -> Scene:
    for event in events:
        scene = event.apply(scene)
    return scene


@dataclass(frozen=True)
class Rolled(Event):
    notation: str
    faces: tuple[int, ...]
    total: int
    sides: tuple[int, ...] = ()
    by: int | None = None
    purpose: str = ""

    def showing(self, sides: int) -> list[int]:
        """The faces of our own dice of that size."""
        return [face for each, face in zip(self.sides, self.faces, strict=False) if each == sides]


@dataclass(frozen=True)
class Judged(Event):
    """A check or a test, once, however many exchanges it took."""

    actor: int | None
    face: int | None
    """Of the d20. A total that was read out has none, and nor have cards."""
    own: bool
    """A player threw it."""
    critical: bool
    fumble: bool
    secret: bool = False

    def hushed(self) -> Self:
        return replace(self, secret=True)


@dataclass(frozen=True)
class Wounded(Event):
    """The whole blow, even if there were fewer hit points to lose."""

    actor: int
    amount: int
    by: int | None = None
    secret: bool = False

    def hushed(self) -> Self:
        return replace(self, secret=True)


@dataclass(frozen=True)
class SessionEnded(Event):
    pass


@dataclass(frozen=True)
class Drawn(Event):
    table: str
    roll: int
    name: str
    text: str


@dataclass(frozen=True)
class Noted(Event):
    text: str


@dataclass(frozen=True)
class Found(Event):
    items: tuple[Item, ...]

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        return cls(items_in(fields))

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, found=self.items)


@dataclass(frozen=True)
class ValueSet(Event):
    name: str
    value: int | str

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, values={**scene.values, self.name: self.value})


@dataclass(frozen=True)
class Switched(Event):
    name: str
    on: bool

    def apply(self, scene: Scene) -> Scene:
        others = scene.switches - {self.name}
        return replace(scene, switches=others | {self.name} if self.on else others)


@dataclass(frozen=True)
class SettingChosen(Event):
    name: str
    value: str

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, settings={**scene.settings, self.name: self.value})


@dataclass(frozen=True)
class CallsSet(Event):
    calls: tuple[Call, ...]

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        return cls(tuple(Call(**call) for call in fields["calls"]))

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, calls=self.calls)


@dataclass(frozen=True)
class Drafted(Event):
    draft: Draft | None

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        draft = fields["draft"]
        return cls(draft and Draft(**draft | {"items": items_in(draft)}))

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, draft=self.draft)


@dataclass(frozen=True)
class SceneStarted(Event):
    name: str | None

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, name=self.name, numbered={}, turn=Turn(), calls=())


@dataclass(frozen=True)
class ActorAdded(Event):
    actor: int
    role: Role
    kind: str
    number: int | None
    counters: Mapping[str, int]

    def apply(self, scene: Scene) -> Scene:
        actor = Actor(self.actor, self.role, self.kind, self.number, self.counters)
        return replace(
            scene,
            actors=(*scene.actors, actor),
            kinds={**scene.kinds, self.kind: self.counters} if self.role == "foe" else scene.kinds,
            numbered={**scene.numbered, self.kind: self.number or 0},
            next_id=self.actor + 1,
        )


@dataclass(frozen=True)
class ActorRemoved(Event):
    actor: int

    def apply(self, scene: Scene) -> Scene:
        return replace(
            scene,
            actors=tuple(each for each in scene.actors if each.id != self.actor),
            calls=tuple(call for call in scene.calls if call.actor != self.actor),
        )


@dataclass(frozen=True)
class ActorNamed(Event):
    actor: int
    kind: str
    number: int | None
    nickname: str | None

    def apply(self, scene: Scene) -> Scene:
        return _change(
            scene, self.actor, kind=self.kind, number=self.number, nickname=self.nickname
        )


@dataclass(frozen=True)
class CounterSet(Event):
    actor: int
    name: str
    value: int

    def apply(self, scene: Scene) -> Scene:
        counters = scene.actor(self.actor).counters
        return _change(scene, self.actor, counters={**counters, self.name: self.value})


@dataclass(frozen=True)
class TallySet(Event):
    actor: int
    name: str
    value: int | None
    """None removes it."""

    def apply(self, scene: Scene) -> Scene:
        tallies = _with(scene.actor(self.actor).tallies, self.name, self.value)
        return _change(scene, self.actor, tallies=tallies)


@dataclass(frozen=True)
class LabelSet(Event):
    actor: int
    name: str
    value: str | None
    """None removes it."""

    def apply(self, scene: Scene) -> Scene:
        labels = _with(scene.actor(self.actor).labels, self.name, self.value)
        return _change(scene, self.actor, labels=labels)


@dataclass(frozen=True)
class ConditionSet(Event):
    actor: int
    name: str
    rounds: int | None
    """None lasts until cleared; 0 clears it."""

    def apply(self, scene: Scene) -> Scene:
        conditions = {**scene.actor(self.actor).conditions, self.name: self.rounds}
        lasting = {name: rounds for name, rounds in conditions.items() if rounds != 0}
        return _change(scene, self.actor, conditions=lasting)


@dataclass(frozen=True)
class ItemsSet(Event):
    actor: int
    items: tuple[Item, ...]

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        return cls(fields["actor"], items_in(fields))

    def apply(self, scene: Scene) -> Scene:
        return _change(scene, self.actor, items=self.items)


@dataclass(frozen=True)
class OrderSet(Event):
    heroes: tuple[int, ...]

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, order=self.heroes)


@dataclass(frozen=True)
class TurnSet(Event):
    """Rolls that were still waiting lapse."""

    round: int
    seat: int
    taken: tuple[int, ...]

    def apply(self, scene: Scene) -> Scene:
        played = scene.rounds_played + self.round - scene.turn.round
        turn = Turn(self.round, self.seat, self.taken)
        return replace(scene, turn=turn, rounds_played=played, calls=())


@dataclass(frozen=True)
class TimerSet(Event):
    """Starts or changes a timer. With nothing left, it ends."""

    id: int
    name: str | None
    number: int
    unit: Unit
    left: float
    repeat: str | None
    running: bool
    length: int = 0
    secret: bool = False

    @classmethod
    def of(cls, timer: Timer, **changes: Any) -> "TimerSet":
        return cls(**asdict(timer) | changes)

    def apply(self, scene: Scene) -> Scene:
        timers = {timer.id: timer for timer in scene.timers} | {self.id: Timer(**asdict(self))}
        return replace(
            scene,
            timers=tuple(timers[each] for each in sorted(timers) if timers[each].left > 0),
            next_id=max(scene.next_id, self.id + 1),
        )


def items_in(fields: Mapping[str, Any]) -> tuple[Item, ...]:
    return tuple(Item(**item) for item in fields["items"])


def _with(values: Mapping[str, Any], name: str, value: object) -> dict[str, Any]:
    return {key: each for key, each in {**values, name: value}.items() if each is not None}


def _change(scene: Scene, actor_id: int, **changes: Any) -> Scene:
    actors = (replace(each, **changes) if each.id == actor_id else each for each in scene.actors)
    return replace(scene, actors=tuple(actors))
