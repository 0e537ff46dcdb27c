"""Dice notation, rolling and odds."""

from companion.dice.notation import Expression, Number, Pool, parse
from companion.dice.rolling import Dice, KeptDice, Roll, ThrownDie

__all__ = ["Dice", "Expression", "KeptDice", "Number", "Pool", "Roll", "ThrownDie", "parse"]
