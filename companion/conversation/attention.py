"""Whether something overheard was meant for the companion. When in doubt, it was not."""

import math
from collections.abc import Callable

from companion.commands.play.own_dice import report
from companion.commands.session.context import AnyRule
from companion.commands.session.listening import attend
from companion.common.speakers import SOMEONE, Speaker
from companion.conversation.secrecy import Secrecy
from companion.language import Command
from companion.language.words import key

FOLLOW_UP_SECONDS = 8
# The GM's own voice is trusted with a follow-up for longer.
GM_FOLLOW_UP_SECONDS = 30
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
        self.last_speaker = SOMEONE
        """Whose phrase was last answered."""
        self._replied_at = self._key_pressed_at = self._secrecy_at = -math.inf

    def new_phrase(self, speaker: Speaker) -> None:
        self.last_speaker = speaker
        self._secrecy_at = -math.inf
        self._last, self._reply, self._key_pressed_at = [], "", -math.inf

    def note(self, command: Command | None, reply: str) -> None:
        self._last += [command] if command else []
        self._reply, self._replied_at = f"{self._reply} {reply}", self._clock()

    def press_key(self) -> None:
        self._key_pressed_at = self._clock()

    def finished_speaking(self) -> None:
        """The time to follow a reply up starts when it has been said."""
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
    def lately_replied(self) -> bool:
        return self._within(GM_FOLLOW_UP_SECONDS)

    @property
    def key_held(self) -> bool:
        return self._clock() - self._key_pressed_at <= KEY_SECONDS

    @property
    def invited(self) -> bool:
        """The next phrase counts as addressed."""
        return self.key_held or (self._last == [attend.command()] and self._within(WAKE_SECONDS))

    def admits(self, heard: str, command: Command, rule: AnyRule) -> bool:
        """For speech with no wake word."""
        if sounds_like_talk(heard, rule):
            return False
        if rule.manners.follow_up:
            return self.just_replied
        # A player repeating the call or the reply, or a speaker so slow that we hear ourselves.
        repeated = command in self._last or _spaced(heard) in _spaced(self._reply)
        return rule.manners.open_mic and not (repeated and self._within(REPEAT_SECONDS))

    def is_an_echo(self, command: Command, rule: AnyRule) -> bool:
        """One call is one roll, even if the GM says it twice over."""
        manners = rule.manners
        is_repeated = command in self._last and self._within(REPEAT_SECONDS)
        return is_repeated and (manners.roll or manners.open_mic) and not report.matches(command)

    def _within(self, seconds: float) -> bool:
        return self._clock() - self._replied_at <= seconds


def sounds_like_talk(heard: str, rule: AnyRule) -> bool:
    """True of someone asking whether they may roll, and of a battle cry."""
    return ("?" in heard and not rule.manners.query) or ("!" in heard and rule.manners.drastic)


def _spaced(text: str) -> str:
    return f" {' '.join(key(text))} "
