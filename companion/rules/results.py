"""What a rule may give back besides an Outcome: another command, a question, or a side effect."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from companion.language import Command, Value
from companion.rules.outcome import Outcome

Rewind: TypeAlias = Literal["undo", "redo", "mend"]
"""How an exchange acts on an earlier one. A correction is stored as "mend"."""


@dataclass(frozen=True)
class Move:
    """To another campaign: the one named, or else the last that played the game."""

    game: str
    campaign: str | None = None


@dataclass(frozen=True)
class Write:
    """Work on files, or for the ears. It waits until the command is surely meant.

    Rules are also tried out, so they must not do it themselves.
    """

    run: Callable[[], object]


SideEffect: TypeAlias = Move | Write | Rewind


@dataclass(frozen=True)
class WithSideEffect:
    """An outcome that reaches beyond the scene. Unlike outcomes, these cannot be added up."""

    outcome: Outcome
    effect: SideEffect


@dataclass(frozen=True)
class Rerun:
    """The command that one such as "again" comes to."""

    command: Command
    mend: bool = False
    """It takes the place of the last command, on the same dice."""
    afresh: int | None = None
    """Which of its rolls is thrown again all the same."""
    if_unclaimed: str = ""
    """The refusal, should the newest of the command's adjustments turn out to change nothing."""


Result: TypeAlias = Outcome | WithSideEffect | Rerun


@dataclass(eq=False)
class Question(Exception):
    """Asked where a guess could change a sheet. The answer fills `slot` for another run."""

    text: str
    slot: str = ""
    answers: Mapping[Any, Value | None] = field(default_factory=dict)
    """An answer that comes to None drops the command."""
    details: Sequence[str] = ()
    secret: bool = False
    carried: Mapping[str, Value] = field(default_factory=dict)
    """Where the answer is a whole roll, the slots that this roll is to be given."""
    needs_wake_word: bool = False
    """For a spoken answer, since it would erase something or speak a secret."""

    def __str__(self) -> str:
        return self.text
