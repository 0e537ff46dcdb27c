"""What a Favor or a helmet can do to a roll that has been made. A waiting roll stores these."""

from enum import StrEnum


class Use(StrEnum):
    REROLL = "reroll"
    MAXIMUM = "maximum"
    REDUCE = "reduce"
    CANCEL = "cancel"
    LOWER = "lower"
    HELMET = "helmet"


def reduce_by(face: int) -> str:
    """The use of a Favor whose d6 the player threw themselves."""
    return f"{Use.REDUCE} {face}"
