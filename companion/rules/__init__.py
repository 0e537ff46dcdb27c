"""What a rule, a reply and a game are made of."""

from companion.rules.context import Context
from companion.rules.effect_rules import Attempted, EffectRules, Hit
from companion.rules.game import CommandHooks, Game, GrammarHook
from companion.rules.glossary import Article
from companion.rules.last_action import LastAction
from companion.rules.library import Creature, LibraryContents
from companion.rules.outcome import Outcome, Signal
from companion.rules.registry import Commands, Rule, Slots
from companion.rules.reply import ON_SCREEN, Reply, pointer, record, say, setup, unspoken
from companion.rules.results import Move, Question, Rerun, Result, Rewind, WithSideEffect, Write
from companion.rules.rolling import Awaited, RollAdjustment, RollContext, Throw
from companion.rules.sheet import Bestiary, HitPointRules, Presentation, SheetLayout

__all__ = [
    "ON_SCREEN",
    "Article",
    "Attempted",
    "Awaited",
    "Bestiary",
    "CommandHooks",
    "Commands",
    "Context",
    "Creature",
    "EffectRules",
    "Game",
    "GrammarHook",
    "Hit",
    "HitPointRules",
    "LastAction",
    "LibraryContents",
    "Move",
    "Outcome",
    "Presentation",
    "Question",
    "Reply",
    "Rerun",
    "Result",
    "Rewind",
    "RollAdjustment",
    "RollContext",
    "Rule",
    "SheetLayout",
    "Signal",
    "Slots",
    "Throw",
    "WithSideEffect",
    "Write",
    "pointer",
    "record",
    "say",
    "setup",
    "unspoken",
]
