"""Index Card RPG Core, second edition. Page numbers in this package are that book's."""

from companion.games.icrpg import (
    adventures,
    attacks,
    attempts,
    bestiary,
    checks,
    coins,
    contests,
    dying,
    figures,
    gear,
    generators,
    health,
    loot,
    magic,
    options,
    sanity,
    sheets,
    spells,
    streaks,
    vehicles,
    words,
)
from companion.games.icrpg.aftermath import aftermath
from companion.games.icrpg.arrivals import arrival
from companion.games.icrpg.glossary import glossary
from companion.games.icrpg.wounds import HIT_POINTS
from companion.rules import Game, Presentation
from companion.scene import Scene

_MODULES = (
    checks,
    contests,
    attempts,
    attacks,
    sheets,
    bestiary,
    health,
    dying,
    loot,
    coins,
    gear,
    options,
    streaks,
    spells,
    magic,
    vehicles,
    adventures,
    sanity,
    generators,
)

ICRPG = Game(
    id="icrpg",
    titles=("ICRPG", "Index Card RPG"),
    commands=tuple(module.commands for module in _MODULES),
    examples=words.EXAMPLES,
    opening=Scene(values={"target": 10, "world": "Alfheim", "loot_table": "ancient"}),
    look=Presentation(
        "target", figures.describe, dying.status_text, ("hard STR attempt", "roll loot cursed")
    ),
    hit_points=HIT_POINTS,
    bestiary=bestiary.BESTIARY,
    arrival=arrival,
    jargon=words.JARGON.split(),
    word_lists=words.word_lists,
    sayings=words.SAYINGS,
    glossary=glossary,
    aftermath=aftermath,
)
