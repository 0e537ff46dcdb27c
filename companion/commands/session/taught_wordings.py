"""The GM's own wordings for commands, which the library keeps for every campaign of the game."""

import re
from dataclasses import replace

from companion.commands.session.context import SessionContext
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, sentence
from companion.language import Language, Reading
from companion.language.wishes import wishes_in
from companion.language.words import key
from companion.rules import Commands, Outcome, setup
from companion.scene.events import WordingTaught

commands = Commands[SessionContext]("Listening and speaking")

_AROUND_WORDS = " \"'‘’“”,.:?"
_MEANS = re.compile(r"\b(?:I mean|(?:it|that) means)\b", re.IGNORECASE)
_LONGEST_WORDING = 10


@commands.add("when I say roll 'em, I mean roll initiative")
def teach(context: SessionContext, *, lesson: str) -> Outcome:
    """Take your own words for a command, in every campaign of this game."""
    wording, meaning = _parts_of(lesson)
    language = context.language_of(context.scene)
    meaning = language.as_taught(meaning)
    untaught = replace(language, vocabulary=language.vocabulary.with_taught({}))
    _require_free(untaught, wording)
    _require_a_command(context, untaught, meaning)
    wording = _as_kept(context, wording) or wording
    return Outcome(
        setup(sentence(f"{wording} means {meaning}.")),
        [WordingTaught(wording, context.contents.taught.get(wording), meaning)],
        undo_as="that wording",
    ).kept_on_screen(when=bool(wishes_in(meaning)))


@commands.add("list my wordings", query=True)
def list_wordings(context: SessionContext) -> Outcome:
    """Show the wordings that you have taught."""
    contents = context.contents
    if not contents.taught:
        return Outcome("You have taught me none.", details=[*filter(None, [contents.trouble])])
    lines = [f"{wording}: {meaning}" for wording, meaning in contents.taught.items()]
    return Outcome(f"{counted(len(lines), 'wording')}, on screen.", details=lines)


@commands.add("forget the wording roll 'em")
def forget_wording(context: SessionContext, *, wording: str) -> Outcome:
    """Drop a wording that you have taught."""
    kept = _as_kept(context, wording)
    if not kept:
        raise Refusal(Reason.NOT_FOUND, f"You have not taught me {wording}.")
    return Outcome(
        setup(f"I have forgotten {kept}."),
        [WordingTaught(kept, context.contents.taught[kept], None)],
        undo_as="forgetting that wording",
    )


def _parts_of(lesson: str) -> tuple[str, str]:
    """The wording and its meaning, without their quotes."""
    parts = [part.strip(_AROUND_WORDS) for part in _MEANS.split(lesson, maxsplit=1)]
    if len(parts) < 2 or not all(parts):
        raise Refusal(Reason.NOT_ALLOWED, "Say your words, then I mean, then the command.")
    # Only the wording loses its "!", since dice that end in one explode.
    return parts[0].rstrip("!"), parts[1]


def _as_kept(context: SessionContext, wording: str) -> str | None:
    return next((each for each in context.contents.taught if key(each) == key(wording)), None)


def _require_free(language: Language, wording: str) -> None:
    if not any(map(str.isalpha, "".join(key(wording)))):
        raise Refusal(Reason.BAD_NAME, "A wording needs a word in it.")
    if len(key(wording)) > _LONGEST_WORDING:
        raise Refusal(Reason.BAD_NAME, f"A wording can be {_LONGEST_WORDING} words at most.")
    if wishes_in(wording):
        raise Refusal(Reason.BAD_NAME, sentence(f"{wording} asks for secrecy already."))
    if _readings(language, wording):
        raise Refusal(Reason.BAD_NAME, sentence(f"{wording} is a command already."))


def _require_a_command(context: SessionContext, language: Language, meaning: str) -> None:
    meant = []
    for reading in _readings(language, meaning):
        said = (clause.command for clause in reading.clauses)
        canonical = [context.rules[command.name].canonical(command) for command in said]
        if canonical not in meant:
            meant.append(canonical)
    if not meant:
        raise Refusal(Reason.NOT_FOUND, sentence(f"{meaning} is no command that I know."))
    if len(meant) > 1:
        raise Refusal(Reason.AMBIGUOUS, sentence(f"{meaning} could mean two things."))


def _readings(language: Language, text: str) -> list[Reading]:
    return language.read(text) or language.read(text, stretch=True)
