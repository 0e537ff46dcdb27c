"""What a phrase means."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

Value: TypeAlias = int | str | tuple["Value", ...]


@dataclass(frozen=True)
class Command:
    """Two wordings of one command are equal."""

    name: str
    slots: Mapping[str, Value] = field(default_factory=dict)


@dataclass(frozen=True)
class Reading:
    """One way to understand a phrase."""

    command: Command | None
    """None if only the wake word was understood."""
    woken: bool = False
    terse: bool = False
