"""A phrase to Exchanges, one for each thing that it gives us to do."""

import operator
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.commands.play import SHARED
from companion.commands.session import (
    campaigns,
    corrections,
    evenings,
    guide,
    listening,
    lookups,
    prepared_scenes,
    repeats,
    sound_alikes,
    status,
    talk,
)
from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.common.wording import joined
from companion.conversation import close_calls, replies
from companion.conversation.attention import Attention
from companion.conversation.planner import Planner, Remark, Task, Waiting
from companion.conversation.runner import CommandRunner
from companion.conversation.understanding import Passage, passages
from companion.conversation.vocabulary import language_of, require_distinct
from companion.dice import Dice
from companion.language import Clause, Command, Language
from companion.language.words import UNCLEAR, clean
from companion.rules import Game, Outcome, Question, Rerun, Rule
from companion.scene import Scene
from companion.storage.campaign_store import CampaignStore
from companion.storage.journal import Exchange, History, Journal, Source
from companion.storage.library import Library, LibraryContents

_OWN_COMMANDS = (
    prepared_scenes,
    corrections,
    repeats,
    status,
    guide,
    lookups,
    listening,
    sound_alikes,
    evenings,
    talk,
    campaigns,
)


def rules_of(game: Game) -> dict[str, Rule]:
    modules = (*game.commands, *SHARED, *(module.commands for module in _OWN_COMMANDS))
    rules = {name: rule for commands in modules for name, rule in commands.items()}
    return rules | {name: replace(rules[name], examples=own) for name, own in game.examples.items()}


class Interpreter:
    """`take` a phrase, then `answer` while it is `busy`. It remembers only what was just said."""

    def __init__(
        self,
        game: Game,
        store: CampaignStore,
        journal: Journal,
        library: Library,
        history: History,
        dice: Dice,
        clock: Callable[[], float],
    ) -> None:
        self._game, self._games, self._history = game, store.games.values(), history
        self._library, self._rules = library, rules_of(game)
        self._runner = CommandRunner(game, store, journal, library, self._rules, history, dice)
        self.attention = Attention(clock)
        self._waiting: Waiting | None = None
        self._agenda: deque[Task | Waiting] = deque()
        self._heard = ""
        contents = library.contents(game)
        self._language = language_of(game, history.scene, contents, self._games)
        self._language_for: tuple[Scene, LibraryContents, Waiting | None] = (
            history.scene,
            contents,
            None,
        )

    @property
    def language(self) -> Language:
        """The same object for as long as the names in play stay the same."""
        now = self._history.scene, self._library.contents(self._game), self._waiting
        if any(map(operator.is_not, now, self._language_for)):
            scene, contents, waiting = self._language_for = now
            answers = waiting.question.answers if waiting else ()
            current = language_of(self._game, scene, contents, self._games, answers)
            self._language = self._language if current == self._language else current
        return self._language

    @property
    def busy(self) -> bool:
        return bool(self._agenda)

    def forget(self) -> None:
        """What comes next has nothing to do with what came before."""
        self.attention.forget()
        self._waiting = None

    def take(
        self, text: str, source: Source, rivals: Sequence[str] = (), dictated: str = ""
    ) -> None:
        """Work out what there is to do. For talk, that is nothing."""
        heard = clean(text[: limits.PHRASE_CHARACTERS])
        addressed = source == "typed" or self.attention.invited
        if len(text.strip()) > limits.PHRASE_CHARACTERS:
            fault = f"A phrase can be {limits.PHRASE_CHARACTERS:,} characters at most."
            found = [Passage(heard, addressed, fault=fault)]
        else:
            found = passages(self.language, heard, addressed)

        planner = Planner(
            self._rules, self._history, self.attention, self.language, self._waiting, source
        )
        tasks, ours = planner.plan(found, dictated)
        others = (planner.plan(passages(self.language, rival, addressed))[0] for rival in rivals)
        close_call = close_calls.between(tasks, others, joined(*ours), self._runner)
        self._agenda = deque([close_call] if close_call else tasks)
        if tasks:
            # Of speech, only the part that was for us is kept.
            self._heard = heard if source == "typed" else joined(*ours) or UNCLEAR
            self._waiting = None
            self.attention.new_phrase()

    def answer(self, source: Source) -> Exchange:
        task, heard, self._heard = self._agenda.popleft(), self._heard, ""
        if isinstance(task, Waiting):
            command, reply = None, self._ask(task)
        else:
            command, reply = (None, task) if isinstance(task, Remark) else self._carry_out(task)
        exchange = replies.exchange(self._history.scene, reply.outcome, source, reply.status)
        self.attention.note(command, exchange.spoken)
        if isinstance(task, Clause) and exchange.rewind == "mend":  # Its echo must not mend again.
            self.attention.note(task.command, "")
        rewinds = self._history.aim_of(exchange.rewind)
        return replace(exchange, heard=heard, command=command, rewinds=rewinds)

    def _carry_out(self, task: Clause | Rerun) -> tuple[Command, Remark]:
        order, scene = task if isinstance(task, Rerun) else Rerun(task.command), self._history.scene
        try:
            if isinstance(task, Clause) and task.mend:
                rule = self._rules[task.command.name]
                order = Rerun(corrections.mended(scene, rule, task.command, task.mend))
            while isinstance(result := self._runner.perform(order), Rerun):
                order = result
            require_distinct(self._game, scene, result.events)
            if result.moves_to and any(isinstance(each, Clause) for each in self._agenda):
                self._agenda.clear()  # It was read as the game that we are leaving.
                raise Refusal(Reason.NOT_ALLOWED, "Change the game or campaign first, by itself.")
        except Refusal as refusal:
            reply = Remark(Outcome(str(refusal), secret=order.command.is_secret), "refused")
        except Question as question:
            held = tuple(each for each in self._agenda if isinstance(each, Clause))
            reply = self._ask(Waiting(order, question, held))
        else:
            reply = Remark(result, "done")
        return order.command, reply

    def _ask(self, waiting: Waiting) -> Remark:
        self._waiting, question = waiting, waiting.question
        self._agenda.clear()
        secret = question.secret or waiting.order.command.is_secret
        return Remark(Outcome(question.text, details=question.details, secret=secret), "asked")
