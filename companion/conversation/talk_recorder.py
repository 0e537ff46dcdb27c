"""Keeps the table's talk in the journal, for as long as the GM wants that."""

from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from companion.common.speakers import Speaker
from companion.language.words import clean, key
from companion.scene import Scene, Switch
from companion.storage.journal import Journal, Talk

# A command is answered up to this long after its last word.
_ANSWERED_WITHIN = 2
_MOST_OTHER_WORDS = 2
_COMMANDS_REMEMBERED = 200


class TalkRecorder:
    """For one opening of a campaign. Talk arrives some time after it was said."""

    def __init__(self, journal: Journal, clock: Callable[[], float]) -> None:
        self._journal, self._clock = journal, clock
        self._wanted = False
        self._commands: deque[tuple[float, str]] = deque(maxlen=_COMMANDS_REMEMBERED)

    def follow(self, scene: Scene) -> None:
        self._wanted |= Switch.TRANSCRIBING in scene.switches

    def note_command(self, heard: str) -> None:
        self._commands.append((self._clock(), heard))

    def keep(self, text: str, speaker: Speaker, start: float, end: float) -> None:
        """Store some talk, unless it was only a command, which has its own line."""
        during = (heard for at, heard in self._commands if start < at <= end + _ANSWERED_WITHIN)
        commanded = sum(len(key(heard)) for heard in during)
        only_commands = commanded and len(key(text)) <= commanded + _MOST_OTHER_WORDS
        if self._wanted and not only_commands and (session := self._journal.sessions.latest()):
            at = datetime.now(UTC) - timedelta(seconds=max(self._clock() - start, 0))
            self._journal.talk.add(Talk(session.number, at, clean(text), speaker=speaker))
