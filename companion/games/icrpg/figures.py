"""What is on a sheet, once bio-form, equipped gear and effects are counted (pp. 23-26, 97)."""

from companion.common.wording import joined
from companion.effects import Feature
from companion.games.icrpg.rulebook import RULEBOOK
from companion.games.icrpg.sheet import (
    ALL_ROLLS,
    ARMOR,
    CHUNK_HP,
    CHUNKS,
    EFFORTS,
    ESTIMATED,
    FORM,
    SCHOOL,
    SPEED,
    STATS,
)
from companion.rules.sheet import MONEY
from companion.scene import CLASS, Actor, Figure, Scene, at_full

figure, extra = RULEBOOK.figure, RULEBOOK.extra


def best(scene: Scene, actor: Actor | None, *stats: Figure) -> Figure:
    return max(stats, key=lambda stat: figure(scene, actor, stat))


def equipped(scene: Scene, actor: Actor | None) -> list[Feature]:
    return [RULEBOOK.of_item(scene, item) for item in actor.items if item.equipped] if actor else []


def describe(scene: Scene, actor: Actor) -> str:
    school = f"{actor[SCHOOL]} magic" if SCHOOL in actor else ""
    estimate = "(our estimate)" if actor[ESTIMATED] else ""
    parts = [
        joined(actor[FORM], actor[CLASS]),
        school,
        joined(f"{actor.hp} of {actor.max_hp} HP", estimate),
    ]
    if ARMOR in actor:
        parts.append(f"armor {figure(scene, actor, ARMOR)}")
    for trait in (ALL_ROLLS, *STATS, *EFFORTS, *RULEBOOK.own(scene).efforts):
        now = figure(scene, actor, trait)
        if trait in actor or now != RULEBOOK.base(scene, actor, trait):
            parts.append(f"{trait.upper() if trait in STATS else trait.spoken} {now:+}")
    if CHUNKS in actor:
        parts += [f"chunks {' '.join(map(str, chunks(actor).values()))}", actor[SPEED]]
    parts.append(f"{actor[MONEY]} coin" if actor[MONEY] else "")
    return ", ".join(filter(None, parts))


def chunks(actor: Actor) -> dict[int, int]:
    """The hit points of each of a vehicle's chunks."""
    numbers = range(1, actor[CHUNKS] + 1)
    return {number: actor[CHUNK_HP[number]] for number in numbers}


def chunk_counters(count: int, size: int) -> dict[Figure, int]:
    chunk_hp = {CHUNK_HP[number + 1]: size for number in range(count)}
    return {CHUNKS: count, **at_full(count * size), **chunk_hp}
