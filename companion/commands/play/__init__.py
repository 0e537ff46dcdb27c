"""The commands that work in every game."""

from companion.commands.play import (
    actors,
    conditions,
    countdowns,
    creatures,
    health,
    own_dice,
    rolls,
    secrets,
    tables,
    target,
    timers,
    turns,
)

_MODULES = (
    rolls,
    target,
    own_dice,
    health,
    actors,
    conditions,
    turns,
    timers,
    countdowns,
    tables,
    creatures,
    secrets,
)
SHARED = tuple(module.commands for module in _MODULES)
