"""The scenes and the phrases that the benchmarks share."""

import platform
import random
import re
import tempfile
import time
import tomllib
from collections.abc import Callable, Mapping, Sequence
from itertools import cycle, islice
from os import cpu_count
from pathlib import Path

import platformdirs

from companion.app.campaigns import HomeStore
from companion.conversation import Conversation
from companion.dice import Dice
from companion.storage.journal import Journal
from companion.storage.voices import VoiceStore

CACHE = platformdirs.user_cache_path("gm-companion-bench", appauthor=False)
RECORDINGS = Path(__file__).parent.parent / "recordings"

PHRASES = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))

_PARTIES = {"icrpg": "party.txt", "vast-grimm": "legion.txt"}


class _WithOwnVoices(HomeStore):
    """So that a benchmark neither uses nor replaces the voices of whoever runs it."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory()

    def voices(self) -> VoiceStore:
        return VoiceStore(Path(self._folder.name))


def party(game: str) -> list[str]:
    return (RECORDINGS / _PARTIES[game]).read_text(encoding="utf-8").splitlines()


def set_table(
    path: Path | None,
    dry_run: bool = False,
    game: str = "icrpg",
    clock: Callable[[], float] = time.monotonic,
    more: Sequence[str] = (),
) -> Conversation:
    """Open a conversation with three heroes, four foes and an obstacle."""
    journal, store = Journal(path, game), _WithOwnVoices()
    conversation = Conversation(store, journal, Dice(seed=1))
    for phrase in *party(game), *more:
        conversation.hear(phrase)
    return Conversation(store, journal, Dice(seed=1), clock, dry_run)


def everyday_phrases(game: str, count: int, seed: int) -> list[str]:
    return filled(PHRASES[game]["shapes"], PHRASES[game]["choices"], count, seed)


def filled(shapes: Sequence[str], choices: Mapping[str, str], count: int, seed: int) -> list[str]:
    choices = PHRASES["choices"] | choices
    pick = random.Random(seed).choice
    return [
        re.sub(r"\{(\w+)\}", lambda slot: pick(_options(choices[slot[1]])), shape)
        for shape in islice(cycle(shapes), count)
    ]


def _options(choices: str) -> list[str]:
    first, to, last = choices.partition("..")
    return list(map(str, range(int(first), int(last) + 1))) if to else choices.split("|")


def machine() -> str:
    system = f"{platform.system()} {platform.machine()}"
    return f"{system}, {cpu_count()} cores, Python {platform.python_version()}"
