"""Whether the GM wants a phrase kept from the table, going by the words beside its commands.

A wish that is understood within a command is not found here: it is that command's `secret` slot.
"""

from collections.abc import Sequence
from enum import IntEnum, auto

from companion.commands.session.listening import mute
from companion.conversation.understanding import Passage
from companion.language import wishes
from companion.language.sentences import sentences
from companion.language.wishes import Wording

_MUTE = mute.command()
_SLOTS_FOR_NEW_NAMES = ("name", "kind")


class Secrecy(IntEnum):
    NONE = auto()
    POSSIBLE = auto()
    """It may be only scenery. Whatever can be kept secret is, and the rest is done as usual."""
    WISHED = auto()
    """Every command is secret, and one that cannot be is refused."""


def secrecy_in(commands: Sequence[Passage], talk: Sequence[Passage], dictated: str) -> Secrecy:
    """`commands` and `talk` are the sentences of one phrase, with a meaning and without.

    `dictated` is the same speech as it was written with no grammar to steer it, if it was spoken.
    """
    steered = " ".join(passage.text for passage in (*commands, *talk))
    return max(
        _lost_in_steering(dictated, steered),
        *(_in_talk(passage.text) for passage in talk),
        *(_in_passed_over(passage.passed_over) for passage in commands),
        *map(_in_what_was_read, commands),
        *(_at_face_value(passage.text) for passage in commands if passage.restated),
        Secrecy.NONE,
    )


def _in_talk(sentence: str) -> Secrecy:
    requested = any(wish.wording is Wording.REQUEST for wish in wishes.wishes_in(sentence))
    if requested or wishes.is_only_a_wish(sentence):
        return Secrecy.WISHED
    if wishes.has_secret_word(sentence) or wishes.sounds_like_a_wish(sentence):
        return Secrecy.POSSIBLE
    return Secrecy.NONE


def _in_passed_over(words: str) -> Secrecy:
    """Judge words that a command did without. They are no story, so any cue counts."""
    return max(_in_talk(words), Secrecy.POSSIBLE if wishes.has_cue(words) else Secrecy.NONE)


def _in_what_was_read(passage: Passage) -> Secrecy:
    """Look for a wish that was taken for the end of a new name, or for "be quiet" as a command."""
    for reading in passage.readings:
        commands = [clause.command for clause in reading.clauses]
        if len(commands) > 1 and _MUTE in commands and wishes.has_cue(passage.text):
            return Secrecy.POSSIBLE
        names = (each.slots.get(slot, "") for each in commands for slot in _SLOTS_FOR_NEW_NAMES)
        if any(wishes.ends_in_a_request(str(name)) for name in names):
            return Secrecy.POSSIBLE
    return Secrecy.NONE


def _lost_in_steering(dictated: str, steered: str) -> Secrecy:
    """What only the dictation asks for. Words that both have were placed, as in "secret door"."""
    heard = _at_face_value(dictated)
    return heard if heard > _at_face_value(steered) else Secrecy.NONE


def _at_face_value(text: str) -> Secrecy:
    """Judge a text without knowing which of its words are a command's."""
    levels = [_in_talk(sentence) for sentence in sentences(text)]
    if wishes.wishes_in(text) or wishes.ends_in_a_request(text):
        levels.append(Secrecy.POSSIBLE)
    return max(levels, default=Secrecy.NONE)
