"""Dice notation and rolling."""

from companion.dice.notation import Expression, Number, Pool, parse
from companion.dice.rolling import Dice, Roll

__all__ = ["Dice", "Expression", "Number", "Pool", "Roll", "parse"]
