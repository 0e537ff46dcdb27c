"""What a command and a game are made of."""

from companion.rules.game import Game
from companion.rules.outcome import Outcome, Question, Signal
from companion.rules.registry import Commands, Rule

__all__ = ["Commands", "Game", "Outcome", "Question", "Rule", "Signal"]
