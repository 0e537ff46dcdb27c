"""What the GM has brought: tables, prep, creatures and books. Every campaign shares it."""

from companion.storage.library.store import Library

__all__ = ["Library"]
