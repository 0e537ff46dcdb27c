"""Weapons, their range and what they use up (pp. 46, 57)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from companion.commands.play.weapons import WeaponWords
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted
from companion.dice import Expression, Number, Pool, parse
from companion.dice.notation import Operation, without_bonus
from companion.games.vast_grimm import d20, effects
from companion.games.vast_grimm.book import BOOK, Facts
from companion.games.vast_grimm.d20 import Challenge, Terms, TestKind
from companion.games.vast_grimm.sheet import (
    BONES,
    BULLETS,
    CHARGES,
    FIGHT,
    FIRST_ATTACK,
    HIT_DR,
    PRE,
    SHELLS,
    STOCKS,
    WEAPON,
    WEAPON_BONUS,
    WEAPON_DICE,
    Mark,
)
from companion.language.words import key
from companion.rules import Outcome, Question, Slots
from companion.scene import Actor, Figure, Figures, Scene
from companion.scene.events import CounterSet

FULL_BATTERY = 24

_FIRST_SUPPLY = {CHARGES: FULL_BATTERY, BULLETS: 18, SHELLS: 10, BONES: 10}
_BAND_FEET, _BANDS, _A_BAND = 100, 3, 2
_EASY_FIRST_ATTACK = -2


@dataclass(frozen=True)
class Weapon:
    name: str
    damage: str
    ranged: bool = False
    shots: int = 1
    spends: Figure | None = None
    at_once: int = 1
    dr: int = 0
    opening: int = 0
    """At or under this on a d8, the foe gets a free attack."""
    on_crit: str = ""
    reminder: str = ""

    @property
    def dice(self) -> Expression:
        return parse(self.damage)


# Our ruling: the book has no figure for a hero's fists, so they match a Grimm's punch.
FISTS = Weapon("fists", "d2")


@dataclass(frozen=True)
class Aim(Slots):
    on: Actor | None = None
    using: str | None = None
    feet: int = 0


def weapons_in(name: str, facts: Facts) -> list[Weapon]:
    return [Weapon(**{"name": name, **fields}) for fields in facts.get("weapons", ())]


def of_the_book() -> Iterator[Weapon]:
    entries = *BOOK.classes.values(), *BOOK.skillz.values(), *BOOK.symptoms.values()
    yield FISTS
    for thing in BOOK.things.values():
        yield from weapons_in(thing.name, thing.facts)
    for entry in entries:
        yield from weapons_in(entry.name, entry.facts)


def chosen(who: Actor | None, style: str, named: str | None) -> Weapon:
    """The one named. Or else the one in hand, the die on the sheet, or what else will serve."""
    ranged, own = style == "ranged", list(at_hand(who)) if who else []
    if named:
        alike = [each for each in (*own, *of_the_book()) if each.name == named]
        return next((each for each in alike if each.ranged == ranged), alike[0])
    if ranged and who:  # A gun is more surely meant than a die that may be a club's.
        own = [*(carried(who, equipped=True)), *carried(who), *own]
    fitting = (replace(w, ranged=ranged) for w in own if w.ranged == ranged or not w.name)
    # With no sheet to go by, the GM is taken to know what they are shooting with.
    return next(fitting, Weapon("", "d6", True) if ranged else FISTS if who else Weapon("", "d6"))


def meant(who: Actor | None, style: str, words: WeaponWords) -> str | None:
    """The weapon that some words name. None is whatever this one fights with anyway."""
    own = [weapon for weapon in at_hand(who) if weapon.name] if who else []
    nouns = {weapon.name.split()[-1]: weapon.name for weapon in reversed(own)}
    ours, books = words.best_of(nouns | _names_of(own)), words.best_of(_names_of(of_the_book()))
    usual = chosen(who, style, None)
    if ours and (not books or len(key(ours[0])) >= len(key(books[0]))):
        return ours[1]
    # "Her sword" is the die on her sheet, where that has no name. "Her energy sword" is not.
    if books and (usual.name or len(key(books[0])) > 1):
        return books[1]
    if words.must_be_a_weapon and usual.name and usual is not FISTS:
        raise Question(f"With the {usual.name}?", "using", {"yes": usual.name, "no": None})
    return None


def _names_of(weapons: Iterable[Weapon]) -> dict[str, str]:
    return {said: w.name for w in weapons for said in (w.name, *BOOK.thing(w.name).also)}


def to_hit(scene: Scene, who: Actor | None, weapon: Weapon, aim: Aim, terms: Terms) -> Challenge:
    """A DR that the GM names already allows for range."""
    own_dr = aim.on.counters.get(HIT_DR) if aim.on else None
    challenge = d20.challenge(
        scene, who, TestKind.RANGED if weapon.ranged else TestKind.MELEE, terms, own_dr
    )
    bands = min(max(aim.feet - 1, 0) // _BAND_FEET, _BANDS) if terms.dr is None else 0
    return challenge.shifted(
        ("range", _A_BAND * bands),
        (weapon.name, weapon.dr),
        ("surprise", _EASY_FIRST_ATTACK * surprises(scene, who)),
    )


def surprises(scene: Scene, who: Actor | None) -> bool:
    return effects.has(who, Mark.UNDERESTIMATED) and unused(scene, who, FIRST_ATTACK)


def unused(scene: Scene, who: Actor | None, knack: Figure) -> bool:
    """Whether something that can be done once a fight has yet to be done in this one."""
    return bool(who and who.counters.get(knack) != scene[FIGHT])


def used(scene: Scene, who: Actor, knack: Figure) -> Outcome:
    return Outcome(events=[CounterSet(who.id, knack, scene[FIGHT])], undo_as="the attack")


def supply(who: Actor, name: Figure) -> int:
    """Our ruling: until one has been counted, it is as the weapon comes."""
    bones = effects.score(who, PRE) if name == BONES else 0
    return who.counters.get(name, _FIRST_SUPPLY[name] + bones)


def spend(who: Actor | None, weapon: Weapon) -> Outcome:
    """Use up ammunition, as an attack does whether it hits or misses."""
    if not (who and who.role == "hero" and weapon.spends):
        return Outcome()
    has, noun = supply(who, weapon.spends), STOCKS[weapon.spends]
    if has < weapon.at_once:
        raise Refusal(
            Reason.NOT_ALLOWED,
            f"{who.name} has {counted(has, noun)}, and that takes {weapon.at_once}.",
        )
    left = has - weapon.at_once
    return Outcome(
        f"Out of {weapon.spends}." if left < weapon.at_once else "",
        [CounterSet(who.id, weapon.spends, left)],
        details=[f"{weapon.name}: {counted(left, noun)} left"],
        undo_as=f"{who.name}'s attack",
    )


def stated(counters: Figures) -> Expression | None:
    """The weapon that is on a sheet only as its dice."""
    if not counters.get(WEAPON):
        return None
    pool, bonus = Pool(counters[WEAPON_DICE], counters[WEAPON]), counters[WEAPON_BONUS]
    return Operation(pool, "+" if bonus > 0 else "-", Number(abs(bonus))) if bonus else pool


def as_counters(damage: str) -> dict[Figure, int]:
    pool, bonus = without_bonus(parse(damage))
    if not isinstance(pool, Pool) or pool.modifiers:
        raise Refusal(
            Reason.OUT_OF_RANGE, "A weapon is dice and a bonus, such as d6 or 2d4 plus 1."
        )
    return {WEAPON: pool.sides, WEAPON_DICE: pool.count, WEAPON_BONUS: bonus}


def carried(who: Actor, equipped: bool | None = None) -> Iterator[Weapon]:
    for item in (item for item in who.items if equipped in (None, item.equipped)):
        yield from weapons_in(item.name, BOOK.thing(item.name).facts)


def at_hand(who: Actor) -> Iterator[Weapon]:
    yield from carried(who, equipped=True)
    if dice := stated(who.counters):
        yield Weapon("", str(dice))
    yield from carried(who, equipped=False)
    for effect in effects.active(who):
        yield from weapons_in(effect.name, effect.facts)
