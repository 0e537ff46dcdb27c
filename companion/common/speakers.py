"""Who said something, as far as is known."""

from dataclasses import dataclass, field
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
    number: int | None = None
    """Tells apart, for one evening, the players whose voices were never learned."""
    is_certain: bool = field(default=True, compare=False)
    """False of a player who may yet be the GM, with a cold or in a goblin's voice."""

    @property
    def is_surely_a_player(self) -> bool:
        return self.voice is Voice.PLAYER and self.is_certain

    @property
    def name(self) -> str:
        """What they are called on screen. An unknown speaker has no name."""
        if self.voice is not Voice.PLAYER:
            return "GM" if self.voice is Voice.GM else ""
        if self.hero:
            return self.hero
        return f"Player {self.number}" if self.number else "Player"


THE_GM = Speaker(Voice.GM)
A_PLAYER = Speaker(Voice.PLAYER)
SOMEONE = Speaker(Voice.UNKNOWN)
