"""Heroes and obstacles, and the figures on anyone's sheet (pp. 13, 23-24)."""

from dataclasses import dataclass, replace

from companion.commands.play.adding import as_spelled, checked_maximum, enter, resized
from companion.commands.play.secrets import hides_hp
from companion.common.errors import Reason, Refusal
from companion.common.wording import joined, sentence
from companion.games.icrpg import figures, gear, magic, packs
from companion.games.icrpg.book import BOOK
from companion.games.icrpg.rulebook import RULEBOOK
from companion.games.icrpg.sheet import (
    ARMOR,
    CHUNKS,
    CRYSTALS,
    ESTIMATED,
    FORM,
    GAUGES,
    HEART,
    HEARTS,
    SCHOOL,
    School,
)
from companion.rules import Commands, Context, Outcome, Slots, setup
from companion.scene import CLASS, HP, MAX_HP, Actor, Figure, Figures, Scene, at_full, fold, names
from companion.scene.events import CounterSet, Event, LabelSet

commands = Commands[Context]("Actors")

_SIZES = (HEARTS, MAX_HP, HP)

Traits = tuple[tuple[Figure, int], ...]


@dataclass(frozen=True)
class Calling(Slots):
    form: str | None = None
    hero_class: str | None = None
    school: School | None = None


@commands.add(
    "add hero Mira with strength 3, weapon effort 1, armor 12",
    "add hero Durn, a dwarf guardian",
    adds_a_hero=True,
    sets_up=True,
)
def add_hero(context: Context, calling: Calling, *, name: str, traits: Traits = ()) -> Outcome:
    """Add a hero. Unless told: stats 0, armor 10 and 1 heart. A figure that you give is a total."""
    scene = context.scene
    counters = counters_of(traits)
    events = enter(scene, "hero", name, {ARMOR: ARMOR.default} | counters)
    events += _called(scene, fold(scene, events).actors[-1], calling)
    # Armor last, since it may rest on constitution.
    for trait, value in sorted(traits, key=lambda pair: pair[0] == ARMOR):
        events += _totalling(scene, fold(scene, events).actors[-1], trait, value)
    sheet = figures.describe(scene, fold(scene, events).actors[-1])
    return Outcome(f"{name} added.", events, details=[sheet], undo_as=f"adding {name}")


@commands.add("Krodar is a dwarf guardian", "Tobin follows the school of Yog")
def set_calling(context: Context, calling: Calling, *, who: Actor) -> Outcome:
    """Give a hero a bio-form with its bonuses, a class with its starter reward, or a school."""
    events = _called(context.scene, who, calling)
    now = fold(context.scene, events).actor(who.id)
    school = calling.school and f"{calling.school} magic"
    change = f"{who.name}, {joined(calling.form or '', calling.hero_class or '', school or '')}"
    traits = BOOK.forms[calling.form].text if calling.form else ""
    details = [figures.describe(context.scene, now), *filter(None, [traits])]
    return Outcome(
        joined(f"{change}.", gear.changes(context.scene, who, now)),
        events,
        details=details,
        undo_as=change,
    )


@commands.add("add obstacle gate with 2 hearts", open_mic=True, sets_up=True)
def add_obstacle(context: Context, *, name: str, traits: Traits = ()) -> Outcome:
    """Add something to work through, which never takes a turn."""
    return new_obstacle(context.scene, name, counters_of(traits))


@commands.add(
    "set Krodar strength to 4",
    "set ogre hearts to 4",
    "set Krodar temporary hit points to 5",
    open_mic=True,
    hideable=True,
)
def set_trait(context: Context, *, who: Actor, trait: Figure, value: int) -> Outcome:
    """Set a stat, an effort bonus, armor or hearts, with gear counted. Or sanity and the like."""
    change = f"{who.name}, {trait.spoken} {value}"
    spoken = sentence(f"{change}.")
    outcome = Outcome(
        setup(spoken) if trait in _SIZES else spoken,
        _totalling(context.scene, who, trait, value),
        undo_as=change,
    )
    if trait in _SIZES and who[ESTIMATED]:
        outcome += Outcome(details=[f"To correct our estimate for good, say: remember {who.name}"])
    return outcome.kept_on_screen(trait in _SIZES and hides_hp(context.scene, who))


@commands.add("Krodar gets plus 1 strength", "give Krodar a heart", hideable=True)
def raise_trait(context: Context, *, who: Actor, trait: Figure, bonus: int = 1) -> Outcome:
    """Add to a figure, or take from it, for good."""
    return set_trait(
        context, who=who, trait=trait, value=_figure(context.scene, who, trait) + bonus
    )


@commands.add("what's Krodar's armor", open_mic=True, query=True)
def read_trait(context: Context, *, who: Actor, trait: Figure) -> Outcome:
    """Read out one figure."""
    spoken = sentence(
        f"{who.name}, {trait.spoken} {_figure(context.scene, who, trait, just_now=True)}."
    )
    return Outcome(spoken, secret=trait in _SIZES and hides_hp(context.scene, who))


def new_obstacle(scene: Scene, name: str, counters: Figures) -> Outcome:
    events = enter(scene, "obstacle", as_spelled(name, names.kinds(scene)), counters)
    added = fold(scene, events).actors[-1]
    spoken = sentence(f"{added.name}, {added.max_hp} effort.")
    return Outcome(spoken, events, undo_as=f"adding {added.name}")


def counters_of(traits: Traits) -> dict[Figure, int]:
    counters: dict[Figure, int] = {}
    for trait, value in traits:
        name = HP if trait == HEARTS else trait
        if name in counters:
            raise Refusal(Reason.AMBIGUOUS, f"That gives {name.spoken} twice.")
        counters[name] = value * HEART if trait == HEARTS else value
    hp = checked_maximum(counters.get(HP, HEART))
    return counters | at_full(hp)


def _figure(scene: Scene, who: Actor, trait: Figure, just_now: bool = False) -> int:
    who = who if just_now else replace(who, conditions={})
    sizes = {HEARTS: who.max_hp // HEART, MAX_HP: who.max_hp}
    return sizes[trait] if trait in sizes else figures.figure(scene, who, trait)


def _totalling(scene: Scene, who: Actor, trait: Figure, value: int) -> list[Event]:
    if trait in GAUGES:
        return [CounterSet(who.id, trait, _gauge(trait, value))]
    if trait not in _SIZES:
        return [CounterSet(who.id, trait, value - figures.extra(scene, who, trait))]
    if CHUNKS in who:
        raise Refusal(Reason.NOT_ALLOWED, "Its hit points come from its chunks.")
    sure = [CounterSet(who.id, ESTIMATED, 0)] if ESTIMATED in who else []
    return [*resized(who, value * HEART if trait == HEARTS else value), *sure]


def _called(scene: Scene, hero: Actor, calling: Calling) -> list[Event]:
    chosen = {FORM: calling.form, CLASS: calling.hero_class, SCHOOL: calling.school}
    labels = {name: value for name, value in chosen.items() if value}
    events: list[Event] = [LabelSet(hero.id, name, value) for name, value in labels.items()]
    if calling.school:
        events.append(
            CounterSet(
                hero.id, CRYSTALS, magic.FULL_CRYSTALS if calling.school == School.YOG else None
            )
        )
    now = replace(hero, labels={**hero.labels, **labels})
    if calling.hero_class:
        # A change of class trades one starter reward for the other.
        old = BOOK.classes.get(hero[CLASS])
        kept = tuple(item for item in now.items if not old or BOOK.record(item) != old.starter)
        now = replace(now, items=kept)
    if new := BOOK.classes.get(calling.hero_class or ""):
        now = packs.given(scene, now, new.starter)
    return events + RULEBOOK.refit(scene, hero, now)


def _gauge(gauge: Figure, value: int) -> int | None:
    """At its resting value it comes off the sheet."""
    if value < 0:
        raise Refusal(Reason.OUT_OF_RANGE, sentence(f"{gauge.spoken} can't be {value}."))
    return None if value == gauge.default else value
