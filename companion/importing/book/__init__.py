"""The GM's own copy of a rule book. It is kept in their library, and goes nowhere else."""

from companion.importing.book.intake import game_of, take

__all__ = ["game_of", "take"]
