"""Vast Grimm. Page numbers in this package are that book's."""

from companion.common.resources import DATA, GRAMMAR
from companion.games.vast_grimm import (
    advancement,
    attacks,
    bestiary,
    broken,
    checks,
    days,
    defense,
    drugs,
    favors,
    generators,
    goods,
    health,
    hours,
    hunger,
    infection,
    initiative,
    morale,
    rest,
    sheets,
    ships,
    torments,
    tributes,
    using,
    words,
    wurms,
)
from companion.games.vast_grimm.aftermath import aftermath
from companion.games.vast_grimm.arrivals import arrival
from companion.games.vast_grimm.effect_rules import EFFECT_RULES
from companion.games.vast_grimm.glossary import glossary
from companion.games.vast_grimm.presentation import PRESENTATION
from companion.games.vast_grimm.sheet import DAY, FIGHT, LAYOUT, TORMENT_DIE, TORMENTS
from companion.games.vast_grimm.wounds import HIT_POINTS
from companion.rules import CommandHooks, Game, GrammarHook
from companion.scene import TARGET, Scene

_MODULES = (
    checks,
    attacks,
    defense,
    initiative,
    health,
    broken,
    morale,
    favors,
    tributes,
    days,
    torments,
    rest,
    hunger,
    hours,
    infection,
    wurms,
    drugs,
    sheets,
    advancement,
    bestiary,
    goods,
    using,
    ships,
    generators,
)

VAST_GRIMM = Game(
    id="vast-grimm",
    titles=("Vast Grimm", "Vast Grim"),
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
        hand_item=goods.hand_item,
        discard=goods.discard,
        keep_creature=bestiary.keep_creature,
        remember_foe=bestiary.remember_foe,
        generate_hero=generators.generate_hero,
        generate_name=generators.generate_name,
        add_draft=generators.add_draft,
        use=using.use,
    ),
    sheet=LAYOUT,
    grammar_folder=GRAMMAR / "vast-grimm",
    grammar_hooks=tuple(GrammarHook),
    data_folder=DATA / "vast-grimm",
    examples=words.EXAMPLES,
    opening=Scene(values={TARGET: 12, DAY: 1, TORMENT_DIE: 20, TORMENTS: "", FIGHT: 0}),
    presentation=PRESENTATION,
    hit_points=HIT_POINTS,
    bestiary=bestiary.BESTIARY,
    effects=EFFECT_RULES,
    arrival=arrival,
    jargon=words.JARGON.split(),
    word_lists=words.word_lists,
    sayings=words.SAYINGS,
    glossary=glossary,
    aftermath=aftermath,
    pay=favors.pay,
)
