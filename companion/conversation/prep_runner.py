"""Carries out the lines of a GM's prep, each as if it had been typed after the last."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from companion.commands.play import SHARED
from companion.commands.session import corrections
from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.common.wording import aside, in_full, joined, plural, singular
from companion.conversation.attention import Attention
from companion.conversation.planner import Planner, Remark
from companion.conversation.understanding import passages
from companion.conversation.vocabulary import language_of, require_distinct
from companion.language import Clause, Command, Language
from companion.language.words import key
from companion.rules import Game, Outcome, Question, Rule
from companion.scene import Scene
from companion.storage.journal import History
from companion.storage.library import Adventure, LibraryContents, Line

_ADDING_A_HERO = ("add_hero", "add_random_hero")
_NONE = Adventure("", ())
_NOT_IN_PREP = "That is said at the table. It can't be part of a scene."


@dataclass(frozen=True)
class PrepRunner:
    game: Game
    contents: LibraryContents
    rules: Mapping[str, Rule]
    perform: Callable[[Command, Scene], Outcome]
    adventure: Adventure = _NONE
    """The one that the lines are from."""

    def stage(self, scene: Scene, lines: Iterable[Line]) -> Outcome:
        """None of it is spoken, since the players have yet to see the room."""
        outcome = Outcome()
        for line, step in self.steps(scene, lines):
            if isinstance(step, Refusal):
                cause = aside(f"Line {line.number}, {line.text}: {step}")
                raise Refusal(
                    Reason.NOT_ALLOWED, f"I can't set that scene. See the screen. {cause}"
                )
            outcome += step
        return outcome

    def steps(
        self, scene: Scene, lines: Iterable[Line]
    ) -> Iterator[tuple[Line, Outcome | Refusal]]:
        """A hero who is here already keeps the sheet that play has given them."""
        seated, left_alone = {key(hero.name) for hero in scene.heroes}, set[tuple[str, ...]]()
        for line in lines:
            try:
                for command in self.commands_in(line.text, scene):
                    if command.name in _ADDING_A_HERO:
                        left_alone |= seated & {key(str(command.slots.get("name")))}
                    if left_alone.isdisjoint(key(str(each)) for each in command.slots.values()):
                        step = self._carry_out(self._with_figures(command, line, scene), scene)
                        yield line, step
                        scene = step.after(scene)
            except Refusal as refusal:
                yield line, refusal

    def commands_in(self, text: str, scene: Scene) -> list[Command]:
        """All of it has to be understood. Nobody is watching for what would be passed over."""
        if len(text) > limits.PHRASE_CHARACTERS:
            raise Refusal(
                Reason.OUT_OF_RANGE,
                f"A phrase can be {limits.PHRASE_CHARACTERS:,} characters at most.",
            )
        language = self._language(scene)
        attention = Attention(time.monotonic)
        planner = Planner(self.rules, History(scene), attention, language, None, "typed")
        commands = []
        for task in planner.plan(passages(language, text, addressed=True))[0]:
            if isinstance(task, Remark):
                raise Refusal(
                    Reason.NOT_ALLOWED, joined(task.outcome.spoken, *task.outcome.details)
                )
            assert isinstance(task, Clause)
            rule = self.rules[task.command.name]
            commands.append(
                corrections.mended(scene, rule, task.command, task.mend)
                if task.mend
                else task.command
            )
        return commands

    def _with_figures(self, command: Command, line: Line, scene: Scene) -> Command:
        """A foe has those that the file last gave its kind, even in a scene that was skipped."""
        if command.name != "add_foes" or "traits" in command.slots:
            return command
        kind = _kind_in(command)
        phrases = (each for section in self.adventure.sections for each in section.phrases)
        for earlier in sorted(
            (each for each in phrases if each.number < line.number), reverse=True
        ):
            mentioned = kind in earlier.text.lower() or plural(kind) in earlier.text.lower()
            with suppress(Refusal):
                for other in self.commands_in(earlier.text, scene) if mentioned else ():
                    if (
                        other.name == "add_foes"
                        and "traits" in other.slots
                        and _kind_in(other) == kind
                    ):
                        return command.given({"traits": other.slots["traits"]})
        return command

    def _carry_out(self, command: Command, scene: Scene) -> Outcome:
        of_play = any(command.name in each for each in (*self.game.commands, *SHARED))
        if command.name == "amend":
            [example, *_] = self.rules["set_target"].examples
            raise Refusal(
                Reason.NOT_ALLOWED,
                f"That corrects the last roll. For the {self.game.look.target}, write: {example}",
            )
        if command.name == "new_scene" or not (of_play or command.name == "note"):
            raise Refusal(Reason.NOT_ALLOWED, _NOT_IN_PREP)
        try:
            outcome = self.perform(command, scene)
        except Question as question:
            raise Refusal(Reason.AMBIGUOUS, question.text) from None
        if outcome.errand:
            raise Refusal(Reason.NOT_ALLOWED, _NOT_IN_PREP)
        require_distinct(self.game, scene, outcome.events)
        reply = in_full(outcome.spoken)
        says_more = reply and command.name != "set_target" and "on screen" not in reply.lower()
        lines = [*([reply] if says_more else []), *outcome.details]
        return replace(outcome.unsaid(), spoken="", details=lines, unspoken="", then=())

    def _language(self, scene: Scene) -> Language:
        """A table answers to any name that it has had, and first of all to its own file's."""
        language = language_of(self.game, scene, self.contents)
        origins = [(t.origin, t.name) for t in self.contents.tables.values() if t.origin]
        names = {
            **{label: name for origin, name in origins for label in origin.labels},
            **language.vocabulary.lists["TABLE_NAME"],
            **{
                origin.title: name for origin, name in origins if origin.file == self.adventure.file
            },
        }
        lists = {**language.vocabulary.lists, "TABLE_NAME": names}
        return replace(language, vocabulary=replace(language.vocabulary, lists=lists))


def _kind_in(command: Command) -> str:
    return singular(str(command.slots["kind"]).lower())
