"""A game is a value. The core asks it things, and never which game it is."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from companion.language import Command, Value
from companion.language.leeway import Leeway
from companion.resources import DATA, GRAMMAR
from companion.rules.outcome import Outcome
from companion.rules.registry import Commands
from companion.scene import Actor, Scene
from companion.tables import Tables


@dataclass(frozen=True)
class Article:
    """What there is to say of a rule, a spell, an item or a creature."""

    name: str
    page: int
    text: str
    """One sentence or so, to be spoken."""
    more: Sequence[str] = ()
    kind: str = ""


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    """Names its grammar and data folders, and is kept in each campaign."""
    titles: Sequence[str]
    commands: Sequence[Commands]
    opening: Scene
    """A new campaign's scene."""
    sheet: Callable[[Actor], str]
    """An actor's figures, in a line."""
    plight: Callable[[Actor], str]
    """What must be said of someone besides their hit points, if anything."""
    jargon: Sequence[str]
    """Words that the recogniser is told to expect. No run of them may be a command."""
    word_lists: Callable[[Scene], Mapping[str, Mapping[str, Value]]]
    """Phrases for the terminals that this game declares."""
    sayings: Sequence[str]
    """Things often said after a name. A name that makes one of them another command is refused."""
    glossary: Callable[[], Mapping[str, Sequence[Article]]]
    """By every name that a GM may ask about."""
    aftermath: Callable[[Scene, Scene], Iterable[Command | Outcome]]
    """What falls due, given the scene before a command and after it."""

    @cached_property
    def grammar(self) -> str:
        files = GRAMMAR / "common.lark", *self._grammar_files("*.lark")
        return "\n".join(file.read_text(encoding="utf-8") for file in files)

    @cached_property
    def leeway(self) -> Leeway:
        return Leeway.read(self._grammar_files("leeway.toml"))

    @cached_property
    def tables(self) -> Tables:
        return Tables.read(DATA / self.id / "tables")

    def _grammar_files(self, pattern: str) -> list[Path]:
        folders = GRAMMAR / "shared", GRAMMAR / self.id
        return [file for folder in folders for file in sorted(folder.glob(pattern))]
