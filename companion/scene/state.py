"""The scene as a frozen value. Only events make a new one."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from companion.common.wording import ORDINALS

Role: TypeAlias = Literal["hero", "foe", "obstacle", "vehicle"]
Unit: TypeAlias = Literal["rounds", "turns", "seconds", "beats"]
"""Beats are those of the story: only the GM ticks them."""

# A seat is a hero's id, or one of these. The players sit as one until heroes are entered.
GM = 0
PLAYERS = -1

DEAD = "dead"
TRANSCRIBING = "transcribing"
"""The switch that has the table's talk written down."""


@dataclass(frozen=True)
class Item:
    name: str
    source: str = ""
    """Where the game's data lists it, since two things may share a name."""
    equipped: bool = False
    secret: bool = False


@dataclass(frozen=True)
class Actor:
    id: int
    role: Role
    kind: str
    """A hero's name, or what a foe or obstacle is: 'goblin'."""
    number: int | None
    counters: Mapping[str, int]
    nickname: str | None = None
    conditions: Mapping[str, int | None] = field(default_factory=dict)
    """Rounds left, or None until cleared."""
    tallies: Mapping[str, int] = field(default_factory=dict)
    items: tuple[Item, ...] = ()
    labels: Mapping[str, str] = field(default_factory=dict)
    """What is words and not a number, such as a class."""

    @property
    def name(self) -> str:
        return self.nickname or (f"{self.kind} {self.number}" if self.number else self.kind)

    @property
    def hp(self) -> int:
        return self.counters["hp"]

    @property
    def max_hp(self) -> int:
        return self.counters["max_hp"]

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
    counters: Mapping[str, int]
    labels: Mapping[str, str] = field(default_factory=dict)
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
    values: Mapping[str, int | str] = field(default_factory=dict)
    """Whatever a game keeps about the room or the campaign, such as the target."""
    actors: tuple[Actor, ...] = ()
    kinds: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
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
    switches: frozenset[str] = frozenset()
    settings: Mapping[str, str] = field(default_factory=dict)
    """Like the switches, these are about the companion and not the game, so undo leaves them."""
    next_id: int = 1

    @property
    def target(self) -> int:
        return int(self.values["target"])

    @property
    def heroes(self) -> tuple[Actor, ...]:
        """In seating order. Those never seated come last, as they were added."""
        seat = {hero: index for index, hero in enumerate(self.order)}
        heroes = (actor for actor in self.actors if actor.role == "hero")
        return tuple(sorted(heroes, key=lambda hero: seat.get(hero.id, len(seat))))

    @property
    def seats(self) -> tuple[int, ...]:
        return (*([hero.id for hero in self.heroes if not hero.gone] or [PLAYERS]), GM)

    @property
    def hero_up(self) -> Actor | None:
        return next((hero for hero in self.heroes if hero.id == self.turn.seat), None)

    def actor(self, actor_id: int) -> Actor:
        return {actor.id: actor for actor in self.actors}[actor_id]

    def seat_name(self, seat: int) -> str:
        names = {GM: "GM", PLAYERS: "Players"} | {hero.id: hero.name for hero in self.heroes}
        return names.get(seat, "Nobody")
