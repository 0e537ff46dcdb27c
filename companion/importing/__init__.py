"""Reading a GM's files: tables, prep, heroes and the rule books."""

from companion.importing.importer import FileKind, Importer
from companion.importing.placing import Wishes

__all__ = ["FileKind", "Importer", "Wishes"]
