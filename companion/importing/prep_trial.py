"""Checks prep by playing it through on dice that are thrown away."""

from contextlib import closing
from dataclasses import replace

from companion.commands.play.actors import cleared
from companion.common import limits
from companion.common.errors import Refusal
from companion.common.wording import in_full
from companion.conversation.interpreter import rules_of
from companion.conversation.prep_runner import PrepRunner
from companion.conversation.runner import CommandRunner
from companion.conversation.vocabulary import require_no_command
from companion.dice import Dice
from companion.importing.listing import Unclear, line, quoted
from companion.language.words import key
from companion.rules import Game
from companion.scene import Scene
from companion.storage.campaign_store import CampaignStore
from companion.storage.journal import History, Journal
from companion.storage.library import Adventure, Library, Line, Section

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
                self._game,
                self._store,
                journal,
                self._library,
                rules_of(self._game),
                History(self._scene),
                Dice(seed=1),
            )
            sections = [
                each for s in adventure.sections if (each := self._less_creatures(s, runner))
            ]
            prep_runner = replace(runner.prep_runner(runner.dice), adventure=adventure)
            for section in sections:
                self._play(section, adventure.section(section.name) or section, prep_runner)
        return replace(adventure, sections=sections, game=self._game.id)

    def _less_creatures(self, section: Section, runner: CommandRunner) -> Section | None:
        rest = [each for each in section.phrases if not self._keeps_a_creature(each, runner)]
        return replace(section, phrases=rest) if rest or not section.phrases else None

    def _keeps_a_creature(self, phrase: Line, runner: CommandRunner) -> bool:
        if _CREATURE_WORDS.isdisjoint(key(phrase.text)[:1]):
            return False
        prep_runner = runner.prep_runner(runner.dice)
        try:
            command, *others = prep_runner.commands_in(phrase.text, self._game.opening)
            if others or command.name != "keep_creature":
                return False
            outcome = prep_runner.perform(command, self._game.opening)
            require_no_command(self._game, self._game.opening, str(command.slots["kind"]))
        except Refusal as refusal:
            self._fault(phrase, refusal)
            return True
        assert outcome.errand
        outcome.errand()
        self.creatures.append(in_full(outcome.spoken).partition(". ")[2])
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
        advice = f" {_AS_A_NOTE}" if "understand" in str(refusal) else ""
        self._faults[phrase.number] = f"{quoted(phrase.text)}: {str(refusal).rstrip('.')}.{advice}"
