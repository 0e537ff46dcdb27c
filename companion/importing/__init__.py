"""Reading a GM's files: tables, prep, heroes and the rule books."""

from companion.importing.importer import Holding, Importer
from companion.importing.tables import Wishes

__all__ = ["Holding", "Importer", "Wishes"]
