"""A hero who comes from another campaign, where days, fights and foes had other numbers."""

from dataclasses import replace

from companion.commands.play.adding import require_known
from companion.games.vast_grimm import arms, drugs, hunger, rest
from companion.games.vast_grimm.book import BOOK
from companion.games.vast_grimm.effects import WURM
from companion.scene import Actor, Scene

_DATED = (*arms.KNACKS, hunger.UNFED_ON, rest.SLEPT_ON, rest.RESTED_AFTER)


def arrival(scene: Scene, hero: Actor) -> Actor:
    wurms = [entry.name for entry in BOOK.entries("würms")]
    require_known(hero, {"class": BOOK.classes, "skill": BOOK.skillz, WURM: wurms})
    lasting = {
        name: value
        for name, value in hero.counters.items()
        if name not in _DATED and not name.startswith("met ")
    }
    # Our ruling: an addict arrives having had today's dose.
    doses = dict.fromkeys(map(drugs.taken_on, drugs.addictions(hero)), int(scene.values["day"]))
    return replace(hero, counters=lasting | doses)
