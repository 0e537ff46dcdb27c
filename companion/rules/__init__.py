"""What a command and a game are made of."""

from companion.rules.game import Article, Bestiary, Game, HitPointRules, Presentation
from companion.rules.last_action import LastAction
from companion.rules.outcome import Move, Outcome, Question, Rerun, Rewind, Signal
from companion.rules.registry import Commands, Rule, Slots
from companion.rules.rolling import Awaited, RollAdjustment, RollContext, Throw

__all__ = [
    "Article",
    "Awaited",
    "Bestiary",
    "Commands",
    "Game",
    "HitPointRules",
    "LastAction",
    "Move",
    "Outcome",
    "Presentation",
    "Question",
    "Rerun",
    "Rewind",
    "RollAdjustment",
    "RollContext",
    "Rule",
    "Signal",
    "Slots",
    "Throw",
]
