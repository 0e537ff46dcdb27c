"""How much a hero can equip and carry (pp. 26, 47, 197)."""

import math
from collections.abc import Iterator
from dataclasses import replace

from companion.games.icrpg import figures
from companion.games.icrpg.book import BOOK, Gear
from companion.games.icrpg.sheet import CARRIED_SLOTS, EQUIPPED_SLOTS, SCHOOL, School
from companion.rules import Outcome
from companion.scene import Actor

_SLOTS = 10
_MOST_WEAPONS = 3
_SPELLS_TO_A_BOOK = 5
_RUNES_TO_A_SLOT = 10


def given(hero: Actor, gear: Gear) -> Actor:
    """The hero with this equipped or, failing that, carried."""
    wearing = replace(hero, items=(*hero.items, gear.item(equipped=True)))
    unwearable = gear.type == "food" or over_equipped(wearing)
    return replace(hero, items=(*hero.items, gear.item())) if unwearable else wearing


def over_equipped(hero: Actor) -> str:
    if sum(gear.type == "weapon" for gear in figures.equipped(hero)) > _MOST_WEAPONS:
        return f"{_MOST_WEAPONS} weapons"
    room = _SLOTS + figures.extra(hero, EQUIPPED_SLOTS)
    return f"{room} things" if slots(hero, equipped=True) > room else ""


def capacity(hero: Actor) -> int:
    return _SLOTS + figures.extra(hero, CARRIED_SLOTS)


def slots(hero: Actor, equipped: bool) -> int:
    """Powers take none. What spells take depends on the school."""
    things = [BOOK.record(item) for item in hero.items if item.equipped == equipped]
    spells, school = sum(gear.type == "INT spell" for gear in things), hero[SCHOOL]
    if school == School.GODS:
        spells = 0
    elif school == School.YOG:
        spells -= _SPELLS_TO_A_BOOK * sum(gear.name == "Spell Book" for gear in things)
    elif school == School.NATURE and not equipped:
        spells = math.ceil(spells / _RUNES_TO_A_SLOT)
    return max(spells, 0) + sum(gear.slots for gear in things if not gear.is_spell)


def overloaded(was: Actor, now: Actor) -> bool:
    """Whether a change adds to the load, and leaves more than there is room for."""
    return slots(now, equipped=False) > max(capacity(now), slots(was, equipped=False))


def due(was: Actor, hero: Actor) -> Iterator[Outcome]:
    """Loot is never lost for want of room. The GM is told, and decides what goes."""
    if hero.items != was.items and overloaded(was, hero):
        load = slots(hero, equipped=False)
        yield Outcome(f"{hero.name} carries {load}, and has room for {capacity(hero)}.")
