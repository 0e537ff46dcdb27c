"""What a command and a game are made of."""

from companion.rules.deed import Deed
from companion.rules.game import Article, Bestiary, Game, Look, Vitals
from companion.rules.hands import Awaited, Boon, Hands, Throw
from companion.rules.outcome import Move, Outcome, Question, Rerun, Rewind, Signal
from companion.rules.registry import Commands, Rule, Slots

__all__ = [
    "Article",
    "Awaited",
    "Bestiary",
    "Boon",
    "Commands",
    "Deed",
    "Game",
    "Hands",
    "Look",
    "Move",
    "Outcome",
    "Question",
    "Rerun",
    "Rewind",
    "Rule",
    "Signal",
    "Slots",
    "Throw",
    "Vitals",
]
