"""What happened in an evening, as data. Everyone in it is given by their id."""

from dataclasses import dataclass, field
from typing import TypeAlias

from companion.scene import Actor
from companion.scene.state import Role


@dataclass(frozen=True)
class Joined:
    """A hero or an ally came into the party after play had begun."""

    who: int


@dataclass(frozen=True)
class Appeared:
    """A foe was announced."""

    who: int


@dataclass
class Encounter:
    """All of a scene's dealings between the party and its foes. It grows as they go on."""

    party: set[int] = field(default_factory=set)
    foes: set[int] = field(default_factory=set)
    came_to_blows: bool = False
    rounds: set[int] = field(default_factory=set)


@dataclass(frozen=True)
class Felled:
    """A foe, an obstacle or a vehicle lost its last hit point."""

    who: int
    by: int | None
    role: Role


@dataclass(frozen=True)
class WentDown:
    who: int
    by: int | None


@dataclass(frozen=True)
class GotUp:
    who: int


@dataclass(frozen=True)
class Died:
    """A hero or an ally."""

    who: int
    by: int | None


@dataclass
class Find:
    """Loot that was rolled. Its holder changes as it is handed on."""

    item: str
    finder: int | None
    holder: int | None


@dataclass(frozen=True)
class Received:
    """Something that was bought, given or handed over."""

    item: str
    who: int
    giver: int | None


@dataclass(frozen=True)
class Checked:
    """One of the party rolled a stat, and not against a foe or an obstacle."""

    who: int
    stat: str
    success: bool


Moment: TypeAlias = (
    Joined | Appeared | Encounter | Felled | WentDown | GotUp | Died | Find | Received | Checked
)


@dataclass(frozen=True)
class D20:
    who: int
    face: int


@dataclass(frozen=True)
class Blow:
    victim: int
    amount: int
    by: int | None


@dataclass
class Chapter:
    """One scene."""

    name: str | None
    moments: list[Moment] = field(default_factory=list)
    d20s: list[D20] = field(default_factory=list)
    """The party's."""
    blows: list[Blow] = field(default_factory=list)


@dataclass
class Story:
    at_no_hit_points: str
    """What the game calls a hero who has none, such as "dying"."""
    heroes: list[int] = field(default_factory=list)
    """Those who set out."""
    cast: dict[int, Actor] = field(default_factory=dict)
    """Everyone whom the players have met, as they last knew them."""
    chapters: list[Chapter] = field(default_factory=list)

    @property
    def moments(self) -> list[Moment]:
        return [moment for chapter in self.chapters for moment in chapter.moments]

    def opponents(self, chapter: Chapter) -> set[int]:
        """The foes who took part in its encounter, and the others of their kinds who appeared."""
        encounters = (each for each in chapter.moments if isinstance(each, Encounter))
        engaged = {foe for encounter in encounters for foe in encounter.foes}
        kinds = {self.cast[foe].kind for foe in engaged}
        appeared = (each.who for each in chapter.moments if isinstance(each, Appeared))
        return engaged | {foe for foe in appeared if self.cast[foe].kind in kinds}
