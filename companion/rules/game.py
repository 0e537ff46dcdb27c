"""A game is a value. The core asks it things, and never which game it is.

This file is the whole contract. `commands.catalogue` checks a game against it when it is loaded.
"""

import re
import tomllib
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any

from companion.common.resources import GRAMMAR
from companion.effects import EffectWords, Rulebook
from companion.language import Command, Value
from companion.language.tolerance import Tolerance
from companion.rules.context import Context
from companion.rules.effect_rules import EffectRules
from companion.rules.glossary import Article
from companion.rules.outcome import Outcome
from companion.rules.registry import Commands, PlayRule, Rule
from companion.rules.results import Result
from companion.rules.rolling import RollAdjustment
from companion.rules.sheet import Bestiary, HitPointRules, Presentation, SheetLayout
from companion.scene import Actor, Scene
from companion.tables import Tables


class GrammarHook(StrEnum):
    """The rules that the shared grammar leaves to each game. `grammar/defaults/` has defaults."""

    STAT = "stat"
    """What a check rolls."""
    RATED = "_rated"
    """A stat, with whatever may be said before it: "hard strength"."""
    RATING = "_rating"
    """How hard a roll is, said after it: "DR 14"."""
    TRAIT = "_trait"
    """The name of a figure that can be set."""
    PAIR = "pair"
    """A figure with its value: "armor 12"."""
    SIZE = "_size"
    """Hit points, said before a name: "a 2 heart troll"."""
    CALLING = "_calling"
    """What a hero is: "a dwarf guardian"."""


@dataclass(frozen=True)
class CommandHooks:
    """The commands that the shared grammar words, and that each game carries out its own way.

    One that is left as None gets the rule in `commands.play.default_sheets`.
    """

    check: PlayRule
    damage: PlayRule | None = None
    add_hero: PlayRule | None = None
    add_foes: PlayRule | None = None
    add_obstacle: PlayRule | None = None
    set_trait: PlayRule | None = None
    raise_trait: PlayRule | None = None
    read_trait: PlayRule | None = None
    set_calling: PlayRule | None = None
    hand_item: PlayRule | None = None
    discard: PlayRule | None = None
    keep_creature: PlayRule | None = None
    remember_foe: PlayRule | None = None
    generate_hero: PlayRule | None = None
    generate_name: PlayRule | None = None
    add_draft: PlayRule | None = None
    use: PlayRule | None = None


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    """It is kept in each campaign, so it never changes."""
    titles: Sequence[str]
    sheet: SheetLayout
    commands: Sequence[Commands[Context]]
    """All of its own rules, those in `hooks` among them."""
    hooks: CommandHooks
    grammar_folder: Path | None = None
    """It holds `.lark` files, and perhaps a `tolerance.toml` and a `calls/` folder."""
    grammar_hooks: Collection[GrammarHook] = ()
    """Those that its own files define."""
    data_folder: Path | None = None
    """It may hold `tables/` and `pronunciations.toml`."""
    examples: Mapping[Rule[Any, ..., Result], tuple[str, ...]] = field(default_factory=dict)
    """For the shared commands that take this game's own words."""
    opening: Scene = field(default_factory=Scene)
    """A new campaign's scene."""
    presentation: Presentation = field(default_factory=Presentation)
    hit_points: HitPointRules = field(default_factory=HitPointRules)
    bestiary: Bestiary = field(default_factory=Bestiary)
    effects: EffectRules | None = None
    """With none, the GM's own effects are run by `commands.effects.plain_rules`."""
    jargon: Sequence[str] = ()
    """Words that the recogniser is told to expect. No run of them may be a command."""
    sayings: Sequence[str] = ("takes 4", "hit points", "turn")
    """Things often said after a name. A name that makes one of them another command is refused."""
    word_lists: Callable[[Scene], Mapping[str, Mapping[str, Value]]] = lambda scene: {}
    """Phrases for the terminals that this game declares, and more for the shared ones."""
    glossary: Callable[[], Mapping[str, Sequence[Article]]] = dict
    """By every name that a GM may ask about."""
    arrival: Callable[[Scene, Actor], Actor] = lambda scene, hero: hero
    """A hero from another campaign, less what held only there. It refuses a sheet it can't use."""
    aftermath: Callable[[Scene, Scene], Iterable[Command | Outcome]] = lambda before, after: ()
    """What falls due, given the scene before a command and after it."""
    pay: Callable[[Scene, Sequence[RollAdjustment]], Outcome] = lambda scene, owed: Outcome()
    """What it costs to have changed a roll after it was made."""

    @cached_property
    def grammar(self) -> str:
        defaults = (
            GRAMMAR / "defaults" / f"{hook.name.lower()}.lark"
            for hook in GrammarHook
            if hook not in self.grammar_hooks
        )
        files = GRAMMAR / "common.lark", *defaults, *self._grammar_files("*.lark")
        return "\n".join(file.read_text(encoding="utf-8") for file in files)

    @cached_property
    def rulebook(self) -> Rulebook:
        if self.effects:
            return self.effects.rulebook
        return Rulebook(EffectWords(self.sheet.stats, self.sheet.traits))

    @cached_property
    def tolerance(self) -> Tolerance:
        return Tolerance.read(self._grammar_files("tolerance.toml"))

    @property
    def call_folders(self) -> list[Path]:
        """Where the examples are, from which calls in natural speech are learned."""
        return [each / "calls" for each in (GRAMMAR / "shared", self.grammar_folder) if each]

    @cached_property
    def tables(self) -> Tables:
        return Tables.read(self.data_folder / "tables") if self.data_folder else Tables()

    def pronounce(self, text: str) -> str:
        """With the game's short forms and odd names respelled, so that a voice says them well."""
        for written, said in self._pronunciations.items():
            text = re.sub(rf"(?<!\w){re.escape(written)}(?!\w)", said, text)
        return text

    @cached_property
    def _pronunciations(self) -> dict[str, str]:
        files = self.data_folder.glob("pronunciations.toml") if self.data_folder else ()
        return next((tomllib.loads(file.read_text(encoding="utf-8")) for file in files), {})

    def _grammar_files(self, pattern: str) -> list[Path]:
        folders = filter(None, [GRAMMAR / "shared", self.grammar_folder])
        return [file for folder in folders for file in sorted(folder.glob(pattern))]
