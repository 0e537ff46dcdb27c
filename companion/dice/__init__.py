"""Dice notation, rolling and odds."""

from companion.dice.notation import Expression, Number, Pool, parse
from companion.dice.rolling import Dice, KeptDice, Lying, Roll

__all__ = ["Dice", "Expression", "KeptDice", "Lying", "Number", "Pool", "Roll", "parse"]
