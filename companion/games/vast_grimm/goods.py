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
from companion.games.vast_grimm.look import STOCKS
from companion.games.vast_grimm.wounds import ARMOR_DICE, HIT_POINTS, tier
from companion.language.words import key
from companion.rules import Commands, Outcome, RollContext
from companion.scene import Actor, Item, Scene
from companion.scene.events import CounterSet, Event, ItemsSet

commands = Commands("Gear")

_MOST_AT_ONCE = 50
_PLUGGED_IN, _IN_THE_SUN = 3, 2


@commands.add("Jinx buys a blaster", "Mara buys 2 batteries", open_mic=True)
def buy(*, who: Actor, item: str, count: int = 1) -> Outcome:
    """Buy at the book's price. Credits come off, if they are being counted."""
    thing = BOOK.thing(item)
    if thing.credits is None or "ship" in thing.facts:
        raise Refusal(Reason.NOT_FOUND, f"The shop does not sell {item}.")
    what = f"{count} {several(item)}" if count > 1 else item
    for stock, each in thing.facts.get("stock", {}).items():  # Counted singly, and sold in packs.
        count = math.ceil(count / each)
        what = counted(count * each, STOCKS[stock])
    cost, purse = thing.credits * count, who.counters.get("credits")
    if purse is not None and purse < cost:
        raise Refusal(
            Reason.NOT_ALLOWED, f"That costs {cost}, and {who.name} has {counted(purse, 'credit')}."
        )
    change = f"{who.name} buys {what}"
    paid = [] if purse is None else [CounterSet(who.id, "credits", purse - cost)]
    left = "" if purse is None else f", {purse - cost} left"
    spoken = f"{change}: {counted(cost, 'credit')}{left}."
    return Outcome(spoken, [*acquired(who, thing, count), *paid], undo_as=change) + _shown(thing)


@commands.add("how much is a pulse rifle", "price list", query=True)
def price(*, item: str | None = None) -> Outcome:
    """Say what a thing costs, or show every price."""
    if not item:
        priced = sorted(
            (t for t in BOOK.things.values() if t.credits), key=lambda t: t.credits or 0
        )
        return Outcome("On screen.", details=[", ".join(f"{t.name} {t.credits:,}" for t in priced)])
    thing = BOOK.thing(item)
    spoken = f"{counted(thing.credits, 'credit')}." if thing.credits else "The book gives no price."
    return Outcome(spoken) + _shown(thing)


@commands.add("give Jinx a medical cartridge", "Mara gives the helmet to Jinx")
def hand_item(scene: Scene, *, who: Actor, item: str, source: Actor | None = None) -> Outcome:
    """Put anything on a sheet: the book's, or your own."""
    require_short(item)
    if source == who:
        raise Refusal(Reason.NOTHING_TO_DO, f"{who.name} has it already.")
    given = _given_up(source, item) if source else []
    thing, change = BOOK.thing(item), f"{who.name} has {item}"
    return Outcome(
        sentence(f"{change}."), [*given, *acquired(who, thing)], undo_as=change
    ) + _shown(thing)


@commands.add("Jinx drops the blaster")
def discard(*, who: Actor, item: str | None = None) -> Outcome:
    """Take a thing off a sheet: dropped, used up or destroyed."""
    if not (item := item or next((each.name for each in reversed(who.items)), None)):
        raise Refusal(Reason.NOTHING_TO_DO, f"{who.name} has nothing to drop.")
    change = f"{who.name} drops {item}"
    return Outcome(sentence(f"{change}."), _given_up(who, item), undo_as=change)


@commands.add("Mara wields the energy sword", open_mic=True)
def wield(*, who: Actor, using: str) -> Outcome:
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
    return Outcome(sentence(f"{change}."), [ItemsSet(who.id, items)], undo_as=change) + _shown(
        thing
    )


@commands.add(
    "Mara uses a nanite kit", "Gideon uses a medical cartridge on Jinx", open_mic=True, roll=True
)
def medicate(
    scene: Scene, rolling: RollContext, *, who: Actor, medicine: str, on: Actor | None = None
) -> Outcome:
    """Roll a medicine's healing, which also stops bleeding, and use it up."""
    require_up(who, on)
    thing = BOOK.thing(medicine)
    dice = parse(thing.facts["heals"])
    roll = rolling.roll(who, dice, f"{who.name}, a {dice}?", "healing")
    spent = () if thing.facts.get("reusable") else [thing.item]
    used = Outcome(events=[ItemsSet(who.id, without(who.items, spent))], rolls=[roll])
    return (
        healed(scene, HIT_POINTS, on or who, roll.total)
        + used
        + Outcome(details=[f"{medicine}: {roll}"])
    )


@commands.add("Jinx swaps batteries", open_mic=True)
def swap_battery(*, who: Actor) -> Outcome:
    """Put in a full battery, which costs the attack. Any spare comes off the sheet."""
    items = without(who.items, [BOOK.thing("battery").item])
    unlisted = ["No spare battery was on the sheet."] * (items == who.items)
    events = [ItemsSet(who.id, items), CounterSet(who.id, "charges", arms.FULL_BATTERY)]
    spoken = f"{who.name} has {arms.FULL_BATTERY} charges."
    return Outcome(spoken, events, details=unlisted, undo_as="the fresh battery")


@commands.add("Jinx recharges for 4 hours", "Jinx recharges for 4 hours in the sun", open_mic=True)
def recharge(*, who: Actor, hours: int, solar: str | None = None) -> Outcome:
    """Add 3 charges an hour, or 2 from a solar charger."""
    gained = hours * (_IN_THE_SUN if solar else _PLUGGED_IN)
    has = arms.supply(who, "charges")
    now = max(min(has + gained, arms.FULL_BATTERY), has)
    spoken = f"{who.name} has {counted(now, 'charge')}."
    return Outcome(spoken, [CounterSet(who.id, "charges", now)], undo_as="the recharge")


@commands.add("Jinx carries 9 items", "Jinx's load", open_mic=True)
def load(*, who: Actor, items: int | None = None) -> Outcome:
    """Give the whole count of what someone carries, or hear it."""
    free = effects.capacity(effects.as_known(who))
    if items is not None and items > 2 * free:
        raise Refusal(Reason.OUT_OF_RANGE, f"Impossible: {who.name} can carry {2 * free} at most.")
    count = effects.load(who) if items is None else items
    spoken = f"{who.name}, {count} of {free}."
    if items is None:
        return Outcome(joined(spoken, "Encumbered." * (count > free)))
    unlisted = items - effects.load(replace(who, counters={**who.counters, "load": 0}))
    return Outcome(spoken, [CounterSet(who.id, "load", unlisted)], undo_as=f"{who.name}'s load")


def acquired(who: Actor, thing: Thing, count: int = 1) -> list[Event]:
    """Armor is put on and supplies are counted. Anything else is an item."""
    if not 1 <= count <= _MOST_AT_ONCE:
        raise Refusal(Reason.OUT_OF_RANGE, f"That takes 1 to {_MOST_AT_ONCE} at once.")
    facts, heaviest = thing.facts, max(ARMOR_DICE)
    if "tier" in facts:
        worn = {"armor": facts["tier"], "bulk": facts["tier"]}
        worn |= {"helmet": 0} if facts["tier"] == heaviest else {}
        return [CounterSet(who.id, name, value) for name, value in worn.items()]
    if "helmet" in facts:
        if who.counters.get("bulk") == heaviest:
            raise Refusal(Reason.NOT_ALLOWED, "A helmet does not go with tier 3 armor.")
        return [CounterSet(who.id, "helmet", 1)]
    if "stock" in facts:
        [(name, each)] = facts["stock"].items()
        armed = any(w.spends == name for w in arms.carried(who))
        has = arms.supply(who, name) if armed else who.counters.get(name, 0)
        return [CounterSet(who.id, name, has + each * count)]
    return [ItemsSet(who.id, (*who.items, *[thing.item] * count))]


def due(was: Actor, hero: Actor) -> Iterator[Outcome]:
    """Said once, as a load passes either limit."""

    def grade(actor: Actor) -> int:
        known = effects.as_known(
            replace(actor, items=tuple(i for i in actor.items if not i.secret))
        )
        return sum(effects.load(known) > times * effects.capacity(known) for times in (1, 2))

    if grade(hero) > grade(was) and not hero.gone:
        too_much = f"{hero.name} cannot carry all that."
        yield Outcome(too_much if grade(hero) > 1 else f"{hero.name} is encumbered.")


def _given_up(who: Actor, name: str) -> list[Event]:
    facts = BOOK.thing(name).facts
    if "helmet" in facts and who.counters.get("helmet"):
        return [CounterSet(who.id, "helmet", 0)]
    if "tier" in facts and tier(who):
        return [CounterSet(who.id, "armor", 0), CounterSet(who.id, "bulk", 0)]
    held: list[Item] = [item for item in who.items if key(item.name) == key(name)]
    if not held:
        raise Refusal(Reason.NOT_FOUND, f"{who.name} has no {name}.")
    return [ItemsSet(who.id, without(who.items, held[-1:]))]


def _shown(thing: Thing) -> Outcome:
    lines = (
        [joined(f"{thing.name} (page {thing.page}).", thing.text, thing.ours)] if thing.page else []
    )
    return Outcome(details=lines)
