"""The lists behind the terminals that this game's grammar declares."""

from collections.abc import Iterable, Mapping
from functools import cache

from companion.commands.play.tables import look_up, roll_table, show_table
from companion.commands.play.target import move_target, read_target, set_target
from companion.commands.session import lookups
from companion.commands.session.context import AnyRule
from companion.commands.session.corrections import aim_at, amend
from companion.common.resources import DATA
from companion.games.skills import skill_lists
from companion.games.vast_grimm import arms
from companion.games.vast_grimm.book import BOOK, Thing, several
from companion.games.vast_grimm.ships import fleet
from companion.language import Value
from companion.scene import Scene, names

JARGON = "hero foe DR d20 torment morale neuromancy favor defends tribute toughness würm heals roll"
SAYINGS = ("strength test", "takes 4", "hit points", "turn")
EXAMPLES: Mapping[AnyRule, tuple[str, ...]] = {
    set_target: ("default DR 12",),
    move_target: ("default DR up 2",),
    read_target: ("what's the DR",),
    roll_table: ("roll on traps", "roll for weather"),
    look_up: ("cosmic treasures 7",),
    show_table: ("show table traps",),
    amend: ("DR 14", "I meant raider 3", "make that 6"),
    aim_at: ("on raider 1",),
    lookups.rule: ("rule morale", "what does StarDust do", "tell me about Wör Hounds"),
}

# What a GM would call a table, where that is not its name.
_TABLES = {
    "traps": ("trap",),
    "cosmic treasures": ("cosmic treasure", "treasure", "treasures"),
    "weapons": ("weapon",),
    "armor types": ("armor",),
    "pharmaceuticals": ("pharmaceutical", "drugs"),
    "hacked tributes": ("hacked tribute",),
    "encrypted tributes": ("encrypted tribute",),
    "animal mutations": ("mutation", "mutations"),
    "creature encounters": ("encounter", "encounters"),
    "Conundrum conditions": ("ship condition",),
}


def word_lists(scene: Scene) -> Mapping[str, Mapping[str, Value]]:
    lists = dict(_of_the_book())
    lists["KNOWN_KIND"] = {**lists["KNOWN_KIND"], **names.one_or_several(scene.kinds)}
    owned = {item.name: item.name for actor in scene.actors for item in actor.items}
    held = {arms.FISTS.name, *(each.name for hero in scene.heroes for each in arms.at_hand(hero))}
    ships: dict[str, Value] = {ship.name: ship.name for ship in fleet(scene)}
    the_ship = {"ship": next(iter(ships))} if len(ships) == 1 else {}
    return lists | {
        "ITEM_NAME": {**lists["ITEM_NAME"], **owned},
        "HELD_NAME": {said: name for said, name in lists["WEAPON_NAME"].items() if name in held},
        "SHIP_NAME": ships,
        "ACTOR_NAME": the_ship,
        "FOE_NAME": the_ship,
    }


@cache
def _of_the_book() -> Mapping[str, Mapping[str, Value]]:
    things = BOOK.things.values()
    weapons: dict[str, Value] = {weapon.name: weapon.name for weapon in arms.of_the_book()}
    attacks = (each["name"] for creature in BOOK.creatures.values() for each in creature.attacks)
    return {
        **skill_lists(DATA / "vast-grimm"),
        "KNOWN_KIND": names.one_or_several(BOOK.creatures),
        "CLASS_NAME": {
            said: entry.name
            for entry in BOOK.classes.values()
            for said in (entry.name, entry.facts["short"], *entry.facts.get("also", ()))
        },
        "CLASS_SKILL": {name: name for name in BOOK.skillz},
        "WURM_NAME": {
            said: entry.name
            for entry in BOOK.entries("würms")
            for said in (entry.name, *entry.facts["also"])
        },
        "ITEM_NAME": _named(things),
        "WEAPON_NAME": _named(thing for thing in things if "weapons" in thing.facts) | weapons,
        "ATTACK_NAME": {
            said: name
            for name in attacks
            for said in (name, *name.split())
            if len(said) > len("of")
        },
        "TRIBUTE_NAME": _named(thing for thing in things if thing.is_tribute),
        "DRUG_NAME": _named(thing for thing in things if thing.is_drug),
        "MEDICINE_NAME": _named(t for t in things if "heals" in t.facts and not t.is_tribute),
        "MODEL_NAME": _named(thing for thing in things if "ship" in thing.facts),
        "CONDITION_NAME": {name: name for name in BOOK.conditions},
        "TABLE_NAME": {said: name for name, others in _TABLES.items() for said in others},
        "DAMAGE_KIND": {kind: kind for kind in ("blaster", "laser", "radiation", "vacuum")},
    }


def _named(things: Iterable[Thing]) -> dict[str, Value]:
    listed = list(things)
    pairs: list[tuple[str, Value]] = [(said, thing.name) for thing in listed for said in thing.also]
    pairs += [(thing.name, thing.name) for thing in listed]
    return {several(said): name for said, name in pairs} | dict(pairs)
