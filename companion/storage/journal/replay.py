"""Keeps a History in step with the journal, starting from as late a checkpoint as will do."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.common.errors import Trouble
from companion.scene import Scene
from companion.scene.knowledge import known_events
from companion.storage.journal import checkpoints
from companion.storage.journal.exchange import Exchange
from companion.storage.journal.history import History
from companion.storage.journal.store import THE_END, Journal

# Enough to fill the screen's log, and for any follow-up to find what it follows.
_FEWEST_REPLIES = 100


@dataclass(frozen=True)
class Played:
    exchange: Exchange
    before: Scene
    """For a correction, this is without the command that it corrects."""
    after: Scene

    @property
    def as_known(self) -> "Played":
        """With only what the players know of it."""
        exchange = replace(self.exchange, events=tuple(known_events(self.exchange.events)))
        return Played(exchange, self.before.as_known, self.after.as_known)


class Replay:
    history: History
    last: int
    """The last exchange read."""
    replies: deque[Exchange]
    """The latest that showed anything."""
    _start: int

    def __init__(self, journal: Journal, opening: Scene, until: int = THE_END) -> None:
        self._journal, self._opening = journal, opening
        back, start = checkpoints.EVERY, until
        while not self._try_from(start, until):
            start, back = self._start - back, 2 * back

    def read_on(self, until: int = THE_END) -> Iterator[Played]:
        for exchange in self._journal.after(self.last, until):
            try:
                played = self._add(exchange)
            except LookupError as error:
                raise self._damage(exchange) from error
            if self._start and not self.history.done:  # The next undo would pass the checkpoint.
                deeper = Replay(self._journal, self._opening, self.last)
                self.history.reach_back(deeper.history)
                self._start = deeper._start
            yield played

    def save_checkpoints(self) -> None:
        """Of what was read on opening. A live scene would not do, as its clocks run on."""
        reach = self._journal.checkpoints.reach
        if new := {number: scene for number, scene in self._passed.items() if number > reach}:
            self._journal.checkpoints.add(new)

    def _try_from(self, start: int, until: int) -> bool:
        self._start, scene = self._journal.checkpoints.latest(start) or (0, self._opening)
        self.history, self.last = History(scene), self._start
        self.replies = deque(maxlen=_FEWEST_REPLIES)
        self._passed: dict[int, Scene] = {}
        for exchange in self._journal.after(self._start, until):
            try:
                self._add(exchange)
            except LookupError as error:
                if self._start:  # It takes back something from before the checkpoint.
                    return False
                raise self._damage(exchange) from error
            if exchange.id % checkpoints.EVERY == 0:
                self._passed[exchange.id] = self.history.scene
        enough = bool(self.history.done) and len(self.replies) == _FEWEST_REPLIES
        return enough or not self._start

    def _add(self, exchange: Exchange) -> Played:
        before = self.history.start_of(exchange)
        self.history.add(exchange)
        self.last = exchange.id
        if exchange.shown:
            self.replies.append(exchange)
        return Played(exchange, before, self.history.scene)

    def _damage(self, exchange: Exchange) -> Trouble:
        return Trouble(f"{self._journal.path} is damaged at exchange {exchange.id}.")
