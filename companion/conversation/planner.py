"""What a phrase gives us to do: nothing if it was talk, and otherwise a list of tasks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from companion.commands.session import repeats
from companion.commands.session.context import AnyRule
from companion.commands.session.corrections import answer, never_mind
from companion.common.errors import Refusal
from companion.conversation import hints
from companion.conversation.attention import Attention, sounds_like_talk
from companion.conversation.secrecy import Secrecy, secrecy_in
from companion.conversation.understanding import Passage
from companion.language import SECRET, Clause, Command, Language, Reading, Value
from companion.language.sentences import asks_whether
from companion.rules import Outcome, Question, Rerun
from companion.scene import Switch
from companion.scene.settings import ListeningMode, listening_mode
from companion.storage.journal import History, Source, Status


@dataclass(frozen=True)
class Remark:
    """A reply with no command behind it."""

    outcome: Outcome
    status: Status


@dataclass(frozen=True)
class Waiting:
    order: Rerun
    question: Question
    held: tuple[Clause, ...]
    """The commands that came after it in the same breath."""
    readings: tuple[Sequence[Clause], ...] = ()
    """If the question is which of these was said, its answers are places among them."""


@dataclass(frozen=True)
class WhoIsMeant:
    """A command that would change hit points, for a "you" who might be one hero or another."""

    command: Command


Task: TypeAlias = Clause | Rerun | Remark | Refusal | WhoIsMeant
_Meaning: TypeAlias = tuple[Clause, ...]


@dataclass(frozen=True)
class Planner:
    """For one phrase."""

    rules: Mapping[str, AnyRule]
    history: History
    attention: Attention
    language: Language
    waiting: Waiting | None
    source: Source

    def plan(self, passages: Sequence[Passage], dictated: str = "") -> tuple[list[Task], list[str]]:
        """The tasks, and the sentences that were surely meant for us."""
        judged = [(passage, self._meanings(passage)) for passage in passages]
        heeded = [
            (p, meanings) for p, meanings in judged if self._answerable(p) or len(meanings) == 1
        ]
        ours = [
            p.call or p.text for p, meanings in heeded if meanings or self.language.wakes(p.text)
        ]
        if heeded and not any(meanings for _, meanings in heeded):
            lost = [passage for passage, _ in heeded]
            secrecy = max(secrecy_in([], passages, dictated), self.attention.secrecy)
            rules, scene = self.rules.values(), self.history.scene
            return [hints.refusal_for(lost, self.language, rules, scene, secrecy)], ours

        # "Reyna, wisdom check. Keep it secret."
        commands = [passage for passage, meanings in judged if meanings]
        talk = [passage for passage, meanings in judged if not meanings]
        secrecy = max(secrecy_in(commands, talk, dictated), self.attention.secrecy)
        if any(_has_secret(meaning) for _, meanings in judged for meaning in meanings):
            secrecy = max(secrecy, Secrecy.POSSIBLE)
        tasks: list[Task] = []
        for passage, meanings in heeded:
            for task in self._tasks(passage, meanings, secrecy):
                if self.source == "typed" or task not in tasks:  # One call, one roll.
                    tasks.append(task)
        return tasks, ours

    def _answerable(self, passage: Passage) -> bool:
        """Whether it gets a reply even if it is not understood."""
        return self.source == "typed" or (passage.addressed and self._hears_wake_word)

    @property
    def _hears_wake_word(self) -> bool:
        scene = self.history.scene
        by_key = listening_mode(scene) == ListeningMode.KEY and not self.attention.key_held
        return not (by_key or Switch.NOT_LISTENING in scene.switches)

    def _meanings(self, passage: Passage) -> list[_Meaning]:
        """The different things that a passage may tell us to do."""
        meanings: list[_Meaning] = []
        for reading in passage.readings:
            meaning = tuple(map(self._canonical, reading.clauses))
            rule = self.rules[meaning[0].command.name]
            may_ask = rule.manners.query or answer.matches(meaning[0].command) or passage.restated
            if not may_ask and asks_whether(self.language.after_summons(passage.text)):
                continue  # "Is the ogre dead?" must not kill it.
            if meaning not in meanings and self._heeds(passage, replace(reading, clauses=meaning)):
                meanings.append(meaning)
        # Words that answer our question are that answer, whatever else they could be.
        return [each for each in meanings if answer.matches(each[0].command)] or meanings

    def _heeds(self, passage: Passage, reading: Reading) -> bool:
        scene, commands = self.history.scene, [clause.command for clause in reading.clauses]
        if self._answerable(passage):
            return True
        if passage.addressed:  # There is always a way back by voice.
            return self.rules[commands[0].name].manners.wakes
        if answer.matches(commands[0]):
            needs_wake_word = self.waiting and self.waiting.question.needs_wake_word
            return self.attention.just_replied and not (
                needs_wake_word or Switch.NOT_LISTENING in scene.switches
            )
        if listening_mode(scene) != ListeningMode.OPEN or not self._hears_wake_word:
            return False
        if passage.is_vouched_for and (passage.call or not self._is_mere_talk(passage, commands)):
            return not any(self.attention.is_an_echo(c, self.rules[c.name]) for c in commands)
        if reading.terse:
            return False
        if any(map(repeats.read_out.matches, commands)) and repeats.would_tell(self.history):
            return False
        return all(self.attention.admits(passage.text, c, self.rules[c.name]) for c in commands)

    def _is_mere_talk(self, passage: Passage, commands: Sequence[Command]) -> bool:
        return any(sounds_like_talk(passage.text, self.rules[each.name]) for each in commands)

    def _canonical(self, clause: Clause) -> Clause:
        return replace(clause, command=self.rules[clause.command.name].canonical(clause.command))

    def _tasks(
        self, passage: Passage, meanings: list[_Meaning], secrecy: Secrecy
    ) -> Iterator[Task]:
        if len(meanings) > 1:
            yield Remark(hints.which_of(meanings), "asked")
        elif meanings:
            for clause in meanings[0]:
                manners = self.rules[clause.command.name].manners
                wished = secrecy is Secrecy.WISHED or _has_secret(meanings[0])
                secret = wished or (
                    secrecy is Secrecy.POSSIBLE and (manners.roll or manners.hideable)
                )
                command = clause.command.given(SECRET if secret else {})
                if passage.unsure_of_whom and clause == self._canonical(passage.unsure_of_whom):
                    yield WhoIsMeant(command)
                else:
                    yield from self._in_reply(replace(clause, command=command))
            if passage.restated:
                yield Remark(Outcome(details=[f"Taken as: {passage.restated}"]), "done")
        unread = passage.passed_over if meanings else passage.text
        if unread and (meanings or self.source == "typed"):
            yield Remark(Outcome(details=[f"Passed over: {unread}"]), "done")

    def _in_reply(self, clause: Clause) -> list[Task]:
        """What a clause comes to, if it answers the question that is waiting."""
        waiting, command = self.waiting, clause.command
        if waiting and answer.matches(command):
            value = _answered(waiting.question, command.slots["choice"])
            if value is None:
                return [Clause(never_mind.command())]
            if waiting.readings:
                return list(waiting.readings[int(str(value))])
            answered = waiting.order.command.given({waiting.question.slot: value})
            answered = answered.secretly if command.is_secret else answered
            return [replace(waiting.order, command=answered), *waiting.held]
        if waiting and (carried := waiting.question.carried):
            in_time = self.source == "typed" or self.attention.just_replied
            agrees = all(command.slots.get(slot, value) == value for slot, value in carried.items())
            if in_time and agrees and self.rules[command.name].manners.own_dice:
                secret = SECRET if waiting.order.command.is_secret else {}
                return [replace(clause, command=command.given({**carried, **secret}))]
        return [clause]


def _has_secret(meaning: _Meaning) -> bool:
    return any(clause.command.is_secret for clause in meaning)


def _answered(question: Question, choice: Value) -> Value | None:
    """Several names stand for themselves. The grammar takes them only if the question does."""
    return choice if isinstance(choice, tuple) else question.answers[choice]
