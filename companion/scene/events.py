"""Facts, as the journal keeps them. Each holds its result, so replay needs no rules.

These names and fields are a file format: every later version must read them.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar, Literal, NamedTuple, Self

from companion.scene.keys import TARGET, Figure, Figures, Label, SceneValue
from companion.scene.state import (
    Actor,
    Call,
    Definition,
    Draft,
    Item,
    Lasting,
    Role,
    Scene,
    Switch,
    Timer,
    Turn,
    Unit,
)


class Place(NamedTuple):
    """Where in a scene something is kept that may be secret."""

    actor: int | None
    part: Literal["counters", "labels", "tallies", "conditions", "items", "values", "draft"]
    name: str


@dataclass(frozen=True)
class Event:
    changes_a_sheet: ClassVar[bool] = False

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        """From the plain data that `asdict` made of it."""
        return cls(**fields)

    def apply(self, scene: Scene) -> Scene:
        return scene

    def apply_to_known(self, known: Scene, truth: Scene) -> Scene:
        """What it does to the scene that the players know. `truth` has had it already."""
        return self.apply(known)

    @property
    def is_only_a_record(self) -> bool:
        """Whether it leaves the scene as it was, as the fact of a roll does."""
        return type(self).apply is Event.apply

    @property
    def can_be_hidden(self) -> bool:
        """Who is there, whose turn it is and the like are plain to all."""
        return False

    @property
    def holds_a_secret(self) -> bool:
        """Whether it is about a timer or an item that is marked as secret."""
        return False

    def changed_places(self, before: Scene) -> Sequence[Place]:
        """What it changes, and reading it out would disclose."""
        return ()


@dataclass(frozen=True)
class Concealable(Event):
    @property
    def can_be_hidden(self) -> bool:
        return True


@dataclass(frozen=True)
class SheetChange(Concealable):
    changes_a_sheet = True


@dataclass(frozen=True)
class Rolled(Concealable):
    notation: str
    faces: tuple[int, ...]
    total: int
    sides: tuple[int, ...] = ()
    by: int | None = None
    purpose: str = ""
    in_the_open: bool = False
    """The players' version may show its faces."""

    def showing(self, sides: int) -> list[int]:
        """The faces of our own dice of that size."""
        return [face for each, face in zip(self.sides, self.faces, strict=False) if each == sides]


@dataclass(frozen=True)
class Judged(Concealable):
    """A check or a test, once, however many exchanges it took."""

    actor: int | None
    face: int | None
    """Of the d20. A total that was read out has none, and nor have cards."""
    own: bool
    """A player threw it."""
    critical: bool
    fumble: bool
    success: bool | None = None
    """A contest has a winner, and no verdict."""


@dataclass(frozen=True)
class Wounded(Concealable):
    """The whole blow, even if there were fewer hit points to lose."""

    actor: int
    amount: int
    by: int | None = None


@dataclass(frozen=True)
class SessionEnded(Event):
    pass


@dataclass(frozen=True)
class Drawn(Concealable):
    table: str
    roll: int
    name: str
    text: str


@dataclass(frozen=True)
class ItemsNamed(Concealable):
    """The reply named these aloud, so the players' totals may list them."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class CreatureKept(Event):
    """A change to the library, with what undo puts back there. None is no such creature."""

    name: str
    before: Figures | None
    after: Figures | None
    actions: tuple[Definition, ...] = ()
    """Those of its stat block, if it is forgotten."""

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        actions = tuple(Definition(**each) for each in fields.get("actions", ()))
        return cls(fields["name"], fields["before"], fields["after"], actions)


@dataclass(frozen=True)
class WordingTaught(Event):
    """A change to the library too: what one of the GM's own wordings meant, and means now."""

    wording: str
    before: str | None
    after: str | None


@dataclass(frozen=True)
class Noted(Concealable):
    text: str


@dataclass(frozen=True)
class Found(Concealable):
    items: tuple[Item, ...]

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        return cls(items_in(fields))

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, found=self.items)

    def apply_to_known(self, known: Scene, truth: Scene) -> Scene:
        return replace(known, found=without_secrets(self.items) or known.found)

    @property
    def holds_a_secret(self) -> bool:
        return any(item.secret for item in self.items)

    def changed_places(self, before: Scene) -> Sequence[Place]:
        return [Place(None, "items", item.name) for item in self.items]


@dataclass(frozen=True)
class ValueSet(Concealable):
    name: SceneValue[Any]
    value: int | str

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, values={**scene.values, self.name: self.value})

    @property
    def can_be_hidden(self) -> bool:
        return self.name != TARGET

    def changed_places(self, before: Scene) -> Sequence[Place]:
        return [Place(None, "values", self.name)]


@dataclass(frozen=True)
class Switched(Event):
    name: Switch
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
class Drafted(Concealable):
    draft: Draft | None

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        draft = fields["draft"]
        return cls(draft and Draft(**draft | {"items": items_in(draft)}))

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, draft=self.draft)

    def changed_places(self, before: Scene) -> Sequence[Place]:
        return [Place(None, "draft", "")]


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
    counters: Figures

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
class SideChanged(Event):
    actor: int
    role: Role

    def apply(self, scene: Scene) -> Scene:
        return _change(scene, self.actor, role=self.role)


@dataclass(frozen=True)
class CounterSet(SheetChange):
    actor: int
    name: Figure
    value: int | None
    """None takes it off the sheet."""

    def apply(self, scene: Scene) -> Scene:
        counters = _with(scene.actor(self.actor).counters, self.name, self.value)
        return _change(scene, self.actor, counters=counters)

    def changed_places(self, before: Scene) -> Sequence[Place]:
        return [Place(self.actor, "counters", self.name)]


@dataclass(frozen=True)
class TallySet(SheetChange):
    actor: int
    name: str
    value: int | None
    """None removes it."""

    def apply(self, scene: Scene) -> Scene:
        tallies = _with(scene.actor(self.actor).tallies, self.name, self.value)
        return _change(scene, self.actor, tallies=tallies)

    def changed_places(self, before: Scene) -> Sequence[Place]:
        return [Place(self.actor, "tallies", self.name)]


@dataclass(frozen=True)
class LabelSet(SheetChange):
    actor: int
    name: Label
    value: str | None
    """None removes it."""

    def apply(self, scene: Scene) -> Scene:
        labels = _with(scene.actor(self.actor).labels, self.name, self.value)
        return _change(scene, self.actor, labels=labels)

    def changed_places(self, before: Scene) -> Sequence[Place]:
        return [Place(self.actor, "labels", self.name)]


@dataclass(frozen=True)
class ConditionSet(SheetChange):
    actor: int
    name: str
    rounds: int | None
    """None lasts until cleared; 0 clears it."""

    def apply(self, scene: Scene) -> Scene:
        conditions = {**scene.actor(self.actor).conditions, self.name: self.rounds}
        lasting = {name: rounds for name, rounds in conditions.items() if rounds != 0}
        records = scene.actor(self.actor).lasting
        kept = {name: record for name, record in records.items() if name in lasting}
        return _change(scene, self.actor, conditions=lasting, lasting=kept)

    def changed_places(self, before: Scene) -> Sequence[Place]:
        return [Place(self.actor, "conditions", self.name)]


@dataclass(frozen=True)
class LastingSet(SheetChange):
    """It follows the `ConditionSet` of that name."""

    actor: int
    name: str
    lasting: Lasting

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        return cls(fields["actor"], fields["name"], Lasting(**fields["lasting"]))

    def apply(self, scene: Scene) -> Scene:
        actor = scene.actor(self.actor)
        if self.name not in actor.conditions:  # The players do not know of it.
            return scene
        return _change(scene, self.actor, lasting={**actor.lasting, self.name: self.lasting})

    def changed_places(self, before: Scene) -> Sequence[Place]:
        return [Place(self.actor, "conditions", self.name)]


@dataclass(frozen=True)
class Defined(Event):
    """Each takes the place of any with its name. One that does nothing only removes that."""

    definitions: tuple[Definition, ...]

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        return cls(tuple(Definition(**each) for each in fields["definitions"]))

    def apply(self, scene: Scene) -> Scene:
        by_key = {each.key: each for each in (*scene.definitions, *self.definitions)}
        return replace(scene, definitions=tuple(each for each in by_key.values() if each.does))


@dataclass(frozen=True)
class ItemsSet(SheetChange):
    actor: int
    items: tuple[Item, ...]

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        return cls(fields["actor"], items_in(fields))

    def apply(self, scene: Scene) -> Scene:
        return _change(scene, self.actor, items=self.items)

    def apply_to_known(self, known: Scene, truth: Scene) -> Scene:
        return _change(known, self.actor, items=without_secrets(self.items))

    @property
    def holds_a_secret(self) -> bool:
        return any(item.secret for item in self.items)

    def changed_places(self, before: Scene) -> Sequence[Place]:
        had = (item for actor in before.actors if actor.id == self.actor for item in actor.items)
        was, now = Counter(had), Counter(self.items)
        return [Place(self.actor, "items", item.name) for item in (was - now) + (now - was)]


@dataclass(frozen=True)
class OrderSet(Event):
    heroes: tuple[int, ...]

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, order=self.heroes)


@dataclass(frozen=True)
class TurnSet(Event):
    """It clears the rolls that were waiting. Any that are still owed are set again after it."""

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
    does: str = ""
    by: int | None = None
    on: tuple[int, ...] = ()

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

    def apply_to_known(self, known: Scene, truth: Scene) -> Scene:
        return (replace(self, left=0) if self.secret else self).apply(known)

    @property
    def holds_a_secret(self) -> bool:
        return self.secret


def without_secrets(items: Sequence[Item]) -> tuple[Item, ...]:
    return tuple(item for item in items if not item.secret)


def items_in(fields: Mapping[str, Any]) -> tuple[Item, ...]:
    return tuple(Item(**item) for item in fields["items"])


def _with(values: Mapping[Any, Any], name: str, value: object) -> dict[Any, Any]:
    return {key: each for key, each in {**values, name: value}.items() if each is not None}


def _change(scene: Scene, actor_id: int, **changes: Any) -> Scene:
    actors = (replace(each, **changes) if each.id == actor_id else each for each in scene.actors)
    return replace(scene, actors=tuple(actors))
