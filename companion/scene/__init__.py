"""What every game shares: actors, turns and timers, and the events that change them."""

from companion.scene.names import Group
from companion.scene.state import (
    DEAD,
    GM,
    PLAYERS,
    TRANSCRIBING,
    Actor,
    Call,
    Draft,
    Item,
    Role,
    Scene,
    Timer,
    Turn,
    Unit,
)

__all__ = [
    "DEAD",
    "GM",
    "PLAYERS",
    "TRANSCRIBING",
    "Actor",
    "Call",
    "Draft",
    "Group",
    "Item",
    "Role",
    "Scene",
    "Timer",
    "Turn",
    "Unit",
]
