"""Checks prep by playing it through on dice that are thrown away."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial

from companion.commands.play import creatures, default_sheets
from companion.commands.play.scenes import cleared
from companion.commands.session.name_checks import require_no_command
from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.common.wording import joined
from companion.conversation import library_changes
from companion.conversation.prep_runner import PrepRunner
from companion.conversation.runner import CommandRunner
from companion.conversation.vocabulary import language_of
from companion.dice import Dice
from companion.importing.listing import Unclear, line, quoted
from companion.language.words import key
from companion.prep.adventure import Adventure, Line, Section
from companion.rules import Creature, Game
from companion.rules.registry import PlayRule
from companion.scene import Scene
from companion.scene.events import CreatureKept
from companion.storage.campaign_store import CampaignStore
from companion.storage.journal import History, Journal
from companion.storage.library import Library

_CREATURE_WORDS = {"creature", "remember", "save", "define"}
_AS_A_NOTE = "If this is a note to yourself, begin it with >."


class PrepTrial:
    """It keeps the file's creatures as it goes, so undo its changes if it finds faults."""

    def __init__(self, store: CampaignStore, library: Library, game: Game, scene: Scene) -> None:
        self._store, self._library, self._game, self._scene = store, library, game, scene
        self._faults: dict[int, str] = {}
        self.creatures: list[str] = []

    @property
    def faults(self) -> list[str]:
        return [f"{line(number)}: {cause}" for number, cause in sorted(self._faults.items())]

    def play(self, adventure: Adventure) -> Adventure:
        """Gives it back less its creatures."""
        if sum(len(each.phrases) + 1 for each in adventure.sections) > limits.PREP_LINES:
            raise Unclear(f"Prep can have {limits.PREP_LINES:,} phrases at most.")
        with closing(Journal(None, self._game.id)) as journal:
            runner = CommandRunner(
                self._game, self._store, journal, self._library, History(self._scene)
            )
            # Made afresh for each use, as the library changes with every creature.
            prep_runner = partial(runner.prep_runner, Dice(seed=1), adventure)
            sections = [
                each for s in adventure.sections if (each := self._less_creatures(s, prep_runner))
            ]
            for section in sections:
                self._play(section, adventure.section(section.name) or section, prep_runner())
        return replace(adventure, sections=sections, game=self._game.id)

    def _less_creatures(self, section: Section, runner: Callable[[], PrepRunner]) -> Section | None:
        rest = [each for each in section.phrases if not self._keeps_a_creature(each, runner())]
        return replace(section, phrases=rest) if rest or not section.phrases else None

    def _keeps_a_creature(self, phrase: Line, runner: PrepRunner) -> bool:
        if _CREATURE_WORDS.isdisjoint(key(phrase.text)[:1]):
            return False
        game = self._game
        keep_creature: PlayRule = game.hooks.keep_creature or default_sheets.keep_creature
        try:
            command, *others = runner.commands_in(phrase.text, game.opening)
            if others or not keep_creature.matches(command):
                return False
            events = runner.carry_out(command, game.opening).events
            language = language_of(game, game.opening)
            require_no_command(language, game, game.opening, str(command.slots["kind"]))
        except Refusal as refusal:
            self._fault(phrase, refusal)
            return True
        for kept in (event for event in events if isinstance(event, CreatureKept)):
            library_changes.keep(self._library, game, [kept])
            self.creatures.append(creatures.described(game, Creature(kept.name, kept.after or {})))
        return True

    def _play(self, section: Section, first_so_named: Section, prep_runner: PrepRunner) -> None:
        if first_so_named.line != section.line:
            self._faults[section.line] = (
                f"There is a scene of this name on {line(first_so_named.line)}."
            )
        if not any(map(str.isalnum, section.name)) or len(section.name) > limits.NAME_CHARACTERS:
            self._faults[section.line] = (
                f"A scene's name has 1 to {limits.NAME_CHARACTERS} letters."
            )
        elif not section.is_opening:
            self._scene = cleared(self._scene, self._game, section.name).after(self._scene)
        for phrase, step in prep_runner.steps(self._scene, section.phrases):
            if isinstance(step, Refusal):
                self._fault(phrase, step)
            else:
                self._scene = step.after(self._scene)

    def _fault(self, phrase: Line, refusal: Refusal) -> None:
        cause = joined(str(refusal), *refusal.details).rstrip(".")
        advice = _AS_A_NOTE if refusal.reason is Reason.NOT_UNDERSTOOD else ""
        self._faults[phrase.number] = joined(f"{quoted(phrase.text)}: {cause}.", advice)
