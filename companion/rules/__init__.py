"""What a command and a game are made of."""

from companion.rules.game import Article, Game
from companion.rules.hands import Awaited, Hands, Throw
from companion.rules.outcome import Outcome, Question, Rerun, Rewind, Signal
from companion.rules.registry import Commands, Rule, Slots

__all__ = [
    "Article",
    "Awaited",
    "Commands",
    "Game",
    "Hands",
    "Outcome",
    "Question",
    "Rerun",
    "Rewind",
    "Rule",
    "Signal",
    "Slots",
    "Throw",
]
