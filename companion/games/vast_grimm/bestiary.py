"""Bringing in foes, the book's or the GM's own (pp. 86-113)."""

import re
from collections.abc import Mapping

from companion.commands.play import creatures
from companion.commands.play.adding import kind_meant, new_foes
from companion.commands.play.weapons import WeaponWords
from companion.common.errors import Reason, Refusal
from companion.common.wording import listed
from companion.dice import Expression, Number, parse
from companion.dice.odds import bounds_of
from companion.games.vast_grimm import arms, presentation, sheets
from companion.games.vast_grimm.book import BOOK, Creature, Facts
from companion.games.vast_grimm.sheet import (
    ARMOR,
    BULK,
    FEEDS_ON_ENERGY,
    GP,
    GP_DIE,
    GRIMM,
    HIT_DR,
    LEADER,
    MORALE,
    NAMED_WEAPON,
)
from companion.language import Value
from companion.rules import Bestiary, Commands, Context, Outcome, Question
from companion.scene import HP, MAX_HP, Actor, Draft, Figure, Figures, at_full

commands = Commands[Context]("Foes")

_ONE = Number(1)
# Ours, for a foe that the book does not have and that was given no figures.
_UNLESS_TOLD = {**at_full(8), **arms.as_counters("d4")}
_AS_A_GRIMM = {GRIMM: 1, GP: 2, GP_DIE: 6}
_SETTABLE = (*_UNLESS_TOLD, MORALE, ARMOR, BULK, GP, GP_DIE, LEADER)


@commands.add(
    "add 3 astro zombies",
    "add d4 Grimm",
    "add 2 thugs with 7 hit points, morale 7, armor tier 1, weapon d6",
    "add warlord with 12 hit points, weapon d8, leader, GP 2",
    "add an infected Wör Hound",
    open_mic=True,
    sets_up=True,
)
def add_foes(
    context: Context,
    *,
    kind: str,
    count: Expression = _ONE,
    traits: sheets.Traits = (),
    infected: str | None = None,
) -> Outcome:
    """Add foes. With no figures, a kind has yours, those it had, the book's, or 8 HP and a d4."""
    scene = context.scene
    kind = kind_meant(
        scene, _spelled(kind), count != _ONE, (*BOOK.creatures, *context.contents.kinds)
    )
    creature, number = BOOK.creatures.get(kind.lower()), context.dice.roll(count)
    outcome = Outcome(rolls=[number], details=number.details)
    own = creatures.own_figures(context, kind)
    if traits:
        counters = _UNLESS_TOLD | _given(traits)
    elif not own and (earlier := creatures.as_last_added(scene, kind)):
        counters = dict(earlier)
    elif creature:
        hp = context.dice.roll(Number(own[HP]) if HP in own else parse(creature.hp))
        counters = {**counters_of(creature, hp.total), **own}
        outcome += Outcome(rolls=[hp], details=hp.details)
    else:
        counters = {**_UNLESS_TOLD, **own}
    if infected and not counters.get(GRIMM):  # Page 94
        hp_as_host = at_full(2 * counters[MAX_HP])
        kind, counters = f"infected {kind}", {**counters, **hp_as_host, **_AS_A_GRIMM}
    lore = Outcome(details=doings(creature) if creature and not traits else [])
    return outcome + new_foes(scene, context.game, kind, counters, number.total) + lore


@commands.add(
    "creature hull leech with 9 hit points, morale 8, weapon d6",
    "creature astro zombie with 14 hit points",
    sets_up=True,
)
def keep_creature(context: Context, *, kind: str, traits: sheets.Traits) -> Outcome:
    """Keep a creature of your own, or correct one of the book's, for every campaign."""
    return creatures.kept(context, kind, _given(traits))


@commands.add("remember the scientist")
def remember_foe(context: Context, *, who: Actor) -> Outcome:
    """Keep a foe's figures in that way, as they now stand, less its wounds and dents."""
    counters = creatures.lasting(context.scene, who, _SETTABLE)
    whole = {HP: who.max_hp, ARMOR: max(who[ARMOR], who[BULK])}
    return creatures.kept(context, who.kind, counters | whole)


def stat_line(kind: str, own: Figures) -> str:
    """Hit points that are rolled are given as their dice."""
    creature = BOOK.creatures.get(kind.lower())
    usual = counters_of(creature, bounds_of(parse(creature.hp))[1]) if creature else _UNLESS_TOLD
    foe = Draft("foe", kind, {**usual, **own}).as_actor
    hp = creature.hp if creature and HP not in own else str(foe.hp)
    return presentation.describe(foe, hit_points=hp)


def _spelled(kind: str) -> str:
    return re.sub(r"(?i)(?<=w)[ou](?=rms?\b)", "ü", kind)


def _filed_as(kind: str) -> str:
    creature = BOOK.creatures.get(_spelled(kind).lower())
    return creature.name if creature else _spelled(kind)


def _given(traits: sheets.Traits) -> dict[Figure, int]:
    named = [
        arms.chosen(None, "melee", str(arm)).damage for each, arm in traits if each == NAMED_WEAPON
    ]
    return sheets.counters_of(traits) | (arms.as_counters(named[0]) if named else {})


def counters_of(creature: Creature, hp: int) -> dict[Figure, int]:
    carrier = creature.carrier or {}
    figures: Mapping[Figure, int | None] = {
        MORALE: creature.morale,
        ARMOR: creature.armor,
        GP: carrier.get("up_to"),
        GP_DIE: carrier.get("die"),
        HIT_DR: creature.hit_dr,
        GRIMM: int(creature.is_grimm),
        FEEDS_ON_ENERGY: int(creature.feeds_on_energy),
    }
    weapon = arms.as_counters(creature.attacks[0]["damage"]) if creature.attacks else {}
    return {HP: hp, MAX_HP: hp, **weapon, **{name: n for name, n in figures.items() if n}}


def attack_of(foe: Actor, named: str | None) -> Facts:
    """The book's attack of that name, or with none named, the first while the sheet agrees."""
    creature = _creature(foe)
    attacks = creature.attacks if creature else ()
    if not named:
        usual = str(arms.stated(foe.counters))
        return attacks[0] if attacks and attacks[0]["damage"] == usual else {}
    words = set(named.lower().split())
    alike = [each for each in attacks if words & set(each["name"].lower().split())]
    found = min(alike, key=lambda each: each["name"] != named, default={})
    if not found and all(weapon.name != named for weapon in arms.of_the_book()):
        raise Refusal(Reason.NOT_FOUND, f"The {foe.kind} has no {named}. Give its dice: for d6.")
    return found


def attack_meant(foe: Actor, words: WeaponWords) -> str | None:
    """The attack or weapon that some words name. None is the one on its sheet."""
    creature = _creature(foe)
    attacks = [each["name"] for each in creature.attacks] if creature else []
    by_a_word = {
        word: name for name in reversed(attacks) for word in name.split() if word[0].isupper()
    }
    if own := words.best_of(by_a_word | {name: name for name in attacks}):
        return own[1]
    if (weapon := arms.meant(foe, "melee", words)) or not (attacks and words.must_be_a_weapon):
        return weapon
    answers: dict[Value, Value | None] = {**by_a_word, **{name: name for name in attacks}}
    if len(attacks) == 1:
        answers |= {"yes": attacks[0], "no": None}
    raise Question(f"With {listed(attacks, 'or')}?", "using", answers)


def perils(foe: Actor | None) -> list[str]:
    """The traits that call for a test, to be shown when it hits."""
    creature = foe and _creature(foe)
    traits = creature.traits if creature else ()
    return [f"{each['name']}: {each['text']}" for each in traits if "DR" in each["text"]]


def _creature(foe: Actor) -> Creature | None:
    return BOOK.creatures.get(foe.kind.lower().removeprefix("infected "))


def doings(creature: Creature) -> list[str]:
    attacks = (
        f"{each['name']} {each['damage']}" + (f", {each['times']} times" if "times" in each else "")
        for each in creature.attacks
    )
    traits = (f"{each['name']}: {each['text']}" for each in creature.traits)
    return [*filter(None, ["; ".join(attacks), *traits, creature.ours])]


BESTIARY = Bestiary(_filed_as, stat_line)
