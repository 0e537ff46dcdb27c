"""Index Card RPG Core, second edition. Page numbers in this package are that book's."""

from collections.abc import Mapping

from companion.games.icrpg import attempts, checks, health, loot, sheets
from companion.language import Value
from companion.rules import Game
from companion.scene import Scene
from companion.tables import Tables
from companion.wording import plural

_JARGON = "d20 STR dex attacks attempt timer shabby cursed sci-fi bizarre roll heals loot hard"


def _word_lists(tables: Tables) -> Mapping[str, Mapping[str, Value]]:
    loot_tables = [table.name for table in tables.values() if table.kind == "loot"]
    monsters = [entry.name.lower() for entry in tables["monsters"].entries.values()]
    return {
        "LOOT_NAME": {said: name for name in loot_tables for said in (name, name.replace(" ", ""))},
        "KNOWN_KIND": {said: kind for kind in monsters for said in (kind, plural(kind))},
    }


ICRPG = Game(
    id="icrpg",
    titles=("ICRPG", "Index Card RPG"),
    commands=tuple(module.commands for module in (checks, attempts, sheets, health, loot)),
    opening=Scene(values={"target": 10, "world": "Alfheim", "loot_table": "ancient"}),
    sheet=sheets.describe,
    jargon=_JARGON.split(),
    word_lists=_word_lists,
)
