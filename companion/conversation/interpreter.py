"""A phrase to Exchanges: what it means, whether it was meant for us, and the rules' answers."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from companion import limits
from companion.commands import SHARED
from companion.conversation import controls, corrections, guide, listening, repeats, replies
from companion.conversation.attention import Attention
from companion.conversation.history import History
from companion.conversation.names import language_of, require_distinct
from companion.conversation.performer import Performer
from companion.conversation.understanding import Passage, passages
from companion.dice import Dice
from companion.errors import Refusal
from companion.journal import Exchange, Source, Status
from companion.language import Clause, Command, Language, Reading, Value
from companion.language.words import UNCLEAR, clean
from companion.rules import Game, Outcome, Question, Rerun, Rule
from companion.scene import Scene
from companion.wording import joined

_OWN_COMMANDS = (corrections, repeats, controls, guide, listening)


def rules_of(game: Game) -> dict[str, Rule]:
    modules = (*game.commands, *SHARED, *(module.commands for module in _OWN_COMMANDS))
    return {name: rule for commands in modules for name, rule in commands.items()}


@dataclass(frozen=True)
class _Waiting:
    order: Rerun
    question: Question
    held: tuple[Clause, ...]
    """The commands that came after it in the same breath."""


@dataclass(frozen=True)
class _Remark:
    """A reply with no command behind it."""

    outcome: Outcome
    status: Status


class Interpreter:
    """`take` a phrase, then `answer` while it is `busy`. It remembers only what was just said."""

    def __init__(
        self, game: Game, history: History, dice: Dice, clock: Callable[[], float]
    ) -> None:
        self._game, self._history = game, history
        self._rules = rules_of(game)
        self._performer = Performer(game, self._rules, history, dice)
        self.attention = Attention(clock)
        self._waiting: _Waiting | None = None
        self._agenda: deque[Clause | Rerun | _Remark] = deque()
        self._heard = ""
        self._language = language_of(game, history.scene)
        self._language_for: tuple[Scene, _Waiting | None] = history.scene, None

    @property
    def language(self) -> Language:
        """The same object for as long as the names in play stay the same."""
        scene, waiting = self._history.scene, self._waiting
        if scene is not self._language_for[0] or waiting is not self._language_for[1]:
            self._language_for = scene, waiting
            current = language_of(self._game, scene, waiting.question.answers if waiting else ())
            self._language = self._language if current == self._language else current
        return self._language

    @property
    def busy(self) -> bool:
        return bool(self._agenda)

    def forget(self) -> None:
        """What comes next has nothing to do with what came before."""
        self.attention.forget()
        self._waiting = None

    def take(self, text: str, source: Source) -> None:
        """Work out what there is to do. For talk, that is nothing."""
        heard = clean(text[: limits.PHRASE_CHARACTERS])
        addressed = source == "typed" or self.attention.invited
        if len(text.strip()) > limits.PHRASE_CHARACTERS:
            fault = f"A phrase can be {limits.PHRASE_CHARACTERS:,} characters at most."
            found = [Passage(heard, addressed, fault=fault)]
        else:
            found = passages(self.language, heard, addressed)

        judged = ((each, self._meanings(each, source)) for each in found)
        heeded = [(each, meanings) for each, meanings in judged if meanings is not None]
        self._agenda = deque(self._plan(heeded, source))
        if self._agenda:
            # Of speech, only the part that was for us is kept.
            ours = (
                each.text for each, meanings in heeded if meanings or self.language.wakes(each.text)
            )
            self._heard = heard if source == "typed" else joined(*ours) or UNCLEAR
            self._waiting = None
            self.attention.new_phrase()

    def answer(self, source: Source) -> Exchange:
        task, heard, self._heard = self._agenda.popleft(), self._heard, ""
        command, said = None, task if isinstance(task, _Remark) else None
        if not isinstance(task, _Remark):
            command, said = self._carry_out(task)
        assert said
        exchange = replies.exchange(self._history.scene, said.outcome, source, said.status)
        self.attention.note(command, exchange.spoken)
        return replace(exchange, heard=heard, command=command)

    def _meanings(self, passage: Passage, source: Source) -> list[tuple[Clause, ...]] | None:
        """The different things that a passage may tell us to do. None if it was not for us."""
        meanings: list[tuple[Clause, ...]] = []
        for reading in passage.readings:
            clauses = tuple(map(self._canonical, reading.clauses))
            if clauses not in meanings and (source == "typed" or self._heeds(passage, reading)):
                meanings.append(clauses)
        answerable = source == "typed" or (passage.addressed and self._hears_wake_word)
        return meanings if answerable or len(meanings) == 1 else None

    @property
    def _hears_wake_word(self) -> bool:
        scene = self._history.scene
        by_key = listening.mode_of(scene) == "key" and not self.attention.key_held
        return not (by_key or listening.DEAF in scene.switches)

    def _heeds(self, passage: Passage, reading: Reading) -> bool:
        scene, first = self._history.scene, reading.clauses[0].command
        if passage.addressed:  # There is always a way back by voice.
            return self._hears_wake_word or first.name in ("start_listening", "listen_by")
        if first.name == "answer":
            return self.attention.just_replied and listening.DEAF not in scene.switches
        if reading.terse or listening.mode_of(scene) != "open" or not self._hears_wake_word:
            return False
        commands = [self._canonical(clause).command for clause in reading.clauses]
        if any(each.name == "read_out" for each in commands) and repeats.would_tell(self._history):
            return False
        return all(self.attention.admits(passage.text, c, self._rules[c.name]) for c in commands)

    def _canonical(self, clause: Clause) -> Clause:
        rule = self._rules.get(clause.command.name)
        return replace(clause, command=rule.canonical(clause.command)) if rule else clause

    def _plan(
        self, heeded: list[tuple[Passage, list[tuple[Clause, ...]]]], source: Source
    ) -> list[Clause | Rerun | _Remark]:
        if heeded and not any(meanings for _, meanings in heeded):
            lost = guide.lost(
                [passage for passage, _ in heeded], self.language, self._rules.values()
            )
            return [_Remark(lost, "refused")]
        plan: list[Clause | Rerun | _Remark] = []
        for passage, meanings in heeded:
            if meanings[1:]:
                plan.append(_Remark(guide.which_of(meanings), "asked"))
            elif meanings:
                for clause in meanings[0]:
                    if source == "typed" or clause not in plan:  # One call, one roll.
                        plan += self._in_reply(clause, source)
            unread = passage.passed_over if meanings else passage.text * (source == "typed")
            if unread:
                plan.append(_Remark(Outcome(details=[f"Passed over: {unread}"]), "done"))
        return plan

    def _in_reply(self, clause: Clause, source: Source) -> list[Clause | Rerun]:
        """What a clause comes to, if it answers the question that is waiting."""
        waiting, command = self._waiting, clause.command
        if waiting and command.name == "answer":
            value = waiting.question.answers[command.slots["choice"]]
            if value == "":
                return [Clause(Command("never_mind"))]
            answered = _given(waiting.order.command, {waiting.question.slot: value})
            return [replace(waiting.order, command=answered), *waiting.held]
        if waiting and (carried := waiting.question.carried):
            in_time = source == "typed" or self.attention.just_replied
            agrees = all(command.slots.get(slot, value) == value for slot, value in carried.items())
            if in_time and agrees and self._rules[command.name].takes_reports:
                return [replace(clause, command=_given(command, dict(carried)))]
        return [clause]

    def _carry_out(self, task: Clause | Rerun) -> tuple[Command, _Remark]:
        order = task if isinstance(task, Rerun) else Rerun(task.command)
        try:
            if isinstance(task, Clause) and task.mend:
                rule = self._rules[task.command.name]
                order = Rerun(
                    corrections.mended(self._history.scene, rule, task.command, task.mend)
                )
            while isinstance(result := self._performer.perform(order), Rerun):
                order = result
            require_distinct(self._game, self._history.scene, result.events)
        except Refusal as refusal:
            secret = "secret" in order.command.slots
            return order.command, _Remark(Outcome(str(refusal), secret=secret), "refused")
        except Question as question:
            held = tuple(each for each in self._agenda if isinstance(each, Clause))
            self._waiting = _Waiting(order, question, held)
            self._agenda.clear()
            secret = question.secret or "secret" in order.command.slots
            return order.command, _Remark(
                Outcome(question.text, details=question.details, secret=secret), "asked"
            )
        return order.command, _Remark(result, "done")


def _given(command: Command, slots: dict[str, Value]) -> Command:
    return replace(command, slots={**command.slots, **slots})
