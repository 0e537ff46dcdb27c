"""What a rule gives back: a reply and the facts behind it, another command, or a question."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from companion.common.wording import aside, joined
from companion.dice import Roll
from companion.language import Command, Value
from companion.scene import Call, Scene
from companion.scene.events import Event, fold

Signal: TypeAlias = Literal["soft", "secret", "warning", "alarm", "hush"]
"""For the speaker, besides the words: a tone to play, or to fall silent."""
Rewind: TypeAlias = Literal["undo", "redo", "mend"]


@dataclass(frozen=True)
class Move:
    """To another campaign: the one named, or else the last that played the game."""

    game: str
    campaign: str | None = None


@dataclass(frozen=True)
class Outcome:
    spoken: str = ""
    events: Sequence[Event] = ()
    rolls: Sequence[Roll] = ()
    details: Sequence[str] = ()
    """Lines for the screen only: arithmetic, effects, pages."""
    undo_as: str | None = None
    """What `undo` calls this, aloud. None if there is nothing to take back."""
    total: int | None = None
    success: bool | None = None
    signal: Signal | None = None
    rewind: Rewind | None = None
    secret: bool = False
    """The words go to the screen, and only a tone to the speaker."""
    unspoken: str = ""
    """What "read it out" would say."""
    working: str = ""
    """What "explain that" would say."""
    calls: Sequence[Call] = ()
    then: Sequence[Command] = ()
    """What this sets off, in the same reply and the same undo."""
    moves_to: Move | None = None
    errand: Callable[[], object] | None = None
    """Work on files. It waits until the command is surely meant, as rules are also tried out."""
    glimpse: Sequence[str] = ()
    """Lines for the screen that are never stored, since they may quote talk that is erased."""

    def __add__(self, more: "Outcome") -> "Outcome":
        """One after the other. Where only one can have its way, it is the first."""
        return replace(
            self,
            spoken=joined(self.spoken, more.spoken),
            events=(*self.events, *more.events),
            rolls=(*self.rolls, *more.rolls),
            details=(*self.details, *more.details),
            undo_as=self.undo_as or more.undo_as,
            unspoken=joined(self.unspoken, more.unspoken),
            working=joined(self.working, more.working),
            calls=(*self.calls, *more.calls),
            then=(*self.then, *more.then),
        )

    def saying(self, spoken: str) -> "Outcome":
        return replace(self, spoken=spoken)

    def unsaid(self, hidden: bool = True) -> "Outcome":
        """The same, with its words kept to the screen."""
        return replace(
            self,
            spoken=aside(self.spoken, hidden),
            events=[event.hushed() if hidden else event for event in self.events],
            working=aside(self.working or "Hidden." * hidden, hidden),
            undo_as=self.undo_as and ("a secret" if hidden else self.undo_as),
        )

    def after(self, scene: Scene) -> Scene:
        return fold(scene, self.events)


@dataclass(frozen=True)
class Rerun:
    """The command that one such as "again" comes to."""

    command: Command
    mend: bool = False
    """It takes the place of the last command, on the same dice."""
    afresh: int | None = None
    """Which of its rolls is thrown again all the same."""
    if_unclaimed: str = ""
    """The refusal, should the newest of the command's boons turn out to change nothing."""


@dataclass(eq=False)
class Question(Exception):
    """Asked where a guess could change a sheet. The answer fills `slot` for another run."""

    text: str
    slot: str = ""
    answers: Mapping[Value, Value] = field(default_factory=dict)
    """An answer that comes to "" drops the command."""
    details: Sequence[str] = ()
    secret: bool = False
    carried: Mapping[str, Value] = field(default_factory=dict)
    """Where the answer is a whole roll, the slots that this roll is to be given."""
    grave: bool = False
    """There is no undoing it, so a spoken answer needs the wake word."""
