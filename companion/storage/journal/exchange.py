"""One phrase and its reply."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, Literal, TypeAlias, TypeVar

from companion.common.errors import Reason
from companion.common.wording import joined
from companion.language import Command
from companion.rules import Rewind, Signal
from companion.scene import Switch
from companion.scene.events import (
    CreatureKept,
    Defined,
    Event,
    Rolled,
    SettingChosen,
    Switched,
    WordingTaught,
)
from companion.scene.knowledge import known_events, true_events

Source: TypeAlias = Literal["typed", "voice", "clock"]
Status: TypeAlias = Literal["done", "asked", "refused", "ignored"]
Fate: TypeAlias = Literal["undone", "corrected"]

_Fact = TypeVar("_Fact", bound=Event)


@dataclass(frozen=True)
class Exchange:
    source: Source
    heard: str
    status: Status
    command: Command | None = None
    spoken: str = ""
    shown: str = ""
    events: tuple[Event, ...] = ()
    total: int | None = None
    success: bool | None = None
    undo_as: str | None = None
    rewind: Rewind | None = None
    signal: Signal | None = None
    secret: bool = False
    reason: Reason | None = None
    """Why it was refused."""
    reading: str = ""
    """What "read it out" would say."""
    secret_reading: bool = False
    working: str = ""
    """What "explain that" would say."""
    public: str = ""
    """What the players may hear. That is what is spoken, unless we are muted."""
    record: str = ""
    """What the players' version has for it."""
    rewinds: int | None = None
    """The exchange that this undoes, redoes or corrects."""
    at: datetime = field(default_factory=lambda: datetime.now(UTC))

    excerpt: str = ""
    """More for the screen, which is never stored."""
    suggestion: str = ""
    """The phrase that the words nearly were. It is never stored either."""

    # Known only once it is read back.
    id: int = field(default=0, compare=False)
    session: int = field(default=0, compare=False)
    fate: Fate | None = field(default=None, compare=False)

    @property
    def is_play(self) -> bool:
        """Not a question or a setting, which may be given on any day without starting a session."""
        return self.source != "clock" and self._did_something(true_events(self.events))

    @property
    def is_news(self) -> bool:
        """Whether the players' version tells of it."""
        return self.source == "clock" or self._did_something(known_events(self.events))

    def _did_something(self, events: Iterable[Event]) -> bool:
        settings = Switched | SettingChosen | CreatureKept | WordingTaught | Defined
        in_play = (
            not isinstance(event, settings) or event == Switched(Switch.TRANSCRIBING, True)
            for event in events
        )
        return bool(self.rewind) or self.total is not None or any(in_play)

    @property
    def stands(self) -> bool:
        """Its events hold: it was not undone or corrected, and is no undo or redo itself."""
        return not self.fate and self.rewind in (None, "mend")

    def facts(self, kind: type[_Fact]) -> list[_Fact]:
        return [event for event in true_events(self.events) if isinstance(event, kind)]

    def known_facts(self, kind: type[_Fact]) -> list[_Fact]:
        """As the players know them."""
        return [event for event in known_events(self.events) if isinstance(event, kind)]

    def as_json(self) -> dict[str, Any]:
        """The form that `--json` prints."""
        extras = {"reason": self.reason, "suggestion": self.suggestion}
        return {
            "heard": self.heard,
            "status": self.status,
            "command": self.command and {"name": self.command.name, "slots": self.command.meaning},
            "spoken": self.spoken,
            "shown": self.shown,
            "faces": [face for roll in self.facts(Rolled) for face in roll.faces],
            "total": self.total,
            "success": self.success,
        } | {name: value for name, value in extras.items() if value}


def together(exchanges: Sequence[Exchange]) -> Exchange:
    """The answer to a phrase that held several commands. The journal keeps each by itself."""
    if len(exchanges) == 1:
        return exchanges[0]
    commands = [each.command for each in exchanges if each.command]
    listing = tuple((each.name, tuple(each.meaning.items())) for each in commands)
    rolled = next((each for each in reversed(exchanges) if each.total is not None), exchanges[-1])
    return replace(
        exchanges[0],
        status=next((each.status for each in exchanges if each.status != "done"), "done"),
        command=Command("several", {"commands": listing})
        if len(commands) > 1
        else next(iter(commands), None),
        reason=next((each.reason for each in exchanges if each.reason), None),
        spoken=joined(*(each.spoken for each in exchanges)),
        shown="\n".join(each.shown for each in exchanges),
        events=tuple(event for each in exchanges for event in each.events),
        total=rolled.total,
        success=rolled.success,
        signal=next((each.signal for each in exchanges if each.signal), None),
    )
