"""A phrase to an Exchange: what it means, whether it was meant for us, and the rule's answer."""

from collections.abc import Callable
from dataclasses import replace

from companion import limits
from companion.commands import SHARED
from companion.conversation import controls, guide
from companion.conversation.attention import Attention
from companion.conversation.history import History
from companion.conversation.names import WAKE_WORD, language_of, require_distinct
from companion.dice import Dice
from companion.errors import Refusal
from companion.journal import Exchange, Source, Status
from companion.language import Command, Language, Reading
from companion.language.words import UNCLEAR, clean, key
from companion.rules import Game, Outcome, Question, Rule
from companion.scene.events import Rolled, fold


def rules_of(game: Game) -> dict[str, Rule]:
    modules = (*game.commands, *SHARED, controls.commands, guide.commands)
    return {name: rule for commands in modules for name, rule in commands.items()}


class Interpreter:
    """Reads the scene and never changes it. It remembers only what was just said."""

    def __init__(
        self, game: Game, history: History, dice: Dice, clock: Callable[[], float]
    ) -> None:
        self._game, self._history, self._dice = game, history, dice
        self._rules = rules_of(game)
        self._language = language_of(game, history.scene)
        self.attention = Attention(clock)
        self._waiting: tuple[Command, Question] | None = None

    @property
    def language(self) -> Language:
        """The same object for as long as the names in play stay the same."""
        answers = self._waiting[1].answers if self._waiting else ()
        if (current := language_of(self._game, self._history.scene, answers)) != self._language:
            self._language = current
        return self._language

    def forget(self) -> None:
        """What comes next has nothing to do with what came before."""
        self.attention.forget()
        self._waiting = None

    def answer(self, text: str, source: Source) -> Exchange:
        heard = clean(text[: limits.PHRASE_CHARACTERS])
        addressed = source == "typed" or self.attention.just_woken
        try:
            if len(text.strip()) > limits.PHRASE_CHARACTERS:
                raise Refusal(f"A phrase can be {limits.PHRASE_CHARACTERS:,} characters at most.")
            readings, fault = self.language.read(heard), None
            addressed |= any(reading.woken for reading in readings)
        except Refusal as refusal:
            readings, fault = [], Outcome(str(refusal))
            addressed |= key(heard)[:1] == (WAKE_WORD,)

        commands = self._commands(heard, readings, addressed)
        if source == "voice" and controls.DEAF in self._history.scene.switches:
            commands = [command for command in commands if command.name == "start_listening"]
            addressed = False
        if len(commands) != 1 and not addressed:
            return Exchange(source, heard, "ignored")

        self._waiting = None
        if len(commands) == 1:
            exchange = self._run(source, heard, commands[0])
        elif commands:
            exchange = self.exchange(source, heard, None, self._which_of(commands), "asked")
        else:
            exchange = self.exchange(source, heard, None, fault or self._lost(heard), "refused")
        self.attention.note(exchange.command, exchange.spoken)
        return exchange

    def exchange(
        self,
        source: Source,
        heard: str,
        command: Command | None,
        outcome: Outcome,
        status: Status = "done",
    ) -> Exchange:
        rolled = (Rolled(r.notation, r.faces, r.total) for r in outcome.rolls if r.faces)
        muted = controls.MUTED in fold(self._history.scene, outcome.events).switches
        return Exchange(
            source,
            heard,
            status,
            command,
            spoken="" if muted else outcome.spoken,
            shown="\n".join(filter(None, (outcome.spoken, *outcome.details))),
            events=(*rolled, *outcome.events),
            total=outcome.total,
            success=outcome.success,
            undo_as=outcome.undo_as,
            rewind=outcome.rewind,
            signal=outcome.signal,
        )

    def _commands(self, heard: str, readings: list[Reading], addressed: bool) -> list[Command]:
        """The different things that we may have been told to do."""
        commands: list[Command] = []
        for reading in readings:
            if reading.command is None:
                continue
            if reading.command.name == "answer":
                command, heeded = self._answered(reading.command), self.attention.just_replied
            else:
                rule = self._rules[reading.command.name]
                command = rule.canonical(reading.command)
                heeded = self.attention.admits(heard, command, rule, reading.terse)
            if (addressed or heeded) and command not in commands:
                commands.append(command)
        return commands

    def _answered(self, answer: Command) -> Command:
        """The command that was waiting on this answer, now complete."""
        assert self._waiting, "the grammar has answers only while a question waits"
        command, question = self._waiting
        value = question.answers[answer.slots["choice"]]
        return replace(command, slots={**command.slots, question.slot: value})

    def _run(self, source: Source, heard: str, command: Command) -> Exchange:
        context = {
            "scene": self._history.scene,
            "dice": self._dice,
            "tables": self._game.tables,
            "game": self._game,
            "history": self._history,
            "rules": self._rules,
        }
        try:
            outcome = self._rules[command.name].run(command, context)
            require_distinct(self._game, outcome.events)
        except Refusal as refusal:
            return self.exchange(source, heard, command, Outcome(str(refusal)), "refused")
        except Question as question:
            self._waiting = command, question
            return self.exchange(source, heard, command, Outcome(str(question)), "asked")
        return self.exchange(source, heard, command, outcome)

    def _lost(self, heard: str) -> Outcome:
        if heard.endswith(UNCLEAR):
            advice = "Say it again, or type it. Notes and new names have to be typed."
            return Outcome("I didn't catch that.", details=[advice])
        nearest = guide.nearest(heard, self.language, self._rules.values())
        return Outcome("I didn't understand that.", details=[f"Try: {' · '.join(nearest)}"])

    @staticmethod
    def _which_of(commands: list[Command]) -> Outcome:
        details = [
            f"{command.name.replace('_', ' ')}: {', '.join(map(str, command.slots.values()))}"
            for command in commands
        ]
        return Outcome("That could mean two things. Put it another way?", details=details)
