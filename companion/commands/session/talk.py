"""Writing down the table's ordinary talk, for as long as the GM wants that."""

from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from companion.common.errors import Reason, Refusal
from companion.common.wording import counted
from companion.language.words import clean, key
from companion.rules import Commands, Outcome, Question
from companion.scene import TRANSCRIBING, Scene
from companion.scene.events import Switched
from companion.storage.journal import Journal, Talk

commands = Commands("Sessions and the transcript")

COPIES_REMAIN = "Any export or backup that you made earlier still has it."

# A command is answered up to this long after its last word.
_ANSWERED_WITHIN = 2
_MOST_OTHER_WORDS = 2
_COMMANDS_REMEMBERED = 200


@commands.add("transcribe the table")
def transcribe() -> Outcome:
    """Write down ordinary talk too, until you stop it, end the session or leave the table."""
    return Outcome("Transcribing the table.", [Switched(TRANSCRIBING, True)])


@commands.add("stop transcribing")
def stop_transcribing() -> Outcome:
    """Keep only commands again."""
    return Outcome("Not transcribing.", [Switched(TRANSCRIBING, False)])


@commands.add("erase the talk", "erase the talk from session 2")
def erase_talk(journal: Journal, *, session: int | None = None, sure: int = 0) -> Outcome:
    """Erase an evening's talk for good, once you say yes. Commands and notes stay."""
    number = sure or journal.sessions.numbered(session).number
    if sure:
        return Outcome(
            "Erased.", details=[COPIES_REMAIN], errand=lambda: journal.talk.erase(number)
        )
    count = len(journal.talk.of(number))
    if not (count or journal.talk.was_erased(number)):  # A full disk may have cut that short.
        raise Refusal(Reason.NOTHING_TO_DO, f"Session {number} has no talk.")
    hint = ["Type yes, or say it after the wake word."]
    raise Question(
        erasure_question(count, number), "sure", {"yes": number, "no": ""}, hint, grave=True
    )


def erasure_question(lines: int, session: int) -> str:
    return f"Erase {counted(lines, 'line')} of talk from session {session}, for good?"


def stopped(scene: Scene) -> list[Switched]:
    return [Switched(TRANSCRIBING, False)] if TRANSCRIBING in scene.switches else []


class TalkRecorder:
    """For one opening of a campaign. Talk arrives some time after it was said."""

    def __init__(self, journal: Journal, clock: Callable[[], float]) -> None:
        self._journal, self._clock = journal, clock
        self._wanted = False
        self._commands: deque[tuple[float, str]] = deque(maxlen=_COMMANDS_REMEMBERED)

    def follow(self, scene: Scene) -> None:
        self._wanted |= TRANSCRIBING in scene.switches

    def note_command(self, heard: str) -> None:
        self._commands.append((self._clock(), heard))

    def keep(self, text: str, start: float, end: float) -> None:
        """Unless it was only a command, which has its own line."""
        during = (heard for at, heard in self._commands if start < at <= end + _ANSWERED_WITHIN)
        commanded = sum(len(key(heard)) for heard in during)
        only_commands = commanded and len(key(text)) <= commanded + _MOST_OTHER_WORDS
        if self._wanted and not only_commands and (session := self._journal.sessions.latest()):
            at = datetime.now(UTC) - timedelta(seconds=max(self._clock() - start, 0))
            self._journal.talk.add(Talk(session.number, at, clean(text)))
