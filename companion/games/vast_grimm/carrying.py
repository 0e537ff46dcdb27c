"""How much someone carries, and how much they can (p. 48)."""

from companion.games.vast_grimm.book import BOOK
from companion.games.vast_grimm.rulebook import RULEBOOK
from companion.games.vast_grimm.sheet import CAPACITY, STR, UNLISTED_LOAD
from companion.scene import Actor, Scene


def load(actor: Actor) -> int:
    """Our ruling: a Tribute, being a data chip, and armor that is worn weigh nothing."""
    things = (BOOK.thing(item.name) for item in actor.items)
    listed = sum(thing.weight for thing in things if not thing.is_spell)
    return max(listed + actor[UNLISTED_LOAD], 0)


def capacity(scene: Scene, actor: Actor) -> int:
    """What can be carried freely. Twice that is the most that can be carried at all."""
    return RULEBOOK.figure(scene, actor, STR) + RULEBOOK.figure(scene, actor, CAPACITY)


def encumbered(scene: Scene, actor: Actor) -> bool:
    return load(actor) > capacity(scene, actor)
