"""Vast Grimm. Page numbers in this package are that book's."""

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
    tributes,
    words,
    wurms,
)
from companion.games.vast_grimm.aftermath import aftermath
from companion.games.vast_grimm.arrivals import arrival
from companion.games.vast_grimm.glossary import glossary
from companion.games.vast_grimm.look import PRESENTATION
from companion.games.vast_grimm.wounds import HIT_POINTS
from companion.rules import Game
from companion.scene import Scene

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
    ships,
    generators,
)

VAST_GRIMM = Game(
    id="vast-grimm",
    titles=("Vast Grimm", "Vast Grim"),
    commands=tuple(module.commands for module in _MODULES),
    examples=words.EXAMPLES,
    opening=Scene(values={"target": 12, "day": 1, "torment_die": 20, "torments": "", "fight": 0}),
    look=PRESENTATION,
    hit_points=HIT_POINTS,
    bestiary=bestiary.BESTIARY,
    arrival=arrival,
    jargon=words.JARGON.split(),
    word_lists=words.word_lists,
    sayings=words.SAYINGS,
    glossary=glossary,
    aftermath=aftermath,
    pay=favors.pay,
)
