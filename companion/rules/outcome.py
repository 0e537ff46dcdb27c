"""What a rule gives back: a reply and the facts behind it, or a question."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from companion.dice import Roll
from companion.language import Value
from companion.scene.events import Event

Signal: TypeAlias = Literal["soft", "warning", "alarm", "hush"]
"""For the speaker, besides the words: a tone to play, or to fall silent."""


@dataclass(frozen=True)
class Outcome:
    spoken: str
    events: Sequence[Event] = ()
    rolls: Sequence[Roll] = ()
    details: Sequence[str] = ()
    """Lines for the screen only: arithmetic, effects, pages."""
    undo_as: str | None = None
    """What `undo` calls this, aloud. None if there is nothing to take back."""
    total: int | None = None
    success: bool | None = None
    signal: Signal | None = None
    rewind: Literal["undo", "redo"] | None = None


class Question(Exception):
    """Asked where a guess could change a sheet. The answer fills `slot` for another run."""

    def __init__(self, text: str, slot: str, answers: Mapping[Value, Value]) -> None:
        super().__init__(text)
        self.slot = slot
        self.answers = answers
