"""What an attack is made with: a weapon, or one of a creature's own attacks."""

from collections.abc import Iterable

from companion.commands.effects.aiming import is_harmful
from companion.commands.play.weapons import WeaponWords
from companion.effects import Feature, FeatureKind
from companion.games.icrpg.actions import Action
from companion.games.icrpg.book import BOOK
from companion.games.icrpg.rulebook import RULEBOOK
from companion.scene import Actor, Scene


def changes_the_roll(feature: Feature) -> bool:
    """Whether it is a weapon with more to it than a plain d6."""
    effect = feature.effect
    has_rules = (
        feature.is_usable
        or effect.modifiers
        or effect.triggers
        or feature.limit
        or feature.times > 1
    )
    return feature.kind is FeatureKind.WEAPON and bool(has_rules)


def usual(scene: Scene, who: Actor, ranged: bool) -> Feature | None:
    """A creature's first attack, or the weapon last equipped. A bomb has to be named."""
    attacks = _attacks_of(scene, who)
    fitting = [each for each in attacks if each.is_ranged == ranged]
    if attacks and (fitting or not ranged):
        return (fitting or attacks)[0]
    held = [
        each for each in RULEBOOK.weapons(scene, who) if each.is_attack and not each.must_be_named
    ]
    granted = [each for each in held if each.name not in (item.name for item in who.items)]
    last = next((w for w in (*granted, *reversed(held)) if w.is_ranged == ranged), None)
    return last if last and changes_the_roll(last) else None


def announced(scene: Scene, action: Action, style: str) -> str:
    """The name of the attack that was taken, if there was a choice."""
    if not (action.who and action.feature):
        return ""
    choices = _attacks_of(scene, action.who) or RULEBOOK.weapons(scene, action.who)
    if style == "ranged" or action.who.role == "hero":
        choices = [each for each in choices if each.is_ranged == (style == "ranged")]
    return f"{action.feature.name}." if len(choices) > 1 else ""


def meant(scene: Scene, who: Actor | None, words: WeaponWords) -> str | None:
    """The weapon or action that some words name. "With his axe" may be only colour."""
    # A creature with figures of the GM's own has the book's actions only by their full names.
    things = [RULEBOOK.of_item(scene, item) for item in who.items] if who else []
    held = [*RULEBOOK.inborn(scene, who), *things, *RULEBOOK.weapons(scene, who)] if who else []
    names = {
        said: each.name
        for each in reversed(held)
        if changes_the_roll(each) or _can_hurt(each)
        for said in (each.name, *each.short_names)
    }
    found = words.best_of({**by_name(filter(changes_the_roll, BOOK.gear)), **names})
    return found[1] if found else None


def by_name(features: Iterable[Feature]) -> dict[str, str]:
    listed = list(features)
    return {said: each.name for each in listed for said in each.also} | {
        each.name: each.name for each in listed
    }


def _can_hurt(feature: Feature) -> bool:
    is_a_missile = feature.is_a_thing and is_harmful(feature.effect)
    return is_a_missile or (feature.kind is FeatureKind.ACTION and feature.is_usable)


def _attacks_of(scene: Scene, who: Actor) -> list[Feature]:
    actions = (each for each in RULEBOOK.inborn(scene, who) if each.kind is FeatureKind.ACTION)
    return [
        each for each in actions if each.is_rolled_to_hit and not (each.limit or each.has_choices)
    ]
