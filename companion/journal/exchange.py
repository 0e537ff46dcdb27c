"""One phrase and its reply."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, TypeAlias

from companion.language import Command
from companion.rules import Signal
from companion.scene.events import Event, Rolled

Source: TypeAlias = Literal["typed", "voice", "clock"]
Status: TypeAlias = Literal["done", "asked", "refused", "ignored"]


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
    rewind: Literal["undo", "redo"] | None = None
    signal: Signal | None = None
    at: datetime = field(default_factory=lambda: datetime.now(UTC))

    def as_json(self) -> dict[str, Any]:
        """The form that `--json` prints."""
        rolls = (event for event in self.events if isinstance(event, Rolled))
        return {
            "heard": self.heard,
            "status": self.status,
            "command": self.command and {"name": self.command.name, "slots": self.command.slots},
            "spoken": self.spoken,
            "shown": self.shown,
            "faces": [face for roll in rolls for face in roll.faces],
            "total": self.total,
            "success": self.success,
        }
