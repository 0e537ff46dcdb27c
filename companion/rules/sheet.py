"""What the core must know of a game's sheets. Each part has a default that suits a plain game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.scene import DEAD, HP, MAX_HP, TEMPORARY_HP, Actor, Figure, Figures, Scene
from companion.scene.events import ConditionSet, CounterSet, Event

MONEY = Figure("money", "coin")


@dataclass(frozen=True)
class SheetLayout:
    """The figures that the GM can name."""

    stats: Sequence[Figure]
    """What a check rolls."""
    traits: Sequence[Figure] = ()
    """The others that are given when someone is added, and can be set."""
    gauges: Sequence[Figure] = ()
    """Those that come and go in play, such as sanity. They are shown beside a name."""
    usual_hit_points: int = 10
    """For anyone whom the default commands add with none given."""

    money: Figure = MONEY
    """What a hero's own is kept under."""

    @cached_property
    def by_key(self) -> Mapping[str, Figure]:
        """The grammar gives a figure as its key."""
        return {str(each): each for each in (HP, MAX_HP, *self.stats, *self.traits, *self._gauges)}

    @property
    def _gauges(self) -> Sequence[Figure]:
        return list(dict.fromkeys([*self.gauges, TEMPORARY_HP]))

    def counts(self, actor: Actor) -> list[tuple[str, int]]:
        """The gauges that someone has, and then the GM's own counts."""
        gauges = [(gauge.spoken, actor[gauge]) for gauge in self._gauges if gauge in actor]
        return [*gauges, *actor.tallies.items()]


def _plain_figures(figures: Figures) -> str:
    return ", ".join(f"{name} {value}" for name, value in figures.items() if name != MAX_HP)


def _plain_sheet(scene: Scene, actor: Actor) -> str:
    others = {name: value for name, value in actor.counters.items() if name != HP}
    return ", ".join(filter(None, [f"{actor.hp} of {actor.max_hp} HP", _plain_figures(others)]))


@dataclass(frozen=True)
class Presentation:
    """How a game puts its figures into words."""

    target: str = "target"
    """What it calls the number that a d20 must reach."""
    sheet: Callable[[Scene, Actor], str] = _plain_sheet
    """An actor's figures, in a line."""
    status_text: Callable[[Actor], str] = lambda actor: ""
    """What must be said of someone besides their hit points, if anything."""
    welcome: tuple[str, str] = ("roll d20", "timer 3")
    """Two phrases to try first."""
    badges: Callable[[Scene, Actor], Sequence[str]] = lambda scene, actor: ()
    """What the screen keeps in view under someone's name."""
    calendar: Callable[[Scene], Sequence[str]] = lambda scene: ()
    """How the campaign stands, in a few words each."""
    turn: Callable[[Actor], str] = lambda actor: ""
    """What a foe may do on its turn, where the book says."""


def _plain_put_at(actor: Actor, hp: int) -> list[Event]:
    revived = [ConditionSet(actor.id, DEAD, 0)] if hp and DEAD in actor.conditions else []
    return [CounterSet(actor.id, HP, hp), *revived]


def _plain_death(actor: Actor) -> list[Event]:
    marked = [ConditionSet(actor.id, DEAD, None)] if actor.role == "hero" else []
    return [CounterSet(actor.id, HP, 0), *marked]


@dataclass(frozen=True)
class HitPointRules:
    """What follows in a game from hit points being set outright."""

    put_at: Callable[[Actor, int], Sequence[Event]] = _plain_put_at
    death: Callable[[Actor], Sequence[Event]] = _plain_death
    bar_to_healing: Callable[[Actor], str] = lambda actor: ""
    """Why someone cannot be healed just now, if they cannot."""
    stays: Callable[[Scene, Actor], bool] = lambda scene, actor: False
    """Whether one who is no hero comes along to the next scene."""


@dataclass(frozen=True)
class Bestiary:
    """How the GM's own figures for a creature sit with the book's."""

    filed_as: Callable[[str], str] = lambda kind: kind
    """The one name for a kind that goes by several."""
    sheet: Callable[[str, Figures], str] = lambda kind, figures: _plain_figures(figures)
    """A kind's figures in a line, with these in place of the book's."""
