"""The lists behind the terminals that this game's grammar declares."""

from collections.abc import Iterable, Mapping
from functools import cache

from companion.commands.play.tables import look_up, roll_table, show_table
from companion.commands.session import lookups
from companion.commands.session.context import AnyRule
from companion.commands.session.corrections import amend
from companion.common.resources import DATA
from companion.games.icrpg.book import BOOK, Gear
from companion.games.icrpg.gear import PLAIN_THINGS, noun_of
from companion.games.icrpg.sheet import CHUNKS
from companion.games.skills import skill_lists
from companion.language import Value
from companion.scene import Scene, names

JARGON = (
    "hero foe d20 STR dex attacks attempt timer countdown shabby cursed sci-fi bizarre roll heals "
    "loot takes hard"
)
SAYINGS = ("strength check", "takes 4", "hit points", "turn")
EXAMPLES: Mapping[AnyRule, tuple[str, ...]] = {
    roll_table: ("roll on Doomvault details",),
    look_up: ("Doomvault details 7",),
    show_table: ("show table Doomvault details",),
    amend: ("make it hard", "I meant goblin 3", "make that 6"),
    lookups.rule: (
        "rule dying",
        "what does Ring of Flame do",
        "tell me about skeletons",
        "look up grappling",
    ),
}

_DAMAGE_KINDS = "basic magic magical necrotic radiant ultimate weapon"


def word_lists(scene: Scene) -> Mapping[str, Mapping[str, Value]]:
    lists = dict(_of_the_book())
    lists["KNOWN_KIND"] = {**lists["KNOWN_KIND"], **names.one_or_several(scene.kinds)}
    if owned := sorted({item.name for actor in scene.actors for item in actor.items}):
        nouns = {noun_of(name): noun_of(name) for name in owned}
        lists["ITEM_NAME"] = {**nouns, **lists["ITEM_NAME"], **{name: name for name in owned}}
    chunked = {name for a in scene.actors if CHUNKS in a for name in (a.name, a.kind)}
    aliases = names.aliases(scene).items()
    return lists | {"VEHICLE_NAME": {said: name for said, name in aliases if name in chunked}}


@cache
def _of_the_book() -> Mapping[str, Mapping[str, Value]]:
    loot = [table.name for table in BOOK.tables.values() if table.kind == "loot"]
    return {
        **skill_lists(DATA / "icrpg"),
        "LOOT_NAME": {said: name for name in loot for said in (name, name.replace(" ", ""))},
        "KNOWN_KIND": names.one_or_several(BOOK.creatures),
        "CLASS_NAME": {name: name for name in BOOK.classes},
        "FORM_NAME": {"Elven": "Elf", "Dwarven": "Dwarf", **{name: name for name in BOOK.forms}},
        "ITEM_NAME": {**_gear(BOOK.gear), **{noun: noun for noun in PLAIN_THINGS}},
        "WEAPON_NAME": _gear(gear for gear in BOOK.gear if gear.changes_the_roll),
        "SPELL_NAME": _gear(gear for gear in BOOK.gear if gear.is_spell),
        "DAMAGE_KIND": {kind: kind for kind in _DAMAGE_KINDS.split()},
    }


def _gear(things: Iterable[Gear]) -> dict[str, Value]:
    listed = list(things)
    other_names: dict[str, Value] = {said: gear.name for gear in listed for said in gear.also}
    return other_names | {gear.name: gear.name for gear in listed}
