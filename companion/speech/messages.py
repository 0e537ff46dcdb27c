"""What the ears and the speaker tell the rest. Times are on the monotonic clock."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from companion.speech.audio import Samples

Activity: TypeAlias = Literal["loading", "listening", "working", "lost", "off"]
"""What is lost may come back by itself. What is off needs the GM."""
Part: TypeAlias = Literal["microphone", "ears", "speaker", "voice", "chosen voice", "transcriber"]


@dataclass(frozen=True)
class Heard:
    text: str
    at: float
    rivals: tuple[str, ...] = ()
    """Other phrases that it may as well have been."""


@dataclass(frozen=True)
class TalkWanted:
    """Whether the ears are to pass on every stretch of speech."""

    on: bool


@dataclass(frozen=True, eq=False)
class Stretch:
    samples: Samples
    start: float
    end: float


@dataclass(frozen=True)
class Said:
    """A stretch of speech, written down."""

    text: str
    start: float
    end: float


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
    notice: str
    part: Part | None = None
    """What is at fault, if it may be mended while we run."""


@dataclass(frozen=True)
class Mended:
    """It works. That is news only after a fault."""

    part: Part

    @property
    def notice(self) -> str:
        return "Listening again." if self.part == "ears" else f"The {self.part} works again."


@dataclass(frozen=True, eq=False)
class VoiceStarted:
    at: float
    samples: Samples


@dataclass(frozen=True)
class VoiceEnded:
    at: float
    reply: bool
    """False for a countdown's announcement, which invites no follow-up."""


FromEars: TypeAlias = Heard | Stretch | Interrupted | Microphone | Fault | Mended
FromClerk: TypeAlias = Said | Fault | Mended
FromSpeaker: TypeAlias = VoiceStarted | VoiceEnded | Fault | Mended


@dataclass(frozen=True, eq=False)
class Sound:
    text: str
    tone: str | None
    urgent: bool = False


@dataclass(frozen=True)
class Cut:
    """Stop the sound in hand."""


@dataclass(frozen=True)
class Playing:
    seconds: float | None
    """How long the device should take. None once it has finished."""


@dataclass(frozen=True)
class Played:
    """Ready for the next sound."""
