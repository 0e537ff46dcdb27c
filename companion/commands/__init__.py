"""The commands that work in every game."""

from companion.commands import (
    actors,
    conditions,
    countdowns,
    own_dice,
    rolls,
    secrets,
    tables,
    timers,
    turns,
)

_MODULES = rolls, own_dice, actors, conditions, turns, timers, countdowns, tables, secrets
SHARED = tuple(module.commands for module in _MODULES)
