"""Bringing in foes, the book's or the GM's own (pp. 86-113)."""

import re
from collections.abc import Mapping

from companion.commands.play import creatures
from companion.commands.play.adding import kind_meant, new_foes
from companion.common.errors import Reason, Refusal
from companion.dice import Dice, Expression, Number, parse
from companion.dice.odds import bounds_of
from companion.games.vast_grimm import arms, look, sheets
from companion.games.vast_grimm.book import BOOK, Creature, Facts
from companion.rules import Bestiary, Commands, Game, Outcome
from companion.scene import Actor, Draft, Scene
from companion.storage.library import Library, LibraryContents

commands = Commands("Foes")

_ONE = Number(1)
# Ours, for a foe that the book does not have and that was given no figures.
_UNLESS_TOLD = {"hp": 8, "max_hp": 8, **arms.as_counters("d4")}
_AS_A_GRIMM = {"grimm": 1, "gp": 2, "gp die": 6}
_SETTABLE = (*_UNLESS_TOLD, "morale", "armor", "bulk", "gp", "gp die", "leader")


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
    contents: LibraryContents,
    *,
    kind: str,
    count: Expression = _ONE,
    traits: sheets.Traits = (),
    infected: str | None = None,
) -> Outcome:
    """Add foes. With no figures, a kind has yours, those it had, the book's, or 8 HP and a d4."""
    kind = kind_meant(scene, _spelled(kind), count != _ONE, (*BOOK.creatures, *contents.kinds))
    creature, number = BOOK.creatures.get(kind.lower()), dice.roll(count)
    outcome = Outcome(rolls=[number], details=number.details)
    own = creatures.own_counters(game, contents, kind)
    if traits:
        counters = _UNLESS_TOLD | _given(traits)
    elif not own and (earlier := creatures.as_last_added(scene, kind)):
        counters = dict(earlier)
    elif creature:
        hp = dice.roll(Number(own["hp"]) if "hp" in own else parse(creature.hp))
        counters = {**counters_of(creature, hp.total), **own}
        outcome += Outcome(rolls=[hp], details=hp.details)
    else:
        counters = {**_UNLESS_TOLD, **own}
    if infected and not counters.get("grimm"):  # Page 94
        hp_as_host = dict.fromkeys(("hp", "max_hp"), 2 * counters["max_hp"])
        kind, counters = f"infected {kind}", {**counters, **hp_as_host, **_AS_A_GRIMM}
    lore = Outcome(details=doings(creature) if creature and not traits else [])
    return outcome + new_foes(scene, game, kind, counters, number.total) + lore


@commands.add(
    "creature hull leech with 9 hit points, morale 8, weapon d6",
    "creature astro zombie with 14 hit points",
)
def keep_creature(
    game: Game, contents: LibraryContents, library: Library, *, kind: str, traits: sheets.Traits
) -> Outcome:
    """Keep a creature of your own, or correct one of the book's, for every campaign."""
    return creatures.kept(game, contents, library, kind, _given(traits))


@commands.add("remember the scientist")
def remember_foe(
    scene: Scene, game: Game, contents: LibraryContents, library: Library, *, who: Actor
) -> Outcome:
    """Keep a foe's figures in that way, as they now stand, less its wounds and dents."""
    counters = creatures.lasting(scene, who, _SETTABLE)
    whole = {"hp": who.max_hp, "armor": max(counters.get(n, 0) for n in ("armor", "bulk"))}
    return creatures.kept(game, contents, library, who.kind, counters | whole)


def stat_line(kind: str, own: Mapping[str, int]) -> str:
    """Hit points that are rolled are given as their dice."""
    creature = BOOK.creatures.get(kind.lower())
    usual = counters_of(creature, bounds_of(parse(creature.hp))[1]) if creature else _UNLESS_TOLD
    foe = Draft("foe", kind, {**usual, **own}).as_actor
    hp = creature.hp if creature and "hp" not in own else str(foe.hp)
    return look.describe(foe).replace(f"{foe.hp} of {foe.hp}", hp)


def _spelled(kind: str) -> str:
    return re.sub(r"(?i)(?<=w)[ou](?=rms?\b)", "ü", kind)


def _filed_as(kind: str) -> str:
    creature = BOOK.creatures.get(_spelled(kind).lower())
    return creature.name if creature else _spelled(kind)


def _given(traits: sheets.Traits) -> dict[str, int]:
    named = [arms.chosen(None, "melee", str(arm)).damage for each, arm in traits if each == "arm"]
    return sheets.counters_of(traits) | (arms.as_counters(named[0]) if named else {})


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
        raise Refusal(Reason.NOT_FOUND, f"The {foe.kind} has no {named}. Give its dice: for d6.")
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


BESTIARY = Bestiary(_filed_as, stat_line)
