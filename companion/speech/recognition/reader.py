"""What the endpointer asks of an utterance, whoever is speaking."""

from collections.abc import Sequence
from typing import Protocol


class Reader(Protocol):
    """Reads the sound so far. That is slow, so nothing is read until it is asked for."""

    @property
    def text(self) -> str:
        """The best reading of all of it."""

    @property
    def is_talk(self) -> bool:
        """Whether it is not worth reading again at every breath."""

    @property
    def is_for_us(self) -> bool:
        """Whether it is a command, or opens with the wake word."""

    @property
    def usual_pause(self) -> float:
        """Speech that follows a pause of so many seconds may be a new utterance."""

    @property
    def ending_pause(self) -> float:
        """A pause of so many seconds ends it."""

    @property
    def pause_if_answerable(self) -> float:
        """So does this one, once the table has said that it would reply."""

    def continues(self, first_part: "Reader") -> bool:
        """Whether it is one utterance with its first part, which came before such a pause."""

    def rivals(self, text: str) -> tuple[str, ...]:
        """What else `text`, which is all or part of ours, may have been."""

    def dictated(self, text: str, first_parts: Sequence["Reader"] = ()) -> str:
        """All of it with no steering, if steering chose any of `text`, or else nothing."""
