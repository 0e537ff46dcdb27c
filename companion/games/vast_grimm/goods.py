"""Buying, carrying and using things (pp. 46-49, 58)."""

import math
from collections.abc import Iterator
from dataclasses import replace

from companion.commands.play.adding import require_short
from companion.commands.play.health import healed, require_up
from companion.commands.play.tables import without
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, joined, sentence
from companion.dice import parse
from companion.games.vast_grimm import arms, effects
from companion.games.vast_grimm.book import BOOK, Thing, several
from companion.games.vast_grimm.sheet import (
    ARMOR,
    BULK,
    CHARGES,
    CREDITS,
    HELMET,
    STOCKS,
    UNLISTED_LOAD,
)
from companion.games.vast_grimm.wounds import ARMOR_DICE, HIT_POINTS, tier
from companion.language.words import key
from companion.rules import ON_SCREEN, Commands, Context, Outcome
from companion.scene import Actor, Item
from companion.scene.events import CounterSet, Event, ItemsNamed, ItemsSet

commands = Commands[Context]("Gear")

_MOST_AT_ONCE = 50
_PLUGGED_IN, _IN_THE_SUN = 3, 2


@commands.add("Jinx buys a blaster", "Mara buys 2 batteries", open_mic=True, hideable=True)
def buy(context: Context, *, who: Actor, item: str, count: int = 1) -> Outcome:
    """Buy at the book's price. Credits come off, if they are being counted."""
    thing = BOOK.thing(item)
    if thing.credits is None or "ship" in thing.facts:
        raise Refusal(Reason.NOT_FOUND, f"The shop does not sell {item}.")
    what = f"{count} {several(item)}" if count > 1 else item
    for stock, each in thing.facts.get("stock", {}).items():  # Counted singly, and sold in packs.
        count = math.ceil(count / each)
        what = counted(count * each, STOCKS[stock])
    cost, purse = thing.credits * count, who.counters.get(CREDITS)
    if purse is not None and purse < cost:
        raise Refusal(
            Reason.NOT_ALLOWED, f"That costs {cost}, and {who.name} has {counted(purse, 'credit')}."
        )
    change = f"{who.name} buys {what}"
    paid = [] if purse is None else [CounterSet(who.id, CREDITS, purse - cost)]
    left = "" if purse is None else f", {purse - cost} left"
    spoken = f"{change}: {counted(cost, 'credit')}{left}."
    return Outcome(
        spoken, [*acquired(who, thing, count), *paid, ItemsNamed((thing.name,))], undo_as=change
    ) + _shown(thing)


@commands.add("how much is a pulse rifle", "price list", query=True)
def price(context: Context, *, item: str | None = None) -> Outcome:
    """Say what a thing costs, or show every price."""
    if not item:
        priced = sorted(
            (t for t in BOOK.things.values() if t.credits), key=lambda t: t.credits or 0
        )
        return Outcome(ON_SCREEN, details=[", ".join(f"{t.name} {t.credits:,}" for t in priced)])
    thing = BOOK.thing(item)
    spoken = f"{counted(thing.credits, 'credit')}." if thing.credits else "The book gives no price."
    return Outcome(spoken) + _shown(thing)


@commands.add("give Jinx a medical cartridge", "Mara gives the helmet to Jinx", hideable=True)
def hand_item(context: Context, *, who: Actor, item: str, source: Actor | None = None) -> Outcome:
    """Put anything on a sheet: the book's, or your own."""
    require_short(item)
    if source == who:
        raise Refusal(Reason.NOTHING_TO_DO, f"{who.name} has it already.")
    given = _given_up(source, item) if source else []
    secret = bool(source and _is_secret(source, item))
    thing, change = BOOK.thing(item), f"{who.name} has {item}"
    return Outcome(
        sentence(f"{change}."),
        [*given, *acquired(who, thing), ItemsNamed((thing.name,))],
        undo_as=change,
        secret=secret,
    ) + _shown(thing)


@commands.add("Jinx drops the blaster", hideable=True)
def discard(context: Context, *, who: Actor, item: str | None = None) -> Outcome:
    """Take a thing off a sheet: dropped, used up or destroyed."""
    if not (item := item or next((each.name for each in reversed(who.items)), None)):
        raise Refusal(Reason.NOTHING_TO_DO, f"{who.name} has nothing to drop.")
    change = f"{who.name} drops {item}"
    return Outcome(
        sentence(f"{change}."), _given_up(who, item), undo_as=change, secret=_is_secret(who, item)
    )


@commands.add("Mara wields the energy sword", open_mic=True)
def wield(context: Context, *, who: Actor, using: str) -> Outcome:
    """Make a weapon the one that attacks use. It goes on the sheet, if it was not there."""
    thing = BOOK.thing(using)
    if "weapons" not in thing.facts:
        raise Refusal(Reason.NOT_ALLOWED, f"Name that with each attack: with the {using}.")
    others = without(who.items, [thing.item])
    items = (
        *(replace(item, equipped=False) for item in others),
        replace(thing.item, equipped=True),
    )
    change = f"{who.name} wields {using}"
    return Outcome(
        sentence(f"{change}."), [ItemsSet(who.id, items), ItemsNamed((thing.name,))], undo_as=change
    ) + _shown(thing)


@commands.add(
    "Mara uses a nanite kit",
    "Gideon uses a medical cartridge on Jinx",
    open_mic=True,
    roll=True,
    own_dice=True,
)
def medicate(context: Context, *, who: Actor, medicine: str, on: Actor | None = None) -> Outcome:
    """Roll a medicine's healing, which also stops bleeding, and use it up."""
    require_up(who, on)
    thing = BOOK.thing(medicine)
    dice = parse(thing.facts["heals"])
    roll = context.rolling.roll(who, dice, f"{who.name}, a {dice}?", "healing")
    spent = () if thing.facts.get("reusable") else [thing.item]
    used = Outcome(events=[ItemsSet(who.id, without(who.items, spent))], rolls=[roll])
    return (
        healed(context.scene, HIT_POINTS, on or who, roll.total)
        + used
        + Outcome(details=[f"{medicine}: {roll}"])
    )


@commands.add("Jinx swaps batteries", open_mic=True)
def swap_battery(context: Context, *, who: Actor) -> Outcome:
    """Put in a full battery, which costs the attack. Any spare comes off the sheet."""
    items = without(who.items, [BOOK.thing("battery").item])
    unlisted = ["No spare battery was on the sheet."] if items == who.items else []
    events = [ItemsSet(who.id, items), CounterSet(who.id, CHARGES, arms.FULL_BATTERY)]
    spoken = f"{who.name} has {arms.FULL_BATTERY} charges."
    return Outcome(spoken, events, details=unlisted, undo_as="the fresh battery")


@commands.add("Jinx recharges for 4 hours", "Jinx recharges for 4 hours in the sun", open_mic=True)
def recharge(context: Context, *, who: Actor, hours: int, solar: str | None = None) -> Outcome:
    """Add 3 charges an hour, or 2 from a solar charger."""
    gained = hours * (_IN_THE_SUN if solar else _PLUGGED_IN)
    has = arms.supply(who, CHARGES)
    now = max(min(has + gained, arms.FULL_BATTERY), has)
    spoken = f"{who.name} has {counted(now, 'charge')}."
    return Outcome(spoken, [CounterSet(who.id, CHARGES, now)], undo_as="the recharge")


@commands.add("Jinx carries 9 items", "Jinx's load", open_mic=True)
def load(context: Context, *, who: Actor, items: int | None = None) -> Outcome:
    """Give the whole count of what someone carries, or hear it."""
    free = effects.capacity(who)
    if items is not None and items > 2 * free:
        raise Refusal(Reason.OUT_OF_RANGE, f"Impossible: {who.name} can carry {2 * free} at most.")
    count = effects.load(who) if items is None else items
    spoken = f"{who.name}, {count} of {free}."
    if items is None:
        return Outcome(joined(spoken, "Encumbered." if count > free else ""))
    unlisted = items - effects.load(replace(who, counters={**who.counters, UNLISTED_LOAD: 0}))
    return Outcome(
        spoken, [CounterSet(who.id, UNLISTED_LOAD, unlisted)], undo_as=f"{who.name}'s load"
    )


def acquired(who: Actor, thing: Thing, count: int = 1) -> list[Event]:
    """Armor is put on and supplies are counted. Anything else is an item."""
    if not 1 <= count <= _MOST_AT_ONCE:
        raise Refusal(Reason.OUT_OF_RANGE, f"That takes 1 to {_MOST_AT_ONCE} at once.")
    facts, heaviest = thing.facts, max(ARMOR_DICE)
    if "tier" in facts:
        worn = {ARMOR: facts["tier"], BULK: facts["tier"]}
        if facts["tier"] == heaviest:
            worn[HELMET] = 0
        return [CounterSet(who.id, name, value) for name, value in worn.items()]
    if "helmet" in facts:
        if who[BULK] == heaviest:
            raise Refusal(Reason.NOT_ALLOWED, "A helmet does not go with tier 3 armor.")
        return [CounterSet(who.id, HELMET, 1)]
    if "stock" in facts:
        [(name, each)] = facts["stock"].items()
        armed = any(w.spends == name for w in arms.carried(who))
        has = arms.supply(who, name) if armed else who.counters.get(name, 0)
        return [CounterSet(who.id, name, has + each * count)]
    return [ItemsSet(who.id, (*who.items, *[thing.item] * count))]


def due(was: Actor, hero: Actor) -> Iterator[Outcome]:
    """Said once, as a load passes either limit."""

    def grade(actor: Actor) -> int:
        return sum(effects.load(actor) > times * effects.capacity(actor) for times in (1, 2))

    if grade(hero) > grade(was) and not hero.gone:
        too_much = f"{hero.name} cannot carry all that."
        yield Outcome(too_much if grade(hero) > 1 else f"{hero.name} is encumbered.")


def _given_up(who: Actor, name: str) -> list[Event]:
    facts = BOOK.thing(name).facts
    if "helmet" in facts and who[HELMET]:
        return [CounterSet(who.id, HELMET, 0)]
    if "tier" in facts and tier(who):
        return [CounterSet(who.id, ARMOR, 0), CounterSet(who.id, BULK, 0)]
    held: list[Item] = [item for item in who.items if key(item.name) == key(name)]
    if not held:
        raise Refusal(Reason.NOT_FOUND, f"{who.name} has no {name}.")
    return [ItemsSet(who.id, without(who.items, held[-1:]))]


def _shown(thing: Thing) -> Outcome:
    lines = (
        [joined(f"{thing.name} (page {thing.page}).", thing.text, thing.ours)] if thing.page else []
    )
    return Outcome(details=lines)


def _is_secret(who: Actor, name: str) -> bool:
    return any(item.secret for item in who.items if key(item.name) == key(name))
