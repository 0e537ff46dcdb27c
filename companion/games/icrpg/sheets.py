"""Heroes, foes and obstacles, and the figures on their sheets (pp. 13, 23-24, 97)."""

from companion.commands.cast import as_known, enter
from companion.dice import Dice, Expression, Number
from companion.errors import Refusal
from companion.games.icrpg.d20 import EFFORT_DICE
from companion.rules import Commands, Outcome
from companion.scene import Actor, Scene, names
from companion.scene.events import CounterSet, Event, fold
from companion.wording import plural, sentence, singular

commands = Commands("Actors")

Traits = tuple[tuple[str, int], ...]

HEART = 10
_BASE_ARMOR = 10
_ONE = Number(1)
_STATS = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
_SPOKEN = (
    _STATS
    | {kind: f"{kind} effort" for kind in EFFORT_DICE}
    | {"armor": "armor", "all_rolls": "bonus", "hearts": "hearts", "hp": "hit points"}
    | {"max_hp": "maximum hit points"}
)


@commands.add("add hero Mira with strength 3, weapon effort 1, armor 12")
def add_hero(scene: Scene, *, name: str, traits: Traits = ()) -> Outcome:
    """Add a hero. Unless told: stats 0, armor 10 and 1 heart."""
    events = enter(scene, "hero", name, {"armor": _BASE_ARMOR} | _counters(traits))
    sheet = describe(fold(scene, events).actors[-1])
    return Outcome(f"{name} added.", events, details=[sheet], undo_as=f"adding {name}")


@commands.add(
    "add troll with 2 hearts, bonus 3", "add 3 goblins", "add d4 skeletons", open_mic=True
)
def add_foes(
    scene: Scene, dice: Dice, *, kind: str, count: Expression = _ONE, traits: Traits = ()
) -> Outcome:
    """Add foes. A kind met before keeps its stats and its numbering; a new one has 1 heart."""
    if count != _ONE:
        kind = kind if kind in scene.kinds else singular(kind)
    kind = as_known(kind, scene.kinds)
    counters = _counters(traits) if traits or kind not in scene.kinds else scene.kinds[kind]
    roll = dice.roll(count)
    events = enter(scene, "foe", kind, counters, roll.total)

    first, *others = fold(scene, events).actors[len(scene.actors) :]
    whom = first.name
    if others:
        whom = f"{plural(kind)} {first.number} {'to' if others[1:] else 'and'} {others[-1].number}"
    return Outcome(
        sentence(f"{whom}." if others else f"{whom}, {first.max_hp} hit points."),
        events,
        [roll],
        [*roll.details, describe(first)],
        undo_as=f"adding {whom}",
    )


@commands.add("add obstacle gate with 2 hearts", open_mic=True)
def add_obstacle(scene: Scene, *, name: str, traits: Traits = ()) -> Outcome:
    """Add something to work through, which never takes a turn."""
    events = enter(scene, "obstacle", as_known(name, names.kinds(scene)), _counters(traits))
    added = fold(scene, events).actors[-1]
    spoken = sentence(f"{added.name}, {added.max_hp} effort.")
    return Outcome(spoken, events, undo_as=f"adding {added.name}")


@commands.add("set Krodar strength to 4", "set ogre hearts to 4", open_mic=True)
def set_trait(*, who: Actor, trait: str, value: int) -> Outcome:
    """Change a stat, an effort bonus, armor or hearts for good."""
    events: list[Event] = [CounterSet(who.id, trait, value)]
    if trait in ("hearts", "max_hp"):
        maximum = _maximum(value * HEART if trait == "hearts" else value)
        # Wounds stay, but a smaller maximum fells nobody and a larger one raises nobody.
        hp = max(who.hp + maximum - who.max_hp, 1) if who.hp else 0
        events = [CounterSet(who.id, "max_hp", maximum), CounterSet(who.id, "hp", hp)]
    change = f"{who.name}, {_SPOKEN[trait]} {value}"
    return Outcome(sentence(f"{change}."), events, undo_as=change)


def armor(actor: Actor) -> int:
    return actor.counters.get("armor", _BASE_ARMOR)


def describe(actor: Actor) -> str:
    figures = [f"{actor.hp} of {actor.max_hp} HP"]
    if "armor" in actor.counters:
        figures.append(f"armor {armor(actor)}")
    for trait in ("all_rolls", *_STATS, *EFFORT_DICE):
        if trait in actor.counters:
            label = trait.upper() if trait in _STATS else _SPOKEN[trait]
            figures.append(f"{label} {actor.counters[trait]:+}")
    return ", ".join(figures)


def _counters(traits: Traits) -> dict[str, int]:
    counters: dict[str, int] = {}
    for trait, value in traits:
        name = "hp" if trait == "hearts" else trait
        if name in counters:
            raise Refusal(f"That gives {_SPOKEN[name]} twice.")
        counters[name] = value * HEART if trait == "hearts" else value
    hp = _maximum(counters.get("hp", HEART))
    return counters | {"hp": hp, "max_hp": hp}


def _maximum(hp: int) -> int:
    if hp < 1:
        raise Refusal("It takes at least 1 hit point.")
    return hp
