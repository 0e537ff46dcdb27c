"""The table's screen. It draws frozen views and posts keys; the runtime does the rest."""

from companion.tui.app import TableApp, open_table

__all__ = ["TableApp", "open_table"]
