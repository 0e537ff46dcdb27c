"""Random tables: what they are, and rolling on them."""

from companion.tables.drawing import Draw, Drawing
from companion.tables.table import Entry, Kind, Origin, Table, Tables, by_face

__all__ = ["Draw", "Drawing", "Entry", "Kind", "Origin", "Table", "Tables", "by_face"]
