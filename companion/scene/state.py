"""The scene as a frozen value. Only events make a new one."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal, TypeAlias, TypeVar, cast, overload

from companion.common.wording import ORDINALS
from companion.scene.keys import HP, MAX_HP, TARGET, Figure, Figures, Label, SceneValue

Role: TypeAlias = Literal["hero", "ally", "foe", "obstacle", "vehicle"]
Unit: TypeAlias = Literal["rounds", "turns", "seconds", "beats"]
"""Beats are those of the story: only the GM ticks them."""

# A seat is a hero's id, or one of these. The players sit as one until heroes are entered.
GM = 0
PLAYERS = -1

DEAD = "dead"

_Value = TypeVar("_Value", int, str)


class Switch(StrEnum):
    MUTED = "muted"
    NOT_LISTENING = "not listening"
    TRANSCRIBING = "transcribing"
    FOE_HIT_POINTS_HIDDEN = "foe hit points hidden"


@dataclass(frozen=True)
class Item:
    name: str
    source: str = ""
    """Where the game's data lists it, since two things may share a name."""
    equipped: bool = False
    secret: bool = False
    used: int = 0
    """How many of its uses are gone."""
    worth: int = 0
    """The amount that was rolled for it as it was found."""


@dataclass(frozen=True)
class Lasting:
    """What goes with a condition, besides the rounds that it has left."""

    does: str = ""
    """The wording of its modifiers and triggers."""
    by: int | None = None
    seat: int | None = None
    """Whose turns count its rounds off, if not its bearer's."""
    began_in_round: int = -1
    """As `Scene.rounds_played` counts them."""
    began_in_turn: int | None = None
    uses: int = 0
    """If it has any, it ends with the last."""
    ward: int = 0
    """The damage that it can still soak up."""


@dataclass(frozen=True)
class Definition:
    """An item, spell, action or house rule of the GM's own, or their correction to the book's."""

    name: str
    kind: str
    does: str
    of: str = ""
    """For an action, the creature whose it is."""
    text: str = ""

    @property
    def key(self) -> tuple[str, str]:
        return self.of.casefold(), self.name.casefold()


@dataclass(frozen=True)
class Actor:
    id: int
    role: Role
    kind: str
    """A hero's name, or what a foe or obstacle is: 'goblin'."""
    number: int | None
    counters: Figures
    """The rules' figures. Read one as `actor[FIGURE]`."""
    nickname: str | None = None
    conditions: Mapping[str, int | None] = field(default_factory=dict)
    """Rounds left, or None until cleared."""
    tallies: Mapping[str, int] = field(default_factory=dict)
    """The GM's own counts, under any names. They are no figures of the rules."""
    items: tuple[Item, ...] = ()
    labels: Mapping[Label, str] = field(default_factory=dict)
    lasting: Mapping[str, Lasting] = field(default_factory=dict)
    """For some of the conditions."""

    @overload
    def __getitem__(self, key: Figure) -> int: ...

    @overload
    def __getitem__(self, key: Label) -> str: ...

    def __getitem__(self, key: Figure | Label) -> int | str:
        """A figure that is not on the sheet has its default, and such a label is empty."""
        if isinstance(key, Label):
            return self.labels.get(key, "")
        return self.counters.get(key, key.default)

    def __contains__(self, key: Figure | Label) -> bool:
        return key in (self.labels if isinstance(key, Label) else self.counters)

    @property
    def name(self) -> str:
        return self.nickname or (f"{self.kind} {self.number}" if self.number else self.kind)

    @property
    def hp(self) -> int:
        return self.counters[HP]

    @property
    def max_hp(self) -> int:
        return self.counters[MAX_HP]

    @property
    def is_of_the_party(self) -> bool:
        return self.role in ("hero", "ally")

    @property
    def seat(self) -> int:
        """On whose turn they act."""
        return self.id if self.is_of_the_party else GM

    @property
    def gone(self) -> bool:
        """Dead or overcome. A hero at 0 hit points is not gone yet."""
        return DEAD in self.conditions if self.role == "hero" else self.hp <= 0


@dataclass(frozen=True)
class Timer:
    """A round timer, a turn timer or, in seconds, a real-time countdown."""

    id: int
    name: str | None
    number: int
    """Tells unnamed timers apart: 'the second timer'."""
    unit: Unit
    left: float
    repeat: str | None = None
    running: bool = True
    length: int = 0
    """What it was set for, which is one way to name it."""
    secret: bool = False
    does: str = ""
    """The wording of what happens when it runs out."""
    by: int | None = None
    on: tuple[int, ...] = ()
    """Whose doing that is, and whom it happens to."""

    @property
    def is_countdown(self) -> bool:
        return self.unit == "seconds"

    @property
    def follows_turns(self) -> bool:
        return self.unit in ("rounds", "turns")

    @property
    def remaining(self) -> int:
        return math.ceil(self.left)

    @property
    def reference(self) -> str:
        return self.name or ORDINALS[self.number]

    @property
    def label(self) -> str:
        noun = "countdown" if self.is_countdown else "timer"
        return self.name or (noun if self.number == 1 else f"{self.reference} {noun}")


@dataclass(frozen=True)
class Turn:
    round: int = 0
    seat: int | None = None
    taken: tuple[int, ...] = ()
    """The seats that have had a turn this round, the present one included."""


@dataclass(frozen=True)
class Call:
    """A roll that waits for a player's own die."""

    actor: int
    command: str
    slots: Mapping[str, Any]


@dataclass(frozen=True)
class Draft:
    """Someone who was rolled up, and has not joined the scene."""

    role: Role
    name: str
    counters: Figures
    labels: Mapping[Label, str] = field(default_factory=dict)
    items: tuple[Item, ...] = ()
    count: int = 1

    @property
    def as_actor(self) -> Actor:
        return Actor(
            0, self.role, self.name, None, self.counters, items=self.items, labels=self.labels
        )


@dataclass(frozen=True)
class Scene:
    name: str | None = None
    values: Mapping[SceneValue[Any], int | str] = field(default_factory=dict)
    """Read one as `scene[VALUE]`."""
    actors: tuple[Actor, ...] = ()
    kinds: Mapping[str, Figures] = field(default_factory=dict)
    """The counters that each kind of foe was last added with."""
    numbered: Mapping[str, int] = field(default_factory=dict)
    """The highest number given to each kind in this scene."""
    timers: tuple[Timer, ...] = ()
    order: tuple[int, ...] = ()
    turn: Turn = field(default_factory=Turn)
    rounds_played: int = 0
    found: tuple[Item, ...] = ()
    """The loot last rolled."""
    calls: tuple[Call, ...] = ()
    draft: Draft | None = None
    switches: frozenset[Switch] = frozenset()
    settings: Mapping[str, str] = field(default_factory=dict)
    """Like the switches, these are about the companion. `scene.settings` reads and sets them."""
    definitions: tuple[Definition, ...] = ()
    granted: tuple[str | tuple[str, int], ...] = ()
    """What the GM has said is to count, for the one command that is being run.

    Each is a circumstance, a feature's name, or such a name with the id of whose it is.
    """
    next_id: int = 1
    known: "Scene | None" = None
    """The scene as the players know it, while a secret makes that different."""

    def __getitem__(self, key: SceneValue[_Value]) -> _Value:
        return cast("_Value", self.values.get(key, key.default))

    @property
    def as_known(self) -> "Scene":
        return self.known or self

    def known_as(self, known: "Scene") -> "Scene":
        """This scene, of which the players know that one."""
        if known is self:
            return self
        # Whatever is added next must get the same id in both.
        known, truth = replace(known, next_id=self.next_id), replace(self, known=None)
        return truth if known == truth else replace(truth, known=known)

    def seems(self, actor: Actor) -> Actor:
        """Someone as the players know them."""
        return self.known.actor(actor.id) if self.known else actor

    @property
    def target(self) -> int:
        return self[TARGET]

    @property
    def heroes(self) -> tuple[Actor, ...]:
        """In seating order. Those never seated come last, as they were added."""
        seat = {hero: index for index, hero in enumerate(self.order)}
        heroes = (actor for actor in self.actors if actor.role == "hero")
        return tuple(sorted(heroes, key=lambda hero: seat.get(hero.id, len(seat))))

    @property
    def party(self) -> tuple[Actor, ...]:
        """The heroes, and then their allies."""
        return (*self.heroes, *(actor for actor in self.actors if actor.role == "ally"))

    @property
    def seats(self) -> tuple[int, ...]:
        """A hero who has died in secret keeps theirs, since an empty one would tell."""
        heroes = [hero.id for hero in self.as_known.heroes if not hero.gone]
        allies = (each.id for each in self.as_known.actors if each.role == "ally" and not each.gone)
        return (*(heroes or [PLAYERS]), *allies, GM)

    @property
    def hero_up(self) -> Actor | None:
        """The hero or the ally whose turn it is."""
        return next((each for each in self.party if each.id == self.turn.seat), None)

    def actor(self, actor_id: int) -> Actor:
        return {actor.id: actor for actor in self.actors}[actor_id]

    def find(self, actor_id: int | None) -> Actor | None:
        """Someone who may have left the scene."""
        return next((actor for actor in self.actors if actor.id == actor_id), None)

    def side_of(self, actor: Actor) -> list[Actor]:
        """Everyone who is still fighting beside someone, and that one too."""
        side = self.party if actor.is_of_the_party else self.actors
        return [a for a in side if not a.gone and (a.is_of_the_party or a.role == actor.role)]

    def seat_name(self, seat: int) -> str:
        names = {GM: "GM", PLAYERS: "Players"} | {each.id: each.name for each in self.party}
        return names.get(seat, "Nobody")
