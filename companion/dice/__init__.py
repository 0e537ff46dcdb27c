"""Dice notation, rolling and odds."""

from companion.dice.notation import Expression, Number, Operation, Pool, parse
from companion.dice.rolling import Dice, KeptDice, Roll, ThrownDie

__all__ = [
    "Dice",
    "Expression",
    "KeptDice",
    "Number",
    "Operation",
    "Pool",
    "Roll",
    "ThrownDie",
    "parse",
]
