"""Heroes and obstacles, and the figures on anyone's sheet."""

from collections.abc import Mapping

from companion.commands.play import secrets
from companion.commands.play.adding import as_known, checked_maximum, enter, resized
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, sentence
from companion.games.vast_grimm import arms, effects, look
from companion.games.vast_grimm.book import ABILITIES, BOOK
from companion.games.vast_grimm.favors import FAVOR_DIE, FAVORS
from companion.games.vast_grimm.look import STOCKS
from companion.games.vast_grimm.party import require_hero
from companion.games.vast_grimm.wounds import ARMOR_DICE, tier
from companion.language import Value
from companion.rules import Commands, Outcome
from companion.scene import Actor, Group, Item, Scene, names
from companion.scene.events import CounterSet, Event, ItemsSet, LabelSet, ValueSet, fold

commands = Commands("Sheets")

Traits = tuple[tuple[str, int | str], ...]

_SPOKEN = ABILITIES | {"armor": "armor tier", "max_hp": "maximum hit points", "gp": "GP"}
_TIERS = {f"d{sides}": number for number, sides in ARMOR_DICE.items()}
_HERO_HP, _OBSTACLE_HP = 6, 10


@commands.add(
    "add hero Wort with agility 2, presence minus 1, 6 hit points, armor tier 1, weapon d6",
    "add hero Coro, a Harvester with 7 hit points, a blaster and a helmet",
)
def add_hero(
    scene: Scene, *, name: str, hero_class: str | None = None, traits: Traits = ()
) -> Outcome:
    """Add a hero. Unless told: abilities 0, 6 hit points, no armor and no weapon."""
    counters = counters_of(traits)
    events = enter(scene, "hero", name, {"hp": _HERO_HP, "max_hp": _HERO_HP} | counters)
    hero = fold(scene, events).actors[-1]
    weapons = [BOOK.thing(str(value)) for trait, value in traits if trait == "arm"]
    items = tuple(Item(each.name, each.source, equipped=True) for each in weapons)
    events += [ItemsSet(hero.id, items)] if items else []
    events += _called(hero, hero_class) if hero_class else []
    spoken = f"{name} added{'' if 'hp' in counters else f', {_HERO_HP} hit points'}."
    sheet = look.describe(fold(scene, events).actors[-1])
    return Outcome(spoken, events, details=[sheet], undo_as=f"adding {name}")


@commands.add("Jinx is a Soul Survivor", "Jinx has the skill Low Expectations")
def set_calling(*, who: Actor, hero_class: str | None = None, skill: str | None = None) -> Outcome:
    """Give a hero a class or a skill, whose rules then apply. Their figures stay."""
    require_hero(who)
    entry = BOOK.skillz[skill] if skill else BOOK.classes[hero_class or ""]
    events = skilled(who, skill) if skill else _called(who, entry.name)
    change = f"{who.name}, {entry.name}"
    return Outcome(f"{change}.", events, details=[entry.written], undo_as=change)


@commands.add("add obstacle airlock with 18 hit points", open_mic=True)
def add_obstacle(scene: Scene, *, name: str, traits: Traits = ()) -> Outcome:
    """Add something to break through, which never takes a turn."""
    counters = {"hp": _OBSTACLE_HP, "max_hp": _OBSTACLE_HP} | counters_of(traits)
    events = enter(scene, "obstacle", as_known(name, names.kinds(scene)), counters)
    added = fold(scene, events).actors[-1]
    spoken = sentence(f"{added.name}, {counted(added.max_hp, 'hit point')}.")
    return Outcome(spoken, events, undo_as=f"adding {added.name}")


@commands.add(
    "set Mara strength to 2",
    "set Jinx weapon to d8",
    "set Jinx armor to tier 2",
    "set raider 1 morale to 9",
    open_mic=True,
)
def set_trait(scene: Scene, *, who: Actor, trait: str, value: int | str) -> Outcome:
    """Change an ability, armor, a weapon, morale, favors, points, credits, food or ammunition."""
    counters = _counters(trait, value)
    events: list[Event] = [CounterSet(who.id, name, each) for name, each in counters.items()]
    if trait == "max_hp":
        events = resized(who, counters["max_hp"])
    elif trait == "weapon":
        events.append(
            ItemsSet(who.id, tuple(Item(i.name, i.source, False, i.secret) for i in who.items))
        )
    elif trait == FAVORS and "class" in who.labels:
        events = events[:1]
    change = _reading(fold(scene, events).actor(who.id), trait)
    outcome = Outcome(sentence(f"{change}."), events, undo_as=change)
    return outcome.unsaid(trait in ("hp", "max_hp") and secrets.is_veiled(scene, who))


@commands.add(
    "Jinx gains a favor",
    "Mara gets plus 1 toughness",
    "Jinx spends 5 credits",
    "Jinx uses 3 charges",
    open_mic=True,
)
def raise_trait(scene: Scene, *, who: Group, trait: str, bonus: int = 1) -> Outcome:
    """Add to a figure, or take from it."""
    if trait == "weapon":
        raise Refusal(
            Reason.NOT_ALLOWED, "Say what it is now, with its dice: set the weapon to d8."
        )
    outcome = Outcome()
    for each in who.present:
        if trait in STOCKS and _figure(each, trait) + bonus < 0:
            raise Refusal(Reason.NOT_ALLOWED, sentence(f"{_reading(each, trait)}."))
        outcome += set_trait(scene, who=each, trait=trait, value=_figure(each, trait) + bonus)
    return outcome


@commands.add(
    "Jinx favors", "Gideon neuromancy points", "what's Mara's armor", open_mic=True, query=True
)
def read_trait(scene: Scene, *, who: Actor, trait: str) -> Outcome:
    """Read out one figure."""
    veiled = trait == "max_hp" and secrets.is_veiled(scene, who)
    now = effects.score(effects.as_known(who), trait) if trait in ABILITIES else None
    today = f", {now} just now" if now not in (None, _figure(who, trait)) else ""
    return Outcome(sentence(f"{_reading(who, trait)}{today}."), secret=veiled)


@commands.add("extra favor on", "death at zero on")
def set_option(*, option: str, state: str) -> Outcome:
    """Switch an optional rule: one more favor at each refill, or death in place of Broken."""
    change = f"{option.replace('_', ' ')} {state}"
    return Outcome(sentence(f"{change}."), [ValueSet(option, state)], undo_as=change)


def counters_of(traits: Traits) -> dict[str, int]:
    counters: dict[str, int] = {}
    for trait, value in traits:
        if trait in counters:
            raise Refusal(Reason.AMBIGUOUS, f"That gives {_SPOKEN.get(trait, trait)} twice.")
        counters |= {} if trait == "arm" else _counters(trait, value)
    if counters.get("helmet") and counters.get("armor") == max(ARMOR_DICE):
        raise Refusal(Reason.NOT_ALLOWED, "A helmet does not go with tier 3 armor.")
    return counters


def _counters(trait: str, value: Value) -> Mapping[str, int]:
    if trait == "weapon":
        return arms.as_counters(str(value))
    number = _TIERS.get(str(value), value) if trait == "armor" else value
    if not isinstance(number, int) or (number < 0 and trait not in ABILITIES):
        raise Refusal(
            Reason.OUT_OF_RANGE, sentence(f"{_SPOKEN.get(trait, trait)} can't be {value}.")
        )
    if trait == "armor" and number > max(ARMOR_DICE):
        raise Refusal(Reason.OUT_OF_RANGE, "Armor here is a tier, from 0 to 3.")
    others = {
        "hp": {"max_hp": number},
        "armor": {"bulk": number},
        "gp": {"gp die": 6},
        # Our ruling for one with no class: a d2, unless they hold more than that could give.
        FAVORS: {FAVOR_DIE: 4} if number > 2 else {},
    }
    return {trait: checked_maximum(number) if trait == "hp" else number, **others.get(trait, {})}


def _called(hero: Actor, hero_class: str) -> list[Event]:
    die = BOOK.classes[hero_class].facts["favors"]
    return [LabelSet(hero.id, "class", hero_class), CounterSet(hero.id, FAVOR_DIE, die)]


def skilled(hero: Actor, skill: str) -> list[Event]:
    plating = BOOK.skillz[skill].facts.get("tier")
    armor = (
        [CounterSet(hero.id, "armor", plating), CounterSet(hero.id, "bulk", 0)] if plating else []
    )
    return [LabelSet(hero.id, "skill", skill), *armor]


def _figure(who: Actor, trait: str) -> int:
    return arms.supply(who, trait) if trait in arms.SUPPLIES else who.counters.get(trait, 0)


def _reading(who: Actor, trait: str) -> str:
    if trait in STOCKS:
        return f"{who.name} has {counted(_figure(who, trait), STOCKS[trait])}"
    if trait == "leader":
        return f"{who.name} leads"
    if trait == "weapon":
        return f"{who.name}, {look.weapon(who) or 'unarmed'}"
    if trait == "armor" and not tier(who):
        return f"{who.name}, no armor"
    return f"{who.name}, {_SPOKEN.get(trait, trait)} {_figure(who, trait)}"
