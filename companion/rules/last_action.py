"""The last command that rolled or changed something, as a correction needs it."""

from dataclasses import dataclass

from companion.dice import ThrownDie
from companion.language import Command
from companion.scene import Scene
from companion.scene.events import Event, Rolled


@dataclass(frozen=True)
class LastAction:
    exchange: int
    command: Command | None
    success: bool | None
    undoable: bool
    before: Scene
    events: tuple[Event, ...]
    """Those of every run, corrected ones included."""
    rolls: tuple[Rolled, ...]
    """Those of the last run."""
    dice: tuple[ThrownDie, ...]
    """The dice of those rolls, and then any that a correction left unused."""

    def dice_without(self, roll: int | None) -> list[ThrownDie]:
        """The dice, with no face on those of one roll, so that they are thrown again."""
        origins = [index for index, each in enumerate(self.rolls) for _ in each.sides]
        picked = {place for place, origin in enumerate(origins) if origin == roll}
        return [die._replace(face=None) if n in picked else die for n, die in enumerate(self.dice)]
