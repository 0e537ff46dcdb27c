"""The typed keys under which the rules keep their figures. Each is declared once, as a constant.

A key is a string underneath, which is how a campaign's file holds it, so none may ever change.
The type checker accepts no bare string in its place.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, Self, TypeAlias, TypeVar

_Value = TypeVar("_Value", int, str)


class Figure(str):
    """A number on a sheet."""

    spoken: str
    default: int

    def __new__(cls, key: str, spoken: str = "", default: int = 0) -> Self:
        figure = super().__new__(cls, key)
        figure.spoken, figure.default = spoken or key, default
        return figure


class Label(str):
    """Words on a sheet, such as a class."""


class SceneValue(str, Generic[_Value]):
    """Something that a game keeps about the room or the campaign, such as the day."""

    default: _Value

    def __new__(cls, key: str, default: _Value) -> Self:
        value = super().__new__(cls, key)
        value.default = default
        return value

    def __reduce__(self) -> tuple[type[Self], tuple[str, _Value]]:
        """For `copy`, which would otherwise make one with no default."""
        return type(self), (str(self), self.default)


Figures: TypeAlias = Mapping[Figure, int]


@dataclass(frozen=True)
class FigureFamily:
    """Like figures, one for each of several subjects: the hit points of each chunk of a vehicle."""

    prefix: str = ""
    suffix: str = ""

    def __getitem__(self, subject: int | str) -> Figure:
        return Figure(f"{self.prefix}{subject}{self.suffix}")

    def __contains__(self, figure: Figure) -> bool:
        return figure.startswith(self.prefix) and figure.endswith(self.suffix)

    def among(self, figures: Figures) -> dict[str, int]:
        """Each subject that has a figure of this family, with that figure."""
        return {
            figure.removeprefix(self.prefix).removesuffix(self.suffix): value
            for figure, value in figures.items()
            if figure in self
        }


HP = Figure("hp", "hit points")
MAX_HP = Figure("max_hp", "maximum hit points")
TEMPORARY_HP = Figure("temporary", "temporary hit points")
HOURS_OF = FigureFamily(suffix=" hours")
"""How long each condition has left, of those that last for hours."""
USED = FigureFamily("used ")
"""How many uses are gone, of each thing that is no item or whose uses come back."""
CLASS = Label("class")
TARGET = SceneValue("target", 10)
"""The number that a d20 must reach when no other is named."""


def at_full(hit_points: int) -> dict[Figure, int]:
    return {HP: hit_points, MAX_HP: hit_points}
