"""Whether something overheard was meant for the companion. When in doubt, it was not."""

import math
from collections.abc import Callable

from companion.commands.session.context import AnyRule
from companion.commands.session.listening import attend
from companion.conversation.secrecy import Secrecy
from companion.language import Command
from companion.language.words import key

FOLLOW_UP_SECONDS = 8
WAKE_SECONDS = 5
# Long enough to say a note, since a phrase arrives only once it is over.
KEY_SECONDS = 15
REPEAT_SECONDS = 3
# From the end of "Reyna, in secret" to the end of the command that it was leading up to.
SECRECY_SECONDS = 6


class Attention:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._last: list[Command] = []
        self._reply = ""
        self._replied_at = self._key_pressed_at = self._secrecy_at = -math.inf

    def new_phrase(self) -> None:
        self._secrecy_at = -math.inf
        self._last, self._reply, self._key_pressed_at = [], "", -math.inf

    def note(self, command: Command | None, reply: str) -> None:
        self._last += [command] if command else []
        self._reply, self._replied_at = f"{self._reply} {reply}", self._clock()

    def press_key(self) -> None:
        self._key_pressed_at = self._clock()

    def finished_speaking(self) -> None:
        """Nobody can be heard during a reply, so the time to follow it up starts now."""
        self._replied_at = self._clock()

    def note_secrecy(self) -> None:
        """Something like a wish for secrecy was overheard, with no command in the same breath."""
        self._secrecy_at = self._clock()

    @property
    def secrecy(self) -> Secrecy:
        lately = self._clock() - self._secrecy_at <= SECRECY_SECONDS
        return Secrecy.POSSIBLE if lately else Secrecy.NONE

    def forget(self) -> None:
        self._replied_at = self._key_pressed_at = self._secrecy_at = -math.inf

    @property
    def just_replied(self) -> bool:
        return self._within(FOLLOW_UP_SECONDS)

    @property
    def key_held(self) -> bool:
        return self._clock() - self._key_pressed_at <= KEY_SECONDS

    @property
    def invited(self) -> bool:
        """The next phrase counts as addressed."""
        return self.key_held or (self._last == [attend.command()] and self._within(WAKE_SECONDS))

    def admits(self, heard: str, command: Command, rule: AnyRule) -> bool:
        """For speech with no wake word."""
        if "?" in heard and not rule.manners.query:
            return False  # A player asking whether they may roll.
        if "!" in heard and rule.manners.drastic:
            return False
        if rule.manners.follow_up:
            return self.just_replied
        # A player repeating the call or the reply, or a speaker so slow that we hear ourselves.
        repeated = command in self._last or _spaced(heard) in _spaced(self._reply)
        return rule.manners.open_mic and not (repeated and self._within(REPEAT_SECONDS))

    def _within(self, seconds: float) -> bool:
        return self._clock() - self._replied_at <= seconds


def _spaced(text: str) -> str:
    return f" {' '.join(key(text))} "
