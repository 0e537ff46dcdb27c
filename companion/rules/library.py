"""The GM's library, as one game sees it at one moment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from companion.language.words import key
from companion.prep.adventure import Adventure, Section, tour_of
from companion.prep.shipped import shipped_as
from companion.scene import Definition, Figures, Scene, SceneValue
from companion.tables import Tables

ADVENTURE = SceneValue("adventure", "")
"""The title of the one being played."""
REACHED = SceneValue("prepared scene", "")
"""The name of the scene of it that was last set."""


@dataclass(frozen=True)
class Creature:
    """One of the GM's own, or their correction to one of the book's."""

    name: str
    counters: Figures
    """Only those that the GM gave."""
    actions: Sequence[Definition] = ()
    """From a stat block. They become a campaign's own as the creature first enters it."""


@dataclass(frozen=True, eq=False)
class LibraryContents:
    tables: Tables
    """The game's, and then the GM's."""
    adventures: Sequence[Adventure] = ()
    creatures: Sequence[Creature] = ()
    has_book: bool = False
    trouble: str = ""
    """Why none of the GM's own is here, if their library could not be read."""
    taught: Mapping[str, str] = field(default_factory=dict)
    """The GM's own wordings, each with the phrase that it stands for."""

    @property
    def kinds(self) -> list[str]:
        return [creature.name.lower() for creature in self.creatures]

    def creature(self, name: str) -> Creature | None:
        return next((each for each in self.creatures if key(each.name) == key(name)), None)

    def at_hand(self, game_id: str, scene: Scene) -> list[Adventure]:
        """The one being played comes first. Those that we ship are at hand only once started."""
        playing = scene[ADVENTURE]
        tour = tour_of(game_id) if playing else None
        started = [tour] if tour and tour.title == playing else []
        is_own = any(each.title == playing for each in self.adventures)
        if playing and not is_own and (shipped := shipped_as(game_id, playing)):
            started.append(shipped.adventure)
        return sorted([*started, *self.adventures], key=lambda each: each.title != playing)

    def playing(self, game_id: str, scene: Scene) -> Section | None:
        """The prep for the scene in hand, as the library has it now."""
        if not scene.name or key(scene.name) != key(scene[REACHED]):
            return None
        found = self.prepared(game_id, scene, scene[REACHED])
        return found[1] if found and found[0].title == scene[ADVENTURE] else None

    def prepared(self, game_id: str, scene: Scene, name: str) -> tuple[Adventure, Section] | None:
        found = ((each, each.section(name)) for each in self.at_hand(game_id, scene))
        return next(((adventure, section) for adventure, section in found if section), None)
