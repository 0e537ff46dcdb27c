"""What a phrase gives us to do: nothing if it was talk, and otherwise a list of tasks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from companion.commands.session import guide, listening, repeats
from companion.conversation.attention import Attention
from companion.conversation.secrecy import Secrecy, secrecy_in
from companion.conversation.understanding import Passage
from companion.language import SECRET, Clause, Command, Language, Reading
from companion.language.sentences import asks_whether
from companion.rules import Outcome, Question, Rerun, Rule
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


Task: TypeAlias = Clause | Rerun | Remark
_Meaning: TypeAlias = tuple[Clause, ...]


@dataclass(frozen=True)
class Planner:
    """For one phrase."""

    rules: Mapping[str, Rule]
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
        ours = [p.text for p, meanings in heeded if meanings or self.language.wakes(p.text)]
        if heeded and not any(meanings for _, meanings in heeded):
            lost = guide.lost(
                [passage for passage, _ in heeded], self.language, self.rules.values()
            )
            return [Remark(lost, "refused")], ours

        # "Reyna, wisdom check. Keep it secret."
        commands = [passage for passage, meanings in judged if meanings]
        talk = [passage for passage, meanings in judged if not meanings]
        secrecy = secrecy_in(commands, talk, dictated)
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
        by_key = listening.mode_of(scene) == "key" and not self.attention.key_held
        return not (by_key or listening.DEAF in scene.switches)

    def _meanings(self, passage: Passage) -> list[_Meaning]:
        """The different things that a passage may tell us to do."""
        meanings: list[_Meaning] = []
        for reading in passage.readings:
            meaning = tuple(map(self._canonical, reading.clauses))
            rule = self.rules.get(meaning[0].command.name)
            if rule and not rule.query and asks_whether(self.language.after_summons(passage.text)):
                continue  # "Is the ogre dead?" must not kill it.
            if meaning not in meanings and self._heeds(passage, replace(reading, clauses=meaning)):
                meanings.append(meaning)
        # Words that answer our question are that answer, whatever else they could be.
        return [each for each in meanings if each[0].command.name == "answer"] or meanings

    def _heeds(self, passage: Passage, reading: Reading) -> bool:
        scene, commands = self.history.scene, [clause.command for clause in reading.clauses]
        if self._answerable(passage):
            return True
        if passage.addressed:  # There is always a way back by voice.
            return commands[0].name in ("start_listening", "listen_by")
        if commands[0].name == "answer":
            grave = self.waiting and self.waiting.question.grave
            return self.attention.just_replied and not (grave or listening.DEAF in scene.switches)
        if reading.terse or listening.mode_of(scene) != "open" or not self._hears_wake_word:
            return False
        if any(each.name == "read_out" for each in commands) and repeats.would_tell(self.history):
            return False
        return all(self.attention.admits(passage.text, c, self.rules[c.name]) for c in commands)

    def _canonical(self, clause: Clause) -> Clause:
        rule = self.rules.get(clause.command.name)
        return replace(clause, command=rule.canonical(clause.command)) if rule else clause

    def _tasks(
        self, passage: Passage, meanings: list[_Meaning], secrecy: Secrecy
    ) -> Iterator[Task]:
        if meanings[1:]:
            yield Remark(guide.which_of(meanings), "asked")
        elif meanings:
            for clause in meanings[0]:
                rule = self.rules.get(clause.command.name)
                wished = secrecy is Secrecy.WISHED or _has_secret(meanings[0])
                secret = wished or (secrecy is Secrecy.POSSIBLE and rule and rule.roll)
                yield from self._in_reply(
                    replace(clause, command=clause.command.given(SECRET if secret else {}))
                )
        if unread := passage.passed_over if meanings else passage.text * (self.source == "typed"):
            yield Remark(Outcome(details=[f"Passed over: {unread}"]), "done")

    def _in_reply(self, clause: Clause) -> list[Task]:
        """What a clause comes to, if it answers the question that is waiting."""
        waiting, command = self.waiting, clause.command
        if waiting and command.name == "answer":
            value = waiting.question.answers[command.slots["choice"]]
            if value == "":
                return [Clause(Command("never_mind"))]
            if waiting.readings:
                return list(waiting.readings[int(str(value))])
            answered = waiting.order.command.given({waiting.question.slot: value})
            return [replace(waiting.order, command=answered), *waiting.held]
        if waiting and (carried := waiting.question.carried):
            in_time = self.source == "typed" or self.attention.just_replied
            agrees = all(command.slots.get(slot, value) == value for slot, value in carried.items())
            if in_time and agrees and self.rules[command.name].takes_reports:
                secret = SECRET if waiting.order.command.is_secret else {}
                return [replace(clause, command=command.given({**carried, **secret}))]
        return [clause]


def _has_secret(meaning: _Meaning) -> bool:
    return any(clause.command.is_secret for clause in meaning)
