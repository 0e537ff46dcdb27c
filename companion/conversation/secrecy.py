"""Whether the GM wants a phrase kept from the table, going by the words beside its commands."""

import re
from collections.abc import Sequence
from enum import IntEnum, auto

from companion.conversation.understanding import Passage
from companion.language.sentences import asks_for_secrecy, hints_at_secrecy

_SOUNDS_SECRET = re.compile(r"\b(secre[ct]|privat)", re.IGNORECASE)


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
    stretched = [passage for passage in commands if passage.passed_over]
    asked = any(asks_for_secrecy(passage.text) for passage in (*stretched, *talk))
    hinted = any(hints_at_secrecy(passage.passed_over) for passage in (*commands, *talk))
    return Secrecy.POSSIBLE if asked or hinted or _SOUNDS_SECRET.search(dictated) else Secrecy.NONE
