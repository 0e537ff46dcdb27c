"""Takes one phrase at a time, and keeps the scene in step with the journal and the clock."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from companion import limits
from companion.commands import countdowns
from companion.conversation import replies
from companion.conversation.history import History
from companion.conversation.interpreter import Interpreter
from companion.dice import Dice
from companion.errors import Trouble
from companion.journal import Exchange, Journal, Source, together
from companion.language.words import UNCLEAR, clean
from companion.rules import Game
from companion.scene import Scene
from companion.scene.events import TimerSet, fold

_MOST_NEWS = 200


class Conversation:
    def __init__(
        self,
        game: Game,
        journal: Journal,
        dice: Dice,
        clock: Callable[[], float] = time.monotonic,
        dry_run: bool = False,
    ) -> None:
        self._dry_run = dry_run
        self.game, self._journal, self._clock = game, journal, clock
        self._history = History(game.opening)
        self.interpreter = Interpreter(game, self._history, dice, clock)
        self._news: deque[Exchange] = deque(maxlen=_MOST_NEWS)
        self._last_id = 0
        self._ticked_at = clock()
        self._catch_up()
        # Nobody knows how long the table was away, so countdowns come back paused.
        self._history.scene = fold(self.scene, self._pauses())

    @property
    def scene(self) -> Scene:
        return self._history.scene

    def hear(self, text: str, source: Source = "typed") -> Exchange:
        """Answer a phrase. Unless it was only talk, it is on disk before this returns."""
        if self._dry_run:
            self.interpreter.forget()
        with suppress(Trouble):  # Talk gets no complaint. A command will meet the trouble again.
            self._catch_up()
        self.interpreter.take(text, source)
        answers = []
        while self.interpreter.busy:
            answers.append(self._answer(source))
        return together(
            answers or [Exchange(source, clean(text[: limits.PHRASE_CHARACTERS]), "ignored")]
        )

    def overhear(self, text: str) -> Exchange:
        """The same for the microphone, whose talk is not even echoed."""
        exchange = self.hear(text, "voice")
        if exchange.status == "ignored":
            self._news.append(exchange := replace(exchange, heard=UNCLEAR))
        return exchange

    def tick(self) -> list[Exchange]:
        """Let the countdowns run up to now, and return their warnings and alarms."""
        now = self._clock()
        elapsed, self._ticked_at = now - self._ticked_at, now
        due = self._due(elapsed)
        if due:
            try:
                with self._journal.transaction():
                    self._catch_up()
                    due = self._due(elapsed)  # Another process may just have cancelled one.
                    for exchange in due:
                        self._journal.append(exchange)
            except Trouble:  # An alarm must ring even on a full disk.
                self._news.extend(exchange for exchange in due if exchange.shown)
        self._history.scene = fold(self.scene, countdowns.elapse(self.scene, elapsed))
        with suppress(Trouble):  # The next phrase will report it.
            self._catch_up()
        return [exchange for exchange in due if exchange.shown]

    def news(self) -> list[Exchange]:
        """The exchanges, ours and other processes', since this was last called."""
        news = list(self._news)
        self._news.clear()
        return news

    def until_next_tick(self) -> float:
        return countdowns.until_next_mark(self.scene) - (self._clock() - self._ticked_at)

    def pause_countdowns(self) -> None:
        """Save what is left on them, on leaving the table."""
        with self._journal.transaction():
            self._catch_up()
            if pauses := self._pauses():
                self._journal.append(Exchange("clock", "", "done", events=pauses))

    def close(self) -> None:
        self._journal.close()

    def _answer(self, source: Source) -> Exchange:
        if self._dry_run:
            self._news.append(exchange := self.interpreter.answer(source))
            return exchange
        with self._journal.transaction():
            self._catch_up()
            self._journal.append(exchange := self.interpreter.answer(source))
        self._catch_up()
        return exchange

    def _due(self, elapsed: float) -> list[Exchange]:
        outcomes = countdowns.due(self.scene, elapsed)
        return [replies.exchange(self.scene, outcome, "clock") for outcome in outcomes]

    def _pauses(self) -> tuple[TimerSet, ...]:
        return tuple(TimerSet.of(each, running=False) for each in countdowns.running(self.scene))

    def _catch_up(self) -> None:
        """Read on in the journal. Our own exchanges come this way too, so live equals replay."""
        for number, exchange in self._journal.after(self._last_id):
            try:
                self._history.add(exchange)
            except LookupError as error:
                raise Trouble(f"{self._journal.path} is damaged at exchange {number}.") from error
            self._last_id = number
            if exchange.shown:
                self._news.append(exchange)
