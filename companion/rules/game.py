"""A game is a value. The core asks it things, and never which game it is."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from companion.common.resources import DATA, GRAMMAR
from companion.language import Command, Value
from companion.language.tolerance import Tolerance
from companion.rules.outcome import Outcome
from companion.rules.registry import Commands
from companion.rules.rolling import RollAdjustment
from companion.scene import Actor, Scene
from companion.scene.events import Event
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
    source: str = ""
    """Its table and number, if it is an entry: "cursed 47"."""


def indexed(articles: Iterable[tuple[Sequence[str], Article]]) -> dict[str, list[Article]]:
    """Each under its own name and the others given, in the order given."""
    found = defaultdict(list)
    for names, article in articles:
        for name in dict.fromkeys(name.lower() for name in (article.name, *names)):
            found[name].append(article)
    return dict(found)


@dataclass(frozen=True)
class Presentation:
    """How a game puts its figures into words."""

    target: str
    """What it calls the number that a d20 must reach."""
    sheet: Callable[[Actor], str]
    """An actor's figures, in a line."""
    status_text: Callable[[Actor], str]
    """What must be said of someone besides their hit points, if anything."""
    welcome: tuple[str, str]
    """Two phrases to try first."""
    badges: Callable[[Actor], Sequence[str]] = lambda _: ()
    """What the screen keeps in view under someone's name."""
    calendar: Callable[[Scene], Sequence[str]] = lambda _: ()
    """How the campaign stands, in a few words each."""


@dataclass(frozen=True)
class HitPointRules:
    """What follows in a game from hit points being set outright."""

    put_at: Callable[[Actor, int], Sequence[Event]]
    death: Callable[[Actor], Sequence[Event]]
    stays: Callable[[Scene, Actor], bool]
    """Whether one who is no hero comes along to the next scene."""


@dataclass(frozen=True)
class Bestiary:
    """How the GM's own figures for a creature sit with the book's."""

    filed_as: Callable[[str], str]
    """The one name for a kind that goes by several."""
    sheet: Callable[[str, Mapping[str, int]], str]
    """A kind's figures in a line, with these in place of the book's."""


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    """Names its grammar and data folders, and is kept in each campaign."""
    titles: Sequence[str]
    commands: Sequence[Commands]
    examples: Mapping[str, tuple[str, ...]]
    """For the shared commands that take this game's own words."""
    opening: Scene
    """A new campaign's scene."""
    look: Presentation
    hit_points: HitPointRules
    bestiary: Bestiary
    arrival: Callable[[Scene, Actor], Actor]
    """A hero from another campaign, less what held only there. It refuses a sheet it can't use."""
    jargon: Sequence[str]
    """Words that the recogniser is told to expect. No run of them may be a command."""
    word_lists: Callable[[Scene], Mapping[str, Mapping[str, Value]]]
    """Phrases for the terminals that this game declares, and more for the shared ones."""
    sayings: Sequence[str]
    """Things often said after a name. A name that makes one of them another command is refused."""
    glossary: Callable[[], Mapping[str, Sequence[Article]]]
    """By every name that a GM may ask about."""
    aftermath: Callable[[Scene, Scene], Iterable[Command | Outcome]]
    """What falls due, given the scene before a command and after it."""
    pay: Callable[[Scene, Sequence[RollAdjustment]], Outcome] = lambda scene, adjustments: Outcome()

    @cached_property
    def grammar(self) -> str:
        files = GRAMMAR / "common.lark", *self._grammar_files("*.lark")
        return "\n".join(file.read_text(encoding="utf-8") for file in files)

    @cached_property
    def tolerance(self) -> Tolerance:
        return Tolerance.read(self._grammar_files("tolerance.toml"))

    @cached_property
    def tables(self) -> Tables:
        return Tables.read(DATA / self.id / "tables")

    def pronounce(self, text: str) -> str:
        """With the game's short forms and odd names respelled, so that a voice says them well."""
        for written, said in self._pronunciations.items():
            text = re.sub(rf"(?<!\w){re.escape(written)}(?!\w)", said, text)
        return text

    @cached_property
    def _pronunciations(self) -> dict[str, str]:
        return tomllib.loads((DATA / self.id / "pronunciations.toml").read_text(encoding="utf-8"))

    def _grammar_files(self, pattern: str) -> list[Path]:
        folders = GRAMMAR / "shared", GRAMMAR / self.id
        return [file for folder in folders for file in sorted(folder.glob(pattern))]
