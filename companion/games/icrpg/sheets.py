"""Heroes and obstacles, and the figures on anyone's sheet (pp. 13, 23-24)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from companion.commands.play import secrets
from companion.commands.play.adding import as_known, checked_maximum, enter, resized
from companion.common.errors import Reason, Refusal
from companion.common.wording import joined, sentence
from companion.games.icrpg import figures, gear, magic, packs
from companion.games.icrpg.book import BOOK, HEART
from companion.games.icrpg.figures import BASE_ARMOR, SPOKEN
from companion.rules import Commands, Outcome, Slots
from companion.scene import Actor, Scene, names
from companion.scene.events import CounterSet, Event, LabelSet, TallySet, fold

commands = Commands("Actors")

_SIZES = ("hearts", "max_hp", "hp")

Traits = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Calling(Slots):
    form: str | None = None
    hero_class: str | None = None
    school: str | None = None


@commands.add(
    "add hero Mira with strength 3, weapon effort 1, armor 12", "add hero Durn, a dwarf guardian"
)
def add_hero(scene: Scene, calling: Calling, *, name: str, traits: Traits = ()) -> Outcome:
    """Add a hero. Unless told: stats 0, armor 10 and 1 heart. A figure that you give is a total."""
    counters = counters_of(traits)
    events = enter(scene, "hero", name, {"armor": BASE_ARMOR} | counters)
    events += _called(fold(scene, events).actors[-1], calling)
    # Armor last, since it may rest on constitution.
    for trait, value in sorted(traits, key=lambda pair: pair[0] == "armor"):
        events += _totalling(fold(scene, events).actors[-1], trait, value)
    sheet = figures.describe(fold(scene, events).actors[-1])
    return Outcome(f"{name} added.", events, details=[sheet], undo_as=f"adding {name}")


@commands.add("Krodar is a dwarf guardian", "Tobin follows the school of Yog")
def set_calling(scene: Scene, calling: Calling, *, who: Actor) -> Outcome:
    """Give a hero a bio-form with its bonuses, a class with its starter reward, or a school."""
    events = _called(who, calling)
    now = fold(scene, events).actor(who.id)
    school = calling.school and f"{calling.school} magic"
    change = f"{who.name}, {joined(calling.form or '', calling.hero_class or '', school or '')}"
    traits = BOOK.forms[calling.form].text if calling.form else ""
    details = [figures.describe(now), *filter(None, [traits])]
    return Outcome(
        joined(f"{change}.", gear.changes(who, now)), events, details=details, undo_as=change
    )


@commands.add("add obstacle gate with 2 hearts", open_mic=True)
def add_obstacle(scene: Scene, *, name: str, traits: Traits = ()) -> Outcome:
    """Add something to work through, which never takes a turn."""
    return new_obstacle(scene, name, counters_of(traits))


@commands.add("set Krodar strength to 4", "set ogre hearts to 4", open_mic=True)
def set_trait(scene: Scene, *, who: Actor, trait: str, value: int) -> Outcome:
    """Change a stat, an effort bonus, armor or hearts for good. The figure includes any gear."""
    change = f"{who.name}, {SPOKEN[trait]} {value}"
    outcome = Outcome(sentence(f"{change}."), _totalling(who, trait, value), undo_as=change)
    if trait in _SIZES and who.counters.get("estimated"):
        outcome += Outcome(details=[f"To correct our estimate for good, say: remember {who.name}"])
    return outcome.unsaid(trait in _SIZES and secrets.is_veiled(scene, who))


@commands.add("Krodar gets plus 1 strength", "give Krodar a heart")
def raise_trait(scene: Scene, *, who: Actor, trait: str, bonus: int = 1) -> Outcome:
    """Add to a figure, or take from it, for good."""
    return set_trait(scene, who=who, trait=trait, value=_figure(who, trait) + bonus)


@commands.add("what's Krodar's armor", open_mic=True, query=True)
def read_trait(scene: Scene, *, who: Actor, trait: str) -> Outcome:
    """Read out one figure."""
    spoken = sentence(f"{who.name}, {SPOKEN[trait]} {_figure(who, trait)}.")
    return Outcome(spoken, secret=trait in _SIZES and secrets.is_veiled(scene, who))


def new_obstacle(scene: Scene, name: str, counters: Mapping[str, int]) -> Outcome:
    events = enter(scene, "obstacle", as_known(name, names.kinds(scene)), counters)
    added = fold(scene, events).actors[-1]
    spoken = sentence(f"{added.name}, {added.max_hp} effort.")
    return Outcome(spoken, events, undo_as=f"adding {added.name}")


def counters_of(traits: Traits) -> dict[str, int]:
    counters: dict[str, int] = {}
    for trait, value in traits:
        name = "hp" if trait == "hearts" else trait
        if name in counters:
            raise Refusal(Reason.AMBIGUOUS, f"That gives {SPOKEN[name]} twice.")
        counters[name] = value * HEART if trait == "hearts" else value
    hp = checked_maximum(counters.get("hp", HEART))
    return counters | {"hp": hp, "max_hp": hp}


def _figure(who: Actor, trait: str) -> int:
    sizes = {"hearts": who.max_hp // HEART, "max_hp": who.max_hp}
    return sizes[trait] if trait in sizes else figures.figure(who, trait)


def _totalling(who: Actor, trait: str, value: int) -> list[Event]:
    if trait not in _SIZES:
        return [CounterSet(who.id, trait, value - figures.extra(who, trait))]
    if "chunks" in who.counters:
        raise Refusal(Reason.NOT_ALLOWED, "Its hit points come from its chunks.")
    sure = [CounterSet(who.id, "estimated", 0)] if "estimated" in who.counters else []
    return [*resized(who, value * HEART if trait == "hearts" else value), *sure]


def _called(hero: Actor, calling: Calling) -> list[Event]:
    chosen = {"form": calling.form, "class": calling.hero_class, "school": calling.school}
    labels = {name: value for name, value in chosen.items() if value}
    events: list[Event] = [LabelSet(hero.id, name, value) for name, value in labels.items()]
    if calling.school:
        events.append(
            TallySet(
                hero.id, magic.CRYSTALS, magic.FULL_CRYSTALS if calling.school == "yog" else None
            )
        )
    now = replace(hero, labels={**hero.labels, **labels})
    if calling.hero_class:
        # A change of class trades one starter reward for the other.
        old = BOOK.classes.get(hero.labels.get("class", ""))
        kept = tuple(item for item in now.items if not old or BOOK.record(item) != old.starter)
        now = packs.given(replace(now, items=kept), BOOK.classes[calling.hero_class].starter)
    return events + gear.refit(hero, now)
