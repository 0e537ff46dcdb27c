"""What the GM has brought: tables, prep, creatures and books. Every campaign shares it."""

from companion.prep.adventure import Adventure, Line, Section
from companion.storage.library.contents import ADVENTURE, Creature, LibraryContents
from companion.storage.library.store import Library

__all__ = ["ADVENTURE", "Adventure", "Creature", "Library", "LibraryContents", "Line", "Section"]
