"""What every game shares: actors, turns and timers, and the events that change them."""

from companion.scene.keys import (
    CLASS,
    HP,
    MAX_HP,
    TARGET,
    Figure,
    FigureFamily,
    Figures,
    Label,
    SceneValue,
    at_full,
)
from companion.scene.knowledge import fold
from companion.scene.names import Group
from companion.scene.state import (
    DEAD,
    GM,
    PLAYERS,
    Actor,
    Call,
    Draft,
    Item,
    Role,
    Scene,
    Switch,
    Timer,
    Turn,
    Unit,
)

__all__ = [
    "CLASS",
    "DEAD",
    "GM",
    "HP",
    "MAX_HP",
    "PLAYERS",
    "TARGET",
    "Actor",
    "Call",
    "Draft",
    "Figure",
    "FigureFamily",
    "Figures",
    "Group",
    "Item",
    "Label",
    "Role",
    "Scene",
    "SceneValue",
    "Switch",
    "Timer",
    "Turn",
    "Unit",
    "at_full",
    "fold",
]
