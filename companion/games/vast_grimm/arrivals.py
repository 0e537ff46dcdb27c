"""A hero who comes from another campaign, where days, fights and foes had other numbers."""

from dataclasses import replace

from companion.commands.play.adding import require_known
from companion.games.vast_grimm import drugs
from companion.games.vast_grimm.book import BOOK
from companion.games.vast_grimm.sheet import (
    DAY,
    LAST_TOOK,
    MET_CARRIER,
    RESTED_AFTER,
    SKILL,
    SLEPT_ON,
    UNFED_ON,
    WURM,
)
from companion.scene import CLASS, Actor, Scene

_DATED = (UNFED_ON, SLEPT_ON, RESTED_AFTER)


def arrival(scene: Scene, hero: Actor) -> Actor:
    wurms = [entry.name for entry in BOOK.entries("würms")]
    own = [each.name for each in scene.definitions]
    require_known(hero, {CLASS: [*BOOK.classes, *own], SKILL: [*BOOK.skillz, *own], WURM: wurms})
    lasting = {
        name: value
        for name, value in hero.counters.items()
        if name not in _DATED and name not in MET_CARRIER
    }
    # Our ruling: an addict arrives having had today's dose.
    doses = {LAST_TOOK[drug]: scene[DAY] for drug in drugs.addictions(hero)}
    return replace(hero, counters=lasting | doses)
