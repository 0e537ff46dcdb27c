"""Follows a campaign from another process, and sees only what the players may."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from companion.commands.play.countdowns import SAVED_EVERY
from companion.review import Archive
from companion.scene import Switch, Timer
from companion.storage.journal import Replay

_ALARM_SECONDS = 8
_LOOK_AGAIN_SECONDS = 2


@dataclass(frozen=True)
class DisplayState:
    target_label: str
    target: int
    round: int
    up: str
    timers: tuple[Timer, ...]
    transcribing: bool


class DisplayFeed:
    _saved_at: dict[int, datetime]
    """When the journal last gave each timer's figure."""
    _rung: list[tuple[Timer, datetime]]
    """Countdowns that stay up at nought for a moment."""

    def __init__(
        self,
        which: Callable[[], str],
        open_archive: Callable[[str], Archive],
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        """`which` names the campaign to follow, and may change its mind."""
        self._which, self._open_archive, self._now = which, open_archive, now
        self._open(which())

    def look(self) -> DisplayState:
        due = time.monotonic() - self._opened_at > _LOOK_AGAIN_SECONDS
        name, journal, game = self._which(), self._archive.journal, self._archive.game
        if name != self._name or journal.game != game.id or (due and not journal.file.is_live):
            self._open(name)
            journal.close()
        for played in (each.as_known for each in self._replay.read_on()):
            changed = set(played.after.timers) - set(played.before.timers)
            self._saved_at |= {timer.id: played.exchange.at for timer in changed}
            if played.exchange.signal == "alarm":
                ended = set(played.before.timers) - set(played.after.timers)
                self._rung += [(replace(timer, left=0), played.exchange.at) for timer in ended]

        now, scene = self._now(), self._replay.history.scene.as_known
        self._rung = [
            each for each in self._rung if (now - each[1]).total_seconds() < _ALARM_SECONDS
        ]
        timers = (
            *(self._run_on(timer, now) for timer in scene.timers),
            *(t for t, _ in self._rung),
        )
        return DisplayState(
            self._archive.game.presentation.target,
            scene.target,
            scene.turn.round,
            "" if scene.turn.seat is None else scene.seat_name(scene.turn.seat),
            tuple(sorted(timers, key=lambda t: t.id)),
            Switch.TRANSCRIBING in scene.switches,
        )

    def close(self) -> None:
        self._archive.close()

    def _open(self, name: str) -> None:
        self._opened_at = time.monotonic()
        archive = self._open_archive(name)
        self._replay = Replay(archive.journal, archive.game.opening)
        self._name, self._archive = name, archive
        self._saved_at, self._rung = {}, []

    def _run_on(self, timer: Timer, now: datetime) -> Timer:
        """The table saves a countdown every few seconds. If it has closed, the clock stops."""
        if not (timer.is_countdown and timer.running and timer.id in self._saved_at):
            return timer
        since = min(max((now - self._saved_at[timer.id]).total_seconds(), 0), SAVED_EVERY)
        return replace(timer, left=max(timer.left - since, 0))
