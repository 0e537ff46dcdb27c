"""What is on a sheet, once bio-form and equipped gear are counted (pp. 23-26, 97)."""

from companion.games.icrpg.book import BOOK, Gear
from companion.scene import Actor

STATS = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
EFFORT_DICE = {"basic": 4, "weapon": 6, "magic": 8, "ultimate": 12}
SPOKEN = (
    STATS
    | {kind: f"{kind} effort" for kind in EFFORT_DICE}
    | {"armor": "armor", "all_rolls": "bonus", "hearts": "hearts", "hp": "hit points"}
    | {"max_hp": "maximum hit points"}
)
BASE_ARMOR = 10
_MOST_GEAR_ARMOR = 10


def figure(actor: Actor | None, trait: str) -> int:
    return _own(actor, trait) + extra(actor, trait) if actor else 0


def extra(actor: Actor, trait: str) -> int:
    """What bio-form and gear add."""
    worn = sum(gear.bonuses.get(trait, 0) for gear in equipped(actor))
    if trait == "armor":
        worn += figure(actor, "con") if has_effect(actor, "CON to armor") else 0
        worn = min(worn, _MOST_GEAR_ARMOR)
    form = BOOK.forms.get(actor.labels.get("form", ""))
    inborn: int = form.facts["bonuses"].get(trait, 0) if form else 0
    return inborn + worn + (extra(actor, "all_rolls") if trait in STATS else 0)


def best(actor: Actor | None, *stats: str) -> str:
    return max(stats, key=lambda stat: figure(actor, stat))


def equipped(actor: Actor | None) -> list[Gear]:
    return [BOOK.record(item) for item in actor.items if item.equipped] if actor else []


def has_effect(actor: Actor | None, effect: str) -> bool:
    return any(effect in gear.effects for gear in equipped(actor))


def reminders(actor: Actor | None, trait: str) -> list[str]:
    """Bonuses that depend on the moment. They are shown, for the GM to call."""
    bearing = (gear for gear in equipped(actor) if {trait, "all_rolls"} & set(gear.conditional))
    return [f"Not counted: {gear.name}. {gear.text}" for gear in bearing]


def describe(actor: Actor) -> str:
    calling = " ".join(actor.labels[name] for name in ("form", "class") if name in actor.labels)
    school = actor.labels.get("school")
    estimate = " (our estimate)" if actor.counters.get("estimated") else ""
    parts = [calling, school and f"{school} magic", f"{actor.hp} of {actor.max_hp} HP{estimate}"]
    if "armor" in actor.counters:
        parts.append(f"armor {figure(actor, 'armor')}")
    for trait in ("all_rolls", *STATS, *EFFORT_DICE):
        if trait in actor.counters or (trait != "all_rolls" and extra(actor, trait)):
            parts.append(
                f"{trait.upper() if trait in STATS else SPOKEN[trait]} {figure(actor, trait):+}"
            )
    if "chunks" in actor.counters:
        parts += [f"chunks {' '.join(map(str, chunks(actor).values()))}", actor.labels.get("speed")]
    return ", ".join(filter(None, parts))


def chunks(actor: Actor) -> dict[int, int]:
    """The hit points of each of a vehicle's chunks."""
    numbers = range(1, actor.counters.get("chunks", 0) + 1)
    return {number: actor.counters[f"chunk {number}"] for number in numbers}


def chunk_counters(count: int, size: int) -> dict[str, int]:
    whole = {"chunks": count, "hp": count * size, "max_hp": count * size}
    return whole | {f"chunk {number + 1}": size for number in range(count)}


def _own(actor: Actor, trait: str) -> int:
    if trait in STATS:  # A foe's one bonus covers every stat that it has no figure for (p. 97).
        return actor.counters.get(trait, actor.counters.get("all_rolls", 0))
    return actor.counters.get(trait, BASE_ARMOR if trait == "armor" else 0)
