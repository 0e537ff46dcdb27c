"""A hero who comes from another campaign."""

from dataclasses import replace

from companion.commands.play.adding import require_known
from companion.games.icrpg.book import BOOK
from companion.games.icrpg.sheet import DEATH_ROLL_ROUND, FORM, HURT_IN_ROUND
from companion.scene import CLASS, Actor, Scene


def arrival(scene: Scene, hero: Actor) -> Actor:
    require_known(
        hero,
        {
            CLASS: [*BOOK.classes, *BOOK.callings, *(each.name for each in scene.definitions)],
            FORM: BOOK.forms,
        },
    )
    lasting = {
        name: n
        for name, n in hero.counters.items()
        if name not in (DEATH_ROLL_ROUND, HURT_IN_ROUND)
    }
    return replace(hero, counters=lasting)
