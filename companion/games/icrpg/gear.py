"""What a hero is given, equips and drops, and milestones (pp. 25-26, 79)."""

from dataclasses import replace

from companion.commands.play.adding import require_short
from companion.commands.play.tables import LOOT_HOLDER, loot_holder, without
from companion.commands.play.weapons import WeaponWords
from companion.common.errors import Reason, Refusal
from companion.common.wording import joined, listed, sentence
from companion.games.icrpg import figures, packs
from companion.games.icrpg.book import BOOK, Gear
from companion.games.icrpg.sheet import ARMOR, EFFORT_DICE, HEART, HEARTS, STATS
from companion.language import Value
from companion.rules import Commands, Context, Outcome, Question
from companion.scene import CLASS, HP, MAX_HP, Actor, Item, Scene
from companion.scene.events import CounterSet, Event, ItemsNamed, ItemsSet, ValueSet

commands = Commands[Context]("Rewards")

PLAIN_THINGS = {
    "Armor": "Common Armor",
    "Bow": "Long Bow",
    "Rope": "Rope and Hook",
    "Shield": "Common Shield",
    "Sword": "Long Sword",
}
"""What each of these means, unless the hero has another."""

_NEW = "new"
_TOLD = (ARMOR, *STATS, *EFFORT_DICE)


@commands.add(
    "Krodar equips Ring of Might",
    "Krodar equips it",
    "Tobin learns Fireball",
    open_mic=True,
    hideable=True,
)
def equip(context: Context, *, who: Actor, item: str | None = None) -> Outcome:
    """Put gear on, so that its plain bonuses count: 10 slots, 3 weapons, +10 armor at most."""
    scene = context.scene
    unclaimed = len(scene.found) == 1 and not scene[LOOT_HOLDER]
    name = scene.found[0].name if unclaimed and not item else _meant(item, who)
    held = [each for each in who.items if each.name == name]
    if held and all(each.equipped for each in held):
        raise Refusal(Reason.NOTHING_TO_DO, f"{who.name} has that equipped already.")
    packed = next((each for each in held if not each.equipped), None)
    taken, handed = (packed, Outcome()) if packed else _obtain(scene, who, name)
    rest = without(who.items, [packed] if packed else [])
    now = replace(who, items=(*rest, replace(taken, equipped=True)))
    if excess := packs.over_equipped(now):
        raise Refusal(
            Reason.NOTHING_TO_DO, f"{who.name} has {excess} equipped already. Stow something first."
        )
    return _refitted(who, now, taken, f"{who.name} equips {name}") + handed + _shown(taken)


@commands.add("Krodar stows Ring of Might", open_mic=True, hideable=True)
def stow(context: Context, *, who: Actor, item: str | None = None) -> Outcome:
    """Take gear off, and carry it."""
    item = _meant(item, who)
    worn = _held(who, item, equipped=True)
    now = replace(who, items=(*without(who.items, [worn]), replace(worn, equipped=False)))
    return _refitted(who, now, worn, f"{who.name} stows {item}")


@commands.add("give Krodar the Spyglass", "give the silver key to Reyna", hideable=True)
def hand_item(context: Context, *, who: Actor, item: str, source: str | None = None) -> Outcome:
    """Give someone a thing to carry, the book's or your own. There are 10 carried slots."""
    scene = context.scene
    require_short(item)
    item = PLAIN_THINGS.get(item) or _meant(item, *(each for each in scene.actors if each != who))
    holders = {a.name: a for a in scene.actors if a != who and item in (i.name for i in a.items)}
    if holders and not source and all(each.name != item for each in scene.found):
        answers: dict[Value, Value] = {name: name for name in (*holders, _NEW)}
        secret = any(each.secret for holder in holders.values() for each in holder.items)
        raise Question(f"From {listed(holders, 'or')}, or new?", "source", answers, secret=secret)
    if source in (None, _NEW):
        taken, handed = _obtain(scene, who, item)
    elif source in holders:
        taken, handed = _pass_on(holders[source], who, _held(holders[source], item))
    else:
        raise Refusal(Reason.NOT_FOUND, sentence(f"{source} has no such thing to give."))
    now = replace(who, items=(*who.items, taken))
    if packs.overloaded(who, now):
        raise Refusal(
            Reason.NOT_ALLOWED, f"{who.name} can carry no more. Equip or drop something first."
        )
    return _refitted(who, now, taken, f"{who.name} has {item}") + handed + _shown(taken)


@commands.add("Krodar drops the Spyglass", hideable=True)
def discard(context: Context, *, who: Actor, item: str | None = None) -> Outcome:
    """Take a thing off a sheet: dropped, eaten or destroyed."""
    item = _meant(item, who)
    gone = _held(who, item)
    return _refitted(
        who, replace(who, items=without(who.items, [gone])), gone, f"{who.name} drops {item}"
    )


@commands.add(
    "Krodar earns a milestone",
    "Krodar milestone Heart Stone",
    "roll a milestone for Krodar",
    open_mic=True,
)
def milestone(
    context: Context, *, who: Actor, reward: str | None = None, at_random: str | None = None
) -> Outcome:
    """Give a hero one of their class's rewards, equipped if there is room."""
    if CLASS not in who:
        raise Refusal(
            Reason.NOT_ALLOWED, f"{who.name} has no class. Say, for one: {who.name} is a guardian."
        )
    hero_class, owned = BOOK.classes[who[CLASS]], list(map(BOOK.record, who.items))
    choices = {gear.name: gear for gear in hero_class.milestones if gear not in owned}
    if not choices:
        raise Refusal(Reason.NOTHING_TO_DO, f"{who.name} has every {hero_class.name} milestone.")
    rolls = [context.dice.die(len(choices))] if at_random else []
    reward = list(choices)[rolls[0].total - 1] if rolls else reward
    choices |= {hero_class.quest.name: hero_class.quest} if reward == hero_class.quest.name else {}
    if reward not in choices:
        answers: dict[Value, Value] = {name: name for name in choices}
        lines = [f"{n}. {gear.name}. {gear.text}" for n, gear in enumerate(choices.values(), 1)]
        raise Question(
            "Which? They are on screen.",
            "reward",
            answers | dict(enumerate(choices, 1)),
            details=lines,
        )
    earned = choices[reward].item()
    outcome = _refitted(
        who, packs.given(who, choices[reward]), earned, f"{who.name} earns {reward}"
    )
    return outcome + Outcome(rolls=rolls) + _shown(earned)


def known_to(who: Actor | None, name: str) -> Gear:
    """Of the things with that name, the one that this hero has. A spell is the spell list's."""
    held = (BOOK.record(item) for item in (who.items if who else ()) if item.name == name)
    own = [gear for gear in held if not gear.is_spell]
    return (*own, *BOOK.named(name), Gear(name))[0]


def weapon_meant(who: Actor | None, words: WeaponWords) -> str | None:
    """Only one that changes the roll. "With his axe" is the same attack as without."""
    held = (BOOK.record(item) for item in (who.items if who else ()))
    names = {noun_of(each.name): each.name for each in held if each.changes_the_roll}
    for each in (each for each in BOOK.gear if each.changes_the_roll):
        names |= dict.fromkeys((each.name, *each.also), each.name)
    found = words.best_of(names)
    return found[1] if found else None


def noun_of(name: str) -> str:
    return name.split(" of ")[0].split()[-1]


def refit(was: Actor, now: Actor) -> list[Event]:
    """The facts of a change of gear or form, which may add or take hearts."""
    events: list[Event] = []
    if maximum := _new_maximum(was, now):
        # Only the unhurt gain the hit points, or taking a thing off and on again would heal.
        hp = maximum if was.hp == was.max_hp else min(was.hp, maximum)
        events += [CounterSet(was.id, MAX_HP, maximum), CounterSet(was.id, HP, hp)]
    return events + ([ItemsSet(was.id, now.items)] if now.items != was.items else [])


def changes(was: Actor, now: Actor) -> str:
    """'Armor 14, strength 4.'"""
    moved = [trait for trait in _TOLD if figures.figure(was, trait) != figures.figure(now, trait)]
    parts = [f"{trait.spoken} {figures.figure(now, trait)}" for trait in moved]
    if maximum := _new_maximum(was, now):
        parts.append(f"maximum {maximum}")
    return sentence(f"{', '.join(parts)}.") if parts else ""


def _new_maximum(was: Actor, now: Actor) -> int | None:
    """Of hit points, if the change adds or takes hearts."""
    hearts = figures.extra(now, HEARTS) - figures.extra(was, HEARTS)
    return max(was.max_hp + hearts * HEART, 1) if hearts else None


def _refitted(was: Actor, now: Actor, item: Item, change: str) -> Outcome:
    spoken = joined(sentence(f"{change}."), changes(was, now))
    events = [*refit(was, now), ItemsNamed((item.name,))]
    return Outcome(spoken, events, undo_as=change, secret=item.secret)


def _shown(item: Item) -> Outcome:
    gear = BOOK.record(item)
    return Outcome(details=[joined(gear.text, gear.ours)] if gear.text else (), reading=gear.text)


def _meant(name: str | None, *owners: Actor) -> str:
    """The full name of "it", or of "the ring"."""
    owned = [item.name for owner in owners for item in reversed(owner.items)]
    if not (name or owned):
        raise Refusal(Reason.AMBIGUOUS, "Say what, by name.")
    fitting = (each for each in owned if name not in owned and name in (None, noun_of(each)))
    return next(fitting, None) or PLAIN_THINGS.get(str(name), str(name))


def _held(who: Actor, name: str, equipped: bool | None = None) -> Item:
    alike = [item for item in who.items if item.name == name and equipped in (None, item.equipped)]
    if not alike:
        raise Refusal(
            Reason.NOT_FOUND,
            sentence(f"{who.name} has no such thing{' equipped' if equipped else ''}."),
        )
    return min(alike, key=lambda item: item.equipped)


def _obtain(scene: Scene, who: Actor, name: str) -> tuple[Item, Outcome]:
    """The thing just found, if it has that name, and otherwise a new one."""
    holder = loot_holder(scene)
    for item in scene.found:
        if item.name == name and holder and holder != who and item in holder.items:
            taken, handed = _pass_on(holder, who, item, traded=False)
            return taken, handed + Outcome(events=[ValueSet(LOOT_HOLDER, who.id)])
        if item.name == name and not holder:
            claimed = [ValueSet(LOOT_HOLDER, who.id)] if len(scene.found) == 1 else []
            return item, Outcome(events=claimed)

    # Of namesakes, the hero's own class reward, and otherwise the commonest.
    records = sorted(BOOK.named(name), key=lambda gear: gear.source != who[CLASS])
    return records[0].item() if records else Item(name), Outcome()


def _pass_on(giver: Actor, who: Actor, item: Item, traded: bool = True) -> tuple[Item, Outcome]:
    if giver == who:
        raise Refusal(Reason.NOTHING_TO_DO, sentence(f"{who.name} has it already."))
    if traded and BOOK.record(item).type == "WIS power":
        raise Refusal(Reason.NOT_ALLOWED, "A power cannot be traded.")
    events = refit(giver, replace(giver, items=without(giver.items, [item])))
    return replace(item, equipped=False), Outcome(events=events)
