"""What is on a sheet, once bio-form and equipped gear are counted (pp. 23-26, 97)."""

from companion.common.wording import joined
from companion.games.icrpg.book import BOOK, Gear
from companion.games.icrpg.sheet import (
    ALL_ROLLS,
    ARMOR,
    CHUNK_HP,
    CHUNKS,
    CON,
    EFFORT_DICE,
    ESTIMATED,
    FORM,
    SCHOOL,
    SPEED,
    STATS,
    GearEffect,
)
from companion.scene import CLASS, Actor, Figure, at_full

_MOST_GEAR_ARMOR = 10


def figure(actor: Actor | None, trait: Figure) -> int:
    return _own(actor, trait) + extra(actor, trait) if actor else 0


def extra(actor: Actor, trait: Figure) -> int:
    """What bio-form and gear add."""
    worn = sum(gear.bonuses.get(trait, 0) for gear in equipped(actor))
    if trait == ARMOR:
        worn += figure(actor, CON) if has_effect(actor, GearEffect.CON_TO_ARMOR) else 0
        worn = min(worn, _MOST_GEAR_ARMOR)
    form = BOOK.forms.get(actor[FORM])
    inborn: int = form.facts["bonuses"].get(trait, 0) if form else 0
    return inborn + worn + (extra(actor, ALL_ROLLS) if trait in STATS else 0)


def best(actor: Actor | None, *stats: Figure) -> Figure:
    return max(stats, key=lambda stat: figure(actor, stat))


def equipped(actor: Actor | None) -> list[Gear]:
    return [BOOK.record(item) for item in actor.items if item.equipped] if actor else []


def has_effect(actor: Actor | None, effect: GearEffect) -> bool:
    return any(effect in gear.effects for gear in equipped(actor))


def reminders(actor: Actor | None, trait: Figure) -> list[str]:
    """Bonuses that depend on the moment. They are shown, for the GM to call."""
    bearing = (gear for gear in equipped(actor) if {trait, ALL_ROLLS} & set(gear.conditional))
    return [f"Not counted: {gear.name}. {gear.text}" for gear in bearing]


def describe(actor: Actor) -> str:
    school = f"{actor[SCHOOL]} magic" if SCHOOL in actor else ""
    estimate = "(our estimate)" if actor[ESTIMATED] else ""
    parts = [
        joined(actor[FORM], actor[CLASS]),
        school,
        joined(f"{actor.hp} of {actor.max_hp} HP", estimate),
    ]
    if ARMOR in actor:
        parts.append(f"armor {figure(actor, ARMOR)}")
    for trait in (ALL_ROLLS, *STATS, *EFFORT_DICE):
        if trait in actor or (trait != ALL_ROLLS and extra(actor, trait)):
            name = trait.upper() if trait in STATS else trait.spoken
            parts.append(f"{name} {figure(actor, trait):+}")
    if CHUNKS in actor:
        parts += [f"chunks {' '.join(map(str, chunks(actor).values()))}", actor[SPEED]]
    return ", ".join(filter(None, parts))


def chunks(actor: Actor) -> dict[int, int]:
    """The hit points of each of a vehicle's chunks."""
    numbers = range(1, actor[CHUNKS] + 1)
    return {number: actor[CHUNK_HP[number]] for number in numbers}


def chunk_counters(count: int, size: int) -> dict[Figure, int]:
    chunk_hp = {CHUNK_HP[number + 1]: size for number in range(count)}
    return {CHUNKS: count, **at_full(count * size), **chunk_hp}


def _own(actor: Actor, trait: Figure) -> int:
    return actor[ALL_ROLLS] if trait in STATS and trait not in actor else actor[trait]
