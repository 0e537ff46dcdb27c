"""Carries out the lines of a GM's prep, each as if it had been typed after the last."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from companion.commands.catalogue import rules_of, rules_of_play
from companion.commands.play import default_sheets
from companion.commands.play.target import set_target
from companion.commands.session import corrections
from companion.commands.session.context import AnyRule
from companion.commands.session.players import plays
from companion.commands.session.status import note
from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.common.wording import plural, singular
from companion.conversation.attention import Attention
from companion.conversation.hints import too_long
from companion.conversation.planner import Planner, Remark
from companion.conversation.secret_outcomes import as_secret, hit_points_moved, require_keepable
from companion.conversation.understanding import passages
from companion.conversation.vocabulary import language_of, require_distinct
from companion.language import Clause, Command, Language
from companion.language.words import key
from companion.prep.adventure import Adventure, Line
from companion.rules import Game, LibraryContents, Outcome, Question
from companion.rules.registry import PlayRule
from companion.rules.reply import Kind
from companion.scene import Scene
from companion.scene.events import CreatureKept, ItemsNamed, Judged, Wounded
from companion.scene.knowledge import Hidden
from companion.storage.journal import History

_NOT_IN_PREP = "That is said at the table. It can't be part of a scene."


@dataclass(frozen=True)
class PrepRunner:
    game: Game
    contents: LibraryContents
    carry_out: Callable[[Command, Scene], Outcome]
    adventure: Adventure
    """The one that the lines are from."""
    restated: set[int] = field(default_factory=set)
    """The lines so far that were no phrases of the grammar as they stood."""

    def run(self, scene: Scene, lines: Iterable[Line]) -> Outcome:
        """None of it is spoken, since the players have yet to see the room."""
        outcome = Outcome()
        for line, step in self.steps(scene, lines):
            if isinstance(step, Refusal):
                cause = [f"Line {line.number}, {line.text}: {step}", *step.details]
                raise Refusal(step.reason, "I can't set that scene. See the screen.", cause)
            outcome += step
        return outcome

    def steps(
        self, scene: Scene, lines: Iterable[Line]
    ) -> Iterator[tuple[Line, Outcome | Refusal]]:
        """A hero who is here already keeps the sheet that play has given them."""
        seated, left_alone = {key(hero.name) for hero in scene.heroes}, set[tuple[str, ...]]()
        for line in lines:
            try:
                for command in self.commands_in(line, scene):
                    if self._rule(command).manners.adds_a_hero:
                        left_alone |= seated & {key(str(command.slots.get("name")))}
                    if left_alone.isdisjoint(key(str(each)) for each in command.slots.values()):
                        step = self._step(self._with_figures(command, line, scene), scene)
                        yield line, step
                        scene = step.after(scene)
            except Refusal as refusal:
                yield line, refusal

    def commands_in(self, line: Line, scene: Scene) -> list[Command]:
        """All of it has to be understood. Nobody is watching for what would be passed over."""
        text = line.text
        if len(text) > limits.PHRASE_CHARACTERS:
            raise too_long()
        language, attention = self._language(scene), Attention(time.monotonic)
        if not language.read(text):
            self.restated.add(line.number)
        planner = Planner(rules_of(self.game), History(scene), attention, language, None, "typed")
        commands = []
        for task in planner.plan(passages(language, text, addressed=True))[0]:
            if isinstance(task, Refusal):
                raise task
            if isinstance(task, Remark):
                raise Refusal(Reason.AMBIGUOUS, task.outcome.reply.text)
            assert isinstance(task, Clause)
            commands.append(corrections.mended(scene, self._rule(task.command), task))
        return commands

    def _rule(self, command: Command) -> AnyRule:
        return rules_of(self.game)[command.name]

    def _with_figures(self, command: Command, line: Line, scene: Scene) -> Command:
        """A foe has those that the file last gave its kind, even in a scene that was skipped."""
        add_foes: PlayRule = self.game.hooks.add_foes or default_sheets.add_foes
        if not add_foes.matches(command) or "traits" in command.slots:
            return command
        kind = _kind_in(command)
        last_word = key(kind)[-1]
        mentions = {*self._with_numbers[last_word], *self._with_numbers[key(plural(kind))[-1]]}
        for earlier in sorted(
            (each for each in mentions if each.number < line.number), reverse=True
        ):
            with suppress(Refusal):
                for other in self.commands_in(earlier, scene):
                    has_figures = add_foes.matches(other) and "traits" in other.slots
                    if has_figures and _kind_in(other) == kind:
                        return command.given({"traits": other.slots["traits"]})
        return command

    @cached_property
    def _with_numbers(self) -> defaultdict[str, list[Line]]:
        """The adventure's lines, by each word with a number after it, as a kind has figures."""
        found = defaultdict(list)
        for line in (each for section in self.adventure.sections for each in section.phrases):
            words = key(line.text)
            numbers = [place for place, word in enumerate(words) if word.isdecimal()]
            # "Add 2 3-heart ogres" has its figures first.
            has_two = len(numbers) > 1 or "heart" in words
            for word in set(words if has_two else words[: max(numbers, default=0)]):
                found[word].append(line)
        return found

    def _step(self, command: Command, scene: Scene) -> Outcome:
        if corrections.amend.matches(command):
            target, example = (
                self.game.presentation.target,
                self._rule(set_target.command()).examples[0],
            )
            advice = f"That corrects the last roll. For the {target}, write: {example}"
            raise Refusal(Reason.NOT_ALLOWED, advice)
        of_play = any(rule.matches(command) for rule in rules_of_play(self.game))
        if not (of_play or note.matches(command) or plays.matches(command)):
            raise Refusal(Reason.NOT_ALLOWED, _NOT_IN_PREP)
        try:
            outcome = self.carry_out(command, scene)
        except Question as question:
            raise Refusal(Reason.AMBIGUOUS, question.text) from None
        if any(isinstance(event, CreatureKept) for event in outcome.events):
            raise Refusal(Reason.NOT_ALLOWED, _NOT_IN_PREP)
        require_distinct(self.game, scene, outcome.events)
        if command.is_secret:
            require_keepable(scene, outcome.after(scene))
        if command.is_secret or outcome.secret:
            outcome = as_secret(outcome, scene, hit_points_moved(scene, outcome.after(scene)))

        # The target is announced with the scene.
        news = (
            "" if set_target.matches(command) else outcome.reply.only({Kind.NEWS, Kind.SETUP}).text
        )
        unseen, rule = (Judged, Wounded, ItemsNamed), self._rule(command)
        return Outcome(
            events=[Hidden(each) if isinstance(each, unseen) else each for each in outcome.events],
            rolls=[replace(roll, secret=True) for roll in outcome.rolls],
            # Stat blocks would bury the scene's heading, and the screen has them beside it.
            details=[
                news,
                *(() if rule.manners.sets_up else outcome.reply.only({Kind.DETAIL}).lines),
            ],
            calls=outcome.calls,
        )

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
