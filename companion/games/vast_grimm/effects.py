"""All that bears on someone's rolls just now: class, skill, würm, drugs and wounds.

Each has `facts` in the data. `ability` changes scores, `roll` adds to a d20 and `dr` moves its DR,
by ability or by kind of test. `is` lists what the rules look for by name.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from companion.commands.play.secrets import is_hushed
from companion.commands.play.verdicts import Bonus
from companion.games.vast_grimm.book import ABILITIES, BOOK, Facts
from companion.scene import Actor

WURM, SECRET_WURM = "würm", "secret würm"
SPARED = "spared agility"
PILLS = "pills"

LOWEST_SCORE = -3
_CARRIED_FREELY = 8


@dataclass(frozen=True)
class Effect:
    name: str
    facts: Facts


def active(actor: Actor | None) -> Iterator[Effect]:
    if not actor:
        return
    for label, entries in ("class", BOOK.classes), ("skill", BOOK.skillz):
        if entry := entries.get(actor.labels.get(label, "")):
            yield Effect(entry.name, entry.facts)
    for entry in map(BOOK.symptoms.__getitem__, symptoms(actor)):
        chosen = {"str" if actor.counters.get(SPARED) else "agi": entry.facts.get("either")}
        yield Effect(entry.name, {"ability": chosen} if "either" in entry.facts else entry.facts)
    for name in (name for name in actor.conditions if name in BOOK.conditions):
        facts = BOOK.conditions[name]
        doses = actor.counters.get(PILLS, 1) if "overdose" in facts else 1
        yield from [Effect(name.removeprefix("on "), facts)] * doses


def symptoms(actor: Actor) -> list[str]:
    """Each is a counter of the days that it has left. At 0 it is only a memory."""
    return [name for name, days in actor.counters.items() if days and name in BOOK.symptoms]


def has(actor: Actor | None, mark: str) -> bool:
    return any(mark in effect.facts.get("is", ()) for effect in active(actor))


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


def score(actor: Actor | None, ability: str) -> int:
    if not actor:
        return 0
    order = list(ABILITIES)
    source = order[order.index(ability) - 1] if has(actor, "rotated") else ability
    own = value = actor.counters.get(source, 0)
    for effect in active(actor):
        changed = value + effect.facts.get("ability", {}).get(ability, 0)
        value = min(changed, max(value, effect.facts.get("ceiling", changed)))
    return max(value, min(own, LOWEST_SCORE))


def as_known(actor: Actor) -> Actor:
    """As the table knows them: without a würm or a condition that came in secret."""
    conditions = {n: each for n, each in actor.conditions.items() if not is_hushed(actor, n)}
    if SECRET_WURM not in actor.labels:
        return replace(actor, conditions=conditions)
    counters = {**actor.counters, **dict.fromkeys(symptoms(actor), 0)}
    labels = {name: each for name, each in actor.labels.items() if name not in (WURM, SECRET_WURM)}
    return replace(actor, counters=counters, labels=labels, conditions=conditions)


def load(actor: Actor) -> int:
    """Our ruling: a Tribute, being a data chip, and armor that is worn weigh nothing."""
    things = (BOOK.thing(item.name) for item in actor.items)
    listed = sum(thing.facts.get("weight", not thing.is_tribute) for thing in things)
    return max(int(listed) + actor.counters.get("load", 0), 0)


def capacity(actor: Actor) -> int:
    """What can be carried freely (p. 48). Twice that is the most that can be carried at all."""
    return score(actor, "str") + _CARRIED_FREELY + amount(actor, "capacity")


def encumbered(actor: Actor) -> bool:
    return load(actor) > capacity(actor)
