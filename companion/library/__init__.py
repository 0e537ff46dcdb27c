"""What the GM has brought: tables, prep, creatures and books. Every campaign shares it."""

from companion.library.holdings import ADVENTURE, Creature, Holdings
from companion.library.prep import Adventure, Line, Section
from companion.library.store import Library

__all__ = ["ADVENTURE", "Adventure", "Creature", "Holdings", "Library", "Line", "Section"]
