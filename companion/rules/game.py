"""A game is a value. The core asks it things, and never which game it is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.language import Value
from companion.resources import DATA, GRAMMAR
from companion.rules.registry import Commands
from companion.scene import Actor, Scene
from companion.tables import Tables


@dataclass(frozen=True)
class Game:
    id: str
    """Names its grammar file and its data folder, and is kept in each campaign."""
    titles: Sequence[str]
    commands: Sequence[Commands]
    opening: Scene
    """A new campaign's scene."""
    sheet: Callable[[Actor], str]
    """An actor's figures, in a line."""
    jargon: Sequence[str]
    """Words that the recogniser is told to expect. No run of them may be a command."""
    word_lists: Callable[[Tables], Mapping[str, Mapping[str, Value]]]
    """Phrases for the terminals that this game declares or adds to."""

    @cached_property
    def grammar(self) -> str:
        files = GRAMMAR / "common.lark", GRAMMAR / f"{self.id.replace('-', '_')}.lark"
        return "\n".join(file.read_text(encoding="utf-8") for file in files)

    @cached_property
    def tables(self) -> Tables:
        return Tables.read(DATA / self.id / "tables")
