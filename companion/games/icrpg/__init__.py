"""Index Card RPG Core, second edition. Page numbers in this package are that book's."""

from companion.commands.play.tables import LOOT_TABLE, WORLD
from companion.common.resources import DATA, GRAMMAR
from companion.games.icrpg import (
    adventures,
    attacks,
    attempts,
    bestiary,
    checks,
    chests,
    coins,
    contests,
    dying,
    figures,
    gear,
    generators,
    health,
    hours,
    house_rules,
    loot,
    magic,
    options,
    sanity,
    sheets,
    spells,
    streaks,
    vehicles,
    wealth,
    words,
)
from companion.games.icrpg.aftermath import aftermath
from companion.games.icrpg.arrivals import arrival
from companion.games.icrpg.effect_rules import EFFECT_RULES
from companion.games.icrpg.glossary import glossary
from companion.games.icrpg.sheet import LAYOUT
from companion.games.icrpg.wounds import HIT_POINTS
from companion.rules import CommandHooks, Game, GrammarHook, Presentation
from companion.scene import TARGET, Scene

_MODULES = (
    checks,
    contests,
    attempts,
    attacks,
    sheets,
    bestiary,
    health,
    dying,
    hours,
    loot,
    chests,
    coins,
    wealth,
    gear,
    options,
    streaks,
    spells,
    magic,
    vehicles,
    adventures,
    sanity,
    generators,
    house_rules,
)

ICRPG = Game(
    id="icrpg",
    titles=("ICRPG", "Index Card RPG"),
    commands=tuple(module.commands for module in _MODULES),
    hooks=CommandHooks(
        check=checks.check,
        damage=health.damage,
        add_hero=sheets.add_hero,
        add_foes=bestiary.add_foes,
        add_obstacle=sheets.add_obstacle,
        set_trait=sheets.set_trait,
        raise_trait=sheets.raise_trait,
        read_trait=sheets.read_trait,
        set_calling=sheets.set_calling,
        hand_item=gear.hand_item,
        discard=gear.discard,
        keep_creature=bestiary.keep_creature,
        remember_foe=bestiary.remember_foe,
        generate_hero=generators.generate_hero,
        generate_name=generators.generate_name,
        use=spells.use,
    ),
    sheet=LAYOUT,
    grammar_folder=GRAMMAR / "icrpg",
    grammar_hooks=tuple(GrammarHook),
    data_folder=DATA / "icrpg",
    examples=words.EXAMPLES,
    opening=Scene(values={TARGET: 10, WORLD: "Alfheim", LOOT_TABLE: "ancient"}),
    presentation=Presentation(
        "target",
        figures.describe,
        dying.status_text,
        ("hard STR attempt", "roll loot cursed"),
        turn=bestiary.turn_of,
    ),
    hit_points=HIT_POINTS,
    bestiary=bestiary.BESTIARY,
    effects=EFFECT_RULES,
    arrival=arrival,
    jargon=words.JARGON.split(),
    word_lists=words.word_lists,
    sayings=words.SAYINGS,
    glossary=glossary,
    aftermath=aftermath,
)
