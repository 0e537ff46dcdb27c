"""Reading a GM's files: tables, prep, house rules, heroes and the rule books."""

from companion.importing.importer import FileKind, Importer
from companion.importing.placing import Wishes

__all__ = ["FileKind", "Importer", "Wishes"]
