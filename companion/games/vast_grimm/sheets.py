"""Heroes and obstacles, and the figures on anyone's sheet."""

from companion.commands.play.adding import as_spelled, checked_maximum, enter, resized
from companion.commands.play.secrets import hides_hp
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, sentence
from companion.games.vast_grimm import arms, presentation
from companion.games.vast_grimm.book import BOOK
from companion.games.vast_grimm.party import require_hero
from companion.games.vast_grimm.rulebook import RULEBOOK
from companion.games.vast_grimm.sheet import (
    ABILITIES,
    ARMOR,
    BULK,
    FAVOR_DIE,
    FAVORS,
    GP,
    GP_DIE,
    HELMET,
    LEADER,
    NAMED_WEAPON,
    SKILL,
    STOCKS,
    SUPPLIES,
    WEAPON,
    Option,
)
from companion.games.vast_grimm.wounds import ARMOR_DICE, tier
from companion.language import Value
from companion.rules import Commands, Context, Outcome, setup
from companion.scene import (
    CLASS,
    HP,
    MAX_HP,
    Actor,
    Figure,
    Figures,
    Group,
    Item,
    Scene,
    at_full,
    fold,
    names,
)
from companion.scene.events import CounterSet, Event, ItemsSet, LabelSet, ValueSet

commands = Commands[Context]("Actors")

Traits = tuple[tuple[Figure, int | str], ...]

_TIERS = {f"d{sides}": number for number, sides in ARMOR_DICE.items()}
_HERO_HP, _OBSTACLE_HP = 6, 10


@commands.add(
    "add hero Wort with agility 2, presence minus 1, 6 hit points, armor tier 1, weapon d6",
    "add hero Coro, a Harvester with 7 hit points, a blaster and a helmet",
    adds_a_hero=True,
    sets_up=True,
)
def add_hero(
    context: Context, *, name: str, hero_class: str | None = None, traits: Traits = ()
) -> Outcome:
    """Add a hero. Unless told: abilities 0, 6 hit points, no armor and no weapon."""
    scene = context.scene
    counters = counters_of(traits)
    events = enter(scene, "hero", name, at_full(_HERO_HP) | counters)
    hero = fold(scene, events).actors[-1]
    weapons = [BOOK.thing(str(value)) for trait, value in traits if trait == NAMED_WEAPON]
    items = tuple(Item(each.name, each.source, equipped=True) for each in weapons)
    events += [ItemsSet(hero.id, items)] if items else []
    events += _called(hero, hero_class) if hero_class else []
    spoken = f"{name} added{'' if HP in counters else f', {_HERO_HP} hit points'}."
    sheet = presentation.describe(scene, fold(scene, events).actors[-1])
    return Outcome(spoken, events, details=[sheet], undo_as=f"adding {name}")


@commands.add("Jinx is a Soul Survivor", "Jinx has the skill Low Expectations")
def set_calling(
    context: Context, *, who: Actor, hero_class: str | None = None, skill: str | None = None
) -> Outcome:
    """Give a hero a class or a skill, whose rules then apply. Their figures stay."""
    require_hero(who)
    entry = RULEBOOK.named(context.scene, None, skill or hero_class or "")
    events = skilled(who, skill) if skill else _called(who, entry.name)
    change = f"{who.name}, {entry.name}"
    return Outcome(
        f"{change}.", events, details=[entry.text or entry.effect.wording], undo_as=change
    )


@commands.add("add obstacle airlock with 18 hit points", open_mic=True, sets_up=True)
def add_obstacle(context: Context, *, name: str, traits: Traits = ()) -> Outcome:
    """Add something to break through, which never takes a turn."""
    scene = context.scene
    counters = at_full(_OBSTACLE_HP) | counters_of(traits)
    events = enter(scene, "obstacle", as_spelled(name, names.kinds(scene)), counters)
    added = fold(scene, events).actors[-1]
    spoken = sentence(f"{added.name}, {counted(added.max_hp, 'hit point')}.")
    return Outcome(spoken, events, undo_as=f"adding {added.name}")


@commands.add(
    "set Mara strength to 2",
    "set Jinx weapon to d8",
    "set Jinx armor to tier 2",
    "set raider 1 morale to 9",
    open_mic=True,
    hideable=True,
)
def set_trait(context: Context, *, who: Actor, trait: Figure, value: int | str) -> Outcome:
    """Change an ability, armor, a weapon, morale, favors, points, credits, food or ammunition."""
    counters = _counters(trait, value)
    events: list[Event] = [CounterSet(who.id, name, each) for name, each in counters.items()]
    if trait == MAX_HP:
        events = resized(who, counters[MAX_HP])
    elif trait == WEAPON:
        events.append(
            ItemsSet(who.id, tuple(Item(i.name, i.source, False, i.secret) for i in who.items))
        )
    elif trait == FAVORS and CLASS in who:
        events = events[:1]
    change = _reading(context.scene, fold(context.scene, events).actor(who.id), trait)
    spoken, sizes = sentence(f"{change}."), trait in (HP, MAX_HP)
    outcome = Outcome(setup(spoken) if sizes else spoken, events, undo_as=change)
    return outcome.kept_on_screen(sizes and hides_hp(context.scene, who))


@commands.add(
    "Jinx gains a favor",
    "Mara gets plus 1 toughness",
    "Jinx spends 5 credits",
    "Jinx uses 3 charges",
    open_mic=True,
    hideable=True,
)
def raise_trait(context: Context, *, who: Group, trait: Figure, bonus: int = 1) -> Outcome:
    """Add to a figure, or take from it."""
    if trait == WEAPON:
        raise Refusal(
            Reason.NOT_ALLOWED, "Say what it is now, with its dice: set the weapon to d8."
        )
    outcome = Outcome()
    for each in who.present:
        if trait in STOCKS and _figure(context.scene, each, trait) + bonus < 0:
            raise Refusal(Reason.NOT_ALLOWED, sentence(f"{_reading(context.scene, each, trait)}."))
        outcome += set_trait(
            context, who=each, trait=trait, value=_figure(context.scene, each, trait) + bonus
        )
    return outcome


@commands.add(
    "Jinx favors", "Gideon neuromancy points", "what's Mara's armor", open_mic=True, query=True
)
def read_trait(context: Context, *, who: Actor, trait: Figure) -> Outcome:
    """Read out one figure."""
    hp_hidden = trait == MAX_HP and hides_hp(context.scene, who)
    now = RULEBOOK.figure(context.scene, who, trait) if trait in ABILITIES else None
    today = f", {now} just now" if now not in (None, _figure(context.scene, who, trait)) else ""
    return Outcome(sentence(f"{_reading(context.scene, who, trait)}{today}."), secret=hp_hidden)


@commands.add("extra favor on", "death at zero on")
def set_option(context: Context, *, option: Option, state: str) -> Outcome:
    """Switch an optional rule: one more favor at each refill, or death in place of Broken."""
    change = f"{option.replace('_', ' ')} {state}"
    return Outcome(sentence(f"{change}."), [ValueSet(option.state, state)], undo_as=change)


def counters_of(traits: Traits) -> dict[Figure, int]:
    counters: dict[Figure, int] = {}
    for trait, value in traits:
        if trait in counters:
            raise Refusal(Reason.AMBIGUOUS, f"That gives {trait.spoken} twice.")
        counters |= {} if trait == NAMED_WEAPON else _counters(trait, value)
    if counters.get(HELMET) and counters.get(ARMOR) == max(ARMOR_DICE):
        raise Refusal(Reason.NOT_ALLOWED, "A helmet does not go with tier 3 armor.")
    return counters


def _counters(trait: Figure, value: Value) -> Figures:
    if trait == WEAPON:
        return arms.as_counters(str(value))
    number = _TIERS.get(str(value), value) if trait == ARMOR else value
    if not isinstance(number, int) or (number < 0 and trait not in ABILITIES):
        raise Refusal(Reason.OUT_OF_RANGE, sentence(f"{trait.spoken} can't be {value}."))
    if trait == ARMOR and number > max(ARMOR_DICE):
        raise Refusal(Reason.OUT_OF_RANGE, "Armor here is a tier, from 0 to 3.")
    others: dict[Figure, Figures] = {
        HP: {MAX_HP: number},
        ARMOR: {BULK: number},
        GP: {GP_DIE: 6},
        # Our ruling for one with no class: a d2, unless they hold more than that could give.
        FAVORS: {FAVOR_DIE: 4} if number > 2 else {},
    }
    return {trait: checked_maximum(number) if trait == HP else number, **others.get(trait, {})}


def _called(hero: Actor, hero_class: str) -> list[Event]:
    die = BOOK.classes[hero_class].favors if hero_class in BOOK.classes else FAVOR_DIE.default
    return [LabelSet(hero.id, CLASS, hero_class), CounterSet(hero.id, FAVOR_DIE, die)]


def skilled(hero: Actor, skill: str) -> list[Event]:
    plating = BOOK.skillz[skill].tier if skill in BOOK.skillz else 0
    armor = [CounterSet(hero.id, ARMOR, plating), CounterSet(hero.id, BULK, 0)] if plating else []
    return [LabelSet(hero.id, SKILL, skill), *armor]


def _figure(scene: Scene, who: Actor, trait: Figure) -> int:
    return RULEBOOK.base(scene, who, trait) if trait in SUPPLIES else who[trait]


def _reading(scene: Scene, who: Actor, trait: Figure) -> str:
    if trait in STOCKS:
        return f"{who.name} has {counted(_figure(scene, who, trait), STOCKS[trait])}"
    if trait == LEADER:
        return f"{who.name} leads"
    if trait == WEAPON:
        return f"{who.name}, {presentation.weapon(scene, who) or 'unarmed'}"
    if trait == ARMOR and not tier(who):
        return f"{who.name}, no armor"
    return f"{who.name}, {trait.spoken} {_figure(scene, who, trait)}"
