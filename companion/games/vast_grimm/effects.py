"""All that bears on someone's rolls just now: class, skill, würm, drugs and wounds.

Each has `facts` in the data. `ability` changes scores, `roll` adds to a d20 and `dr` moves its DR,
by ability or by kind of test. `is` lists what the rules look for by name.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from companion.commands.play.verdicts import Bonus
from companion.games.vast_grimm.book import BOOK, Facts
from companion.games.vast_grimm.sheet import (
    ABILITIES,
    AGI,
    PILLS,
    SKILL,
    SPARED_AGILITY,
    STR,
    UNLISTED_LOAD,
    Mark,
    marks_in,
)
from companion.scene import CLASS, Actor, Figure

LOWEST_SCORE = -3
_CARRIED_FREELY = 8


@dataclass(frozen=True)
class Effect:
    name: str
    facts: Facts


def active(actor: Actor | None) -> Iterator[Effect]:
    if not actor:
        return
    for label, entries in (CLASS, BOOK.classes), (SKILL, BOOK.skillz):
        if entry := entries.get(actor[label]):
            yield Effect(entry.name, entry.facts)
    for entry in map(BOOK.symptoms.__getitem__, symptoms(actor)):
        chosen = {STR if actor[SPARED_AGILITY] else AGI: entry.facts.get("either")}
        yield Effect(entry.name, {"ability": chosen} if "either" in entry.facts else entry.facts)
    for name in (name for name in actor.conditions if name in BOOK.conditions):
        facts = BOOK.conditions[name]
        doses = actor[PILLS] if "overdose" in facts else 1
        yield from [Effect(name.removeprefix("on "), facts)] * doses


def symptoms(actor: Actor) -> list[Figure]:
    """Each is a counter of the days that it has left. At 0 it is only a memory."""
    return [name for name, days in actor.counters.items() if days and name in BOOK.symptoms]


def has(actor: Actor | None, mark: Mark) -> bool:
    return any(mark in marks_in(effect.facts) for effect in active(actor))


def amount(actor: Actor | None, fact: str) -> int:
    return sum(int(effect.facts.get(fact, 0)) for effect in active(actor))


def named(actor: Actor | None, fact: str) -> list[str]:
    return [str(effect.facts[fact]) for effect in active(actor) if fact in effect.facts]


def modifiers(actor: Actor | None, fact: str, kinds: Collection[str]) -> list[Bonus]:
    return [
        (effect.name, change)
        for effect in active(actor)
        for kind, change in effect.facts.get(fact, {}).items()
        if kind in kinds
    ]


def score(actor: Actor | None, ability: Figure) -> int:
    if not actor:
        return 0
    source = ABILITIES[ABILITIES.index(ability) - 1] if has(actor, Mark.ROTATED) else ability
    own = value = actor[source]
    for effect in active(actor):
        changed = value + effect.facts.get("ability", {}).get(ability, 0)
        value = min(changed, max(value, effect.facts.get("ceiling", changed)))
    return max(value, min(own, LOWEST_SCORE))


def load(actor: Actor) -> int:
    """Our ruling: a Tribute, being a data chip, and armor that is worn weigh nothing."""
    things = (BOOK.thing(item.name) for item in actor.items)
    listed = sum(thing.facts.get("weight", not thing.is_tribute) for thing in things)
    return max(int(listed) + actor[UNLISTED_LOAD], 0)


def capacity(actor: Actor) -> int:
    """What can be carried freely (p. 48). Twice that is the most that can be carried at all."""
    return score(actor, STR) + _CARRIED_FREELY + amount(actor, "capacity")


def encumbered(actor: Actor) -> bool:
    return load(actor) > capacity(actor)
