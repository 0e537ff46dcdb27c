"""Random tables: reading them, and rolling on them."""

from companion.tables.drawing import Draw, Drawing
from companion.tables.table import Entry, Table, Tables

__all__ = ["Draw", "Drawing", "Entry", "Table", "Tables"]
