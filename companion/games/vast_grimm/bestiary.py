"""Bringing in foes, the book's or the GM's own (pp. 86-113)."""

import re
from collections.abc import Mapping

from companion.commands.cast import kind_meant, new_foes
from companion.dice import Dice, Expression, Number, parse
from companion.errors import Refusal
from companion.games.vast_grimm import arms, sheets
from companion.games.vast_grimm.book import BOOK, Creature, Facts
from companion.rules import Commands, Game, Outcome
from companion.scene import Actor, Scene

commands = Commands("Foes")

_ONE = Number(1)
# Ours, for a foe that the book does not have and that was given no figures.
_UNLESS_TOLD = {"hp": 8, "max_hp": 8, **arms.as_counters("d4")}
_AS_A_GRIMM = {"grimm": 1, "gp": 2, "gp die": 6}


@commands.add(
    "add 3 astro zombies",
    "add d4 Grimm",
    "add 2 thugs with 7 hit points, morale 7, armor tier 1, weapon d6",
    "add warlord with 12 hit points, weapon d8, leader, GP 2",
    "add an infected Wör Hound",
    open_mic=True,
)
def add_foes(
    scene: Scene,
    dice: Dice,
    game: Game,
    *,
    kind: str,
    count: Expression = _ONE,
    traits: sheets.Traits = (),
    infected: str | None = None,
) -> Outcome:
    """Add foes. With no figures, a kind has those it had, or the book's, or 8 HP and a d4."""
    kind = re.sub(r"(?i)(?<=w)[ou](?=rms?\b)", "ü", kind)
    kind = kind_meant(scene, kind, count != _ONE, BOOK.creatures)
    creature, number = BOOK.creatures.get(kind.lower()), dice.roll(count)
    outcome, counters = Outcome(rolls=[number], details=number.details), scene.kinds.get(kind)
    if traits:
        named = [
            arms.chosen(None, "melee", str(arm)).damage for each, arm in traits if each == "arm"
        ]
        counters = _UNLESS_TOLD | sheets.counters_of(traits)
        counters |= arms.as_counters(named[0]) if named else {}
    elif creature and not counters:
        hp = dice.roll(parse(creature.hp))
        counters = counters_of(creature, hp.total)
        outcome += Outcome(rolls=[hp], details=hp.details)
    counters = counters or _UNLESS_TOLD
    if infected and not counters.get("grimm"):  # Page 94
        hp_as_host = dict.fromkeys(("hp", "max_hp"), 2 * counters["max_hp"])
        kind, counters = f"infected {kind}", {**counters, **hp_as_host, **_AS_A_GRIMM}
    lore = Outcome(details=doings(creature) if creature and not traits else [])
    return outcome + new_foes(scene, game, kind, counters, number.total) + lore


def counters_of(creature: Creature, hp: int) -> dict[str, int]:
    carrier = creature.carrier or {}
    figures: Mapping[str, int | None] = {
        "morale": creature.morale,
        "armor": creature.armor,
        "gp": carrier.get("up_to"),
        "gp die": carrier.get("die"),
        "hit_dr": creature.hit_dr,
        "grimm": int(creature.is_grimm),
        "feeds on energy": int(creature.feeds_on_energy),
    }
    weapon = arms.as_counters(creature.attacks[0]["damage"]) if creature.attacks else {}
    return {"hp": hp, "max_hp": hp, **weapon, **{name: n for name, n in figures.items() if n}}


def attack_of(foe: Actor, named: str | None) -> Facts:
    """The book's attack of that name, or with none named, the first while the sheet agrees."""
    creature = _creature(foe)
    attacks = creature.attacks if creature else ()
    if not named:
        usual = str(arms.stated(foe.counters))
        return attacks[0] if attacks and attacks[0]["damage"] == usual else {}
    words = set(named.lower().split())
    found = next((each for each in attacks if words & set(each["name"].lower().split())), {})
    if not found and all(weapon.name != named for weapon in arms.of_the_book()):
        raise Refusal(f"The {foe.kind} has no {named}. Give its dice: for d6.")
    return found


def perils(foe: Actor | None) -> list[str]:
    """The traits that call for a test, to be shown when it hits."""
    creature = foe and _creature(foe)
    traits = creature.traits if creature else ()
    return [f"{each['name']}: {each['text']}" for each in traits if "DR" in each["text"]]


def _creature(foe: Actor) -> Creature | None:
    return BOOK.creatures.get(foe.kind.lower().removeprefix("infected "))


def doings(creature: Creature) -> list[str]:
    attacks = (
        f"{each['name']} {each['damage']}" + f", {each.get('times')} times" * ("times" in each)
        for each in creature.attacks
    )
    traits = (f"{each['name']}: {each['text']}" for each in creature.traits)
    return [*filter(None, ["; ".join(attacks), *traits, creature.ours])]
