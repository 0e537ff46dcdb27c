"""What a rule of play is given, besides the slots of its command."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from companion.dice import Dice
from companion.rules.last_action import LastAction
from companion.rules.library import LibraryContents
from companion.rules.outcome import Outcome
from companion.rules.rolling import RollContext
from companion.scene import Scene
from companion.tables import Tables

if TYPE_CHECKING:
    from companion.rules.game import Game


@dataclass(frozen=True)
class Context:
    game: "Game"
    scene: Scene
    rolling: RollContext
    contents: LibraryContents
    """What the GM has brought: tables, prep and creatures."""
    last_action: LastAction | None
    named: Sequence[str]
    """Whom this turn's commands have named, the latest last."""

    @property
    def dice(self) -> Dice:
        """The companion's own. Use `rolling` for a die that a player may throw."""
        return self.rolling.dice

    def after(self, outcome: Outcome) -> Self:
        return replace(self, scene=outcome.after(self.scene))

    @property
    def tables(self) -> Tables:
        return self.contents.tables
