"""The scene and the phrases that the benchmarks share."""

import platform
import random
import re
from os import cpu_count
from pathlib import Path

from companion.campaigns import SHELF
from companion.conversation import Conversation
from companion.dice import Dice
from companion.journal import Journal

RECORDINGS = Path(__file__).parent.parent / "recordings"

_PARTIES = {"icrpg": "party.txt", "vast-grimm": "legion.txt"}
_CHOICES = {
    "hero": "Krodar|Reyna|Tobin",
    "foe": "the ogre|goblin 1|goblin 2|goblin 3",
    "rating": "hard|easy",
    "stat": "strength|dexterity|constitution|intelligence|wisdom|charisma",
    "loot": "ancient|shabby|cursed|sci fi|epic|bizarre",
    "die": "d4|d6|d8|d10|d12|d20",
    "few": "2|3|4|5|6",
    "target": "|".join(map(str, range(9, 19))),
    "percent": "|".join(map(str, range(1, 100))),
}
_SHAPES = (
    "{rating} {stat} attempt",
    "{hero} {stat} check",
    "everyone {stat} check",
    "{hero} {stat} attempt on the door",
    "{hero} attacks {foe}",
    "{foe} attacks {hero}",
    "{foe} takes {few}",
    "{hero} heals {few}",
    "roll loot {loot}",
    "{loot} loot {percent}",
    "roll {few}{die}",
    "roll {die} plus {few}",
    "target {target}",
    "timer {few} rounds",
    "countdown {few} minutes",
    "next turn",
)


def set_table(path: Path | None, dry_run: bool = False, game: str = "icrpg") -> Conversation:
    """Three heroes, four foes and an obstacle."""
    journal = Journal(path, game)
    conversation = Conversation(SHELF, journal, Dice(seed=1))
    for phrase in (RECORDINGS / _PARTIES[game]).read_text(encoding="utf-8").splitlines():
        conversation.hear(phrase)
    return Conversation(SHELF, journal, Dice(seed=1), dry_run=dry_run)


def everyday_phrases(count: int, seed: int) -> list[str]:
    pick = random.Random(seed).choice
    return [
        re.sub(r"\{(\w+)\}", lambda slot: pick(_CHOICES[slot[1]].split("|")), shape)
        for shape in (_SHAPES[index % len(_SHAPES)] for index in range(count))
    ]


def machine() -> str:
    system = f"{platform.system()} {platform.machine()}"
    return f"{system}, {cpu_count()} cores, Python {platform.python_version()}"
