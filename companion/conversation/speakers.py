"""Who said something, as far as is known."""

from dataclasses import dataclass
from enum import Enum, auto


class Voice(Enum):
    GM = auto()
    PLAYER = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class Speaker:
    voice: Voice
    hero: str | None = None
    """Whom they play, if that is known."""


THE_GM = Speaker(Voice.GM)
SOMEONE = Speaker(Voice.UNKNOWN)
