"""Failures that the GM is told about, each in one plain sentence."""

from collections.abc import Sequence
from enum import StrEnum, auto


class Reason(StrEnum):
    """Why something was refused. Code goes by this, and never by the sentence."""

    NOT_HEARD = auto()
    NOT_UNDERSTOOD = auto()
    AMBIGUOUS = auto()
    NOT_FOUND = auto()
    """What was named is not there."""
    NOTHING_TO_DO = auto()
    """There is nothing to act on, or it is so already."""
    OUT_OF_RANGE = auto()
    """A number or a size is impossible, or past a limit."""
    BAD_NAME = auto()
    NOT_ALLOWED = auto()
    """The rules forbid it, or it does not apply to whoever was named."""
    CANNOT_BE_SECRET = auto()
    BAD_FILE = auto()


class Refusal(Exception):
    """A phrase that cannot be carried out. Nothing has changed."""

    def __init__(
        self, reason: Reason, message: str, details: Sequence[str] = (), secret: bool = False
    ) -> None:
        """The message is spoken unless `secret`. `details` are lines for the GM's screen alone."""
        super().__init__(message)
        self.reason, self.details, self.secret = reason, details, secret


class Trouble(Exception):
    """A file, device or model that cannot be used. The message says how to mend it."""


class Unreadable(Trouble):
    """One input file is at fault, so any others can still be read."""


class Lacking(Trouble):
    """Something has to be installed, so there is no use in trying again."""
