"""A hero who comes from another campaign."""

from dataclasses import replace

from companion.commands.play.adding import require_known
from companion.games.icrpg.book import BOOK
from companion.games.icrpg.dying import ROLLED_IN
from companion.games.icrpg.wounds import HURT_IN
from companion.scene import Actor, Scene


def arrival(scene: Scene, hero: Actor) -> Actor:
    require_known(hero, {"class": BOOK.classes, "form": BOOK.forms})
    lasting = {name: n for name, n in hero.counters.items() if name not in (ROLLED_IN, HURT_IN)}
    return replace(hero, counters=lasting)
