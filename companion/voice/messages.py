"""What the ears and the speaker tell the rest. Times are on the monotonic clock."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from companion.voice.audio import Samples

Activity: TypeAlias = Literal["loading", "listening", "working", "off"]


@dataclass(frozen=True)
class Heard:
    text: str
    at: float


@dataclass(frozen=True)
class Interrupted:
    """Someone said "stop" over the companion's voice."""


@dataclass(frozen=True)
class Microphone:
    activity: Activity
    level: float = 0
    """From 0, silent, to 1, as loud as it goes."""


@dataclass(frozen=True)
class Fault:
    advice: str


@dataclass(frozen=True, eq=False)
class VoiceStarted:
    at: float
    samples: Samples


@dataclass(frozen=True)
class VoiceEnded:
    at: float
    reply: bool
    """False for a countdown's announcement, which invites no follow-up."""
