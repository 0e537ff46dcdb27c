"""Starting and stopping the transcribing of talk, and erasing it."""

from companion.commands.session.context import SessionContext
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted
from companion.rules import Commands, Outcome, Question, WithSideEffect, Write
from companion.scene import Scene, Switch
from companion.scene.events import Switched

commands = Commands[SessionContext]("Sessions and the transcript")

COPIES_REMAIN = "Any export or backup that you made earlier still has it."


@commands.add("transcribe the table")
def transcribe(context: SessionContext) -> Outcome:
    """Write down ordinary talk too, until you stop it, end the session or leave the table."""
    return Outcome("Transcribing the table.", [Switched(Switch.TRANSCRIBING, True)])


@commands.add("stop transcribing")
def stop_transcribing(context: SessionContext) -> Outcome:
    """Keep only commands again."""
    return Outcome("Not transcribing.", [Switched(Switch.TRANSCRIBING, False)])


@commands.add("erase the talk", "erase the talk from session 2", final=True)
def erase_talk(
    context: SessionContext, *, session: int | None = None, sure: int = 0
) -> WithSideEffect:
    """Erase an evening's talk for good, once you say yes. Commands and notes stay."""
    journal = context.journal
    number = sure or journal.sessions.numbered(session).number
    if sure:
        write = Write(lambda: journal.talk.erase(number))
        return WithSideEffect(Outcome("Erased.", details=[COPIES_REMAIN]), write)
    count = len(journal.talk.of(number))
    if not (count or journal.talk.was_erased(number)):  # A full disk may have cut that short.
        raise Refusal(Reason.NOTHING_TO_DO, f"Session {number} has no talk.")
    hint = ["Type yes, or say it after the wake word."]
    raise Question(
        erasure_question(count, number),
        "sure",
        {"yes": number, "no": None},
        hint,
        needs_wake_word=True,
    )


def erasure_question(lines: int, session: int) -> str:
    return f"Erase {counted(lines, 'line')} of talk from session {session}, for good?"


def stopped(scene: Scene) -> list[Switched]:
    return [Switched(Switch.TRANSCRIBING, False)] if Switch.TRANSCRIBING in scene.switches else []
