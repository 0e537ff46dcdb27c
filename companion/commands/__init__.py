"""The commands that work in every game."""

from companion.commands import actors, conditions, countdowns, rolls, tables, timers, turns

SHARED = tuple(
    module.commands for module in (rolls, actors, conditions, turns, timers, countdowns, tables)
)
