"""Which rows of each table have been drawn, for a roll without repeats."""

from collections import defaultdict
from collections.abc import Callable, Collection

from companion.tables.table import Table


class DrawHistory:
    """It lasts for one command. A row is known by its first number."""

    def __init__(self, drawn_before: Callable[[Table], Collection[int]]) -> None:
        self._drawn_before = drawn_before
        self._just_drawn = defaultdict[str, set[int]](set)
        self.drawn: dict[str, set[int]] = {}
        """By name, for each table that this command has drawn from."""
        self.without_repeats: set[str] = set()
        self.started_again: set[str] = set()

    def add(self, table: Table, row: int) -> None:
        self._of(table).add(row)
        self._just_drawn[table.name].add(row)

    def unused(self, table: Table, rows: set[int]) -> set[int]:
        """Returns those of the rows that have not been drawn. If all have, they are put back."""
        self.without_repeats.add(table.name)
        drawn, just_drawn = self._of(table), self._just_drawn[table.name]
        if rows <= drawn:
            self.started_again.add(table.name)
            if rows <= just_drawn:
                just_drawn.clear()
            drawn -= rows - just_drawn
        return rows - drawn

    def _of(self, table: Table) -> set[int]:
        if table.name not in self.drawn:
            self.drawn[table.name] = set(self._drawn_before(table))
        return self.drawn[table.name]
