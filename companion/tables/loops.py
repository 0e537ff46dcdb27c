"""Which tables roll on which, and whether any do so in a ring."""

from collections.abc import Collection, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from companion.tables import cues
from companion.tables.table import Entry, Table, Tables


class Loop(NamedTuple):
    names: list[str]
    cause: str
    """What to say of it."""


def loop_in(own: Iterable[Table]) -> Loop | None:
    return next(loops_in(own), None)


def loops_in(own: Iterable[Table]) -> Iterator[Loop]:
    """Yields loops until none is left that has no table in common with those."""
    leads = _all_leads(own)
    while True:
        try:
            TopologicalSorter(leads).prepare()
        except CycleError as error:
            names = list(reversed(error.args[1]))
        else:
            return
        steps = (f"{a} rolls on {b} (row {leads[a][b].numbers})" for a, b in pairwise(names))
        yield Loop(names, f"That makes a loop: {', and '.join(steps)}. Reword one of those rows.")
        leads = {name: others for name, others in leads.items() if name not in names}


def rolling_on(names: Collection[str], own: Iterable[Table]) -> list[str]:
    """The other tables that roll on any of these."""
    leads = _all_leads(own).items()
    return [name for name, others in leads if name not in names and others.keys() & names]


def _all_leads(own: Iterable[Table]) -> dict[str, dict[str, Entry]]:
    tables = Tables({table.name: table for table in own})
    return {name: _leads(table, tables) for name, table in tables.items()}


def _leads(table: Table, tables: Tables) -> dict[str, Entry]:
    """The tables that it rolls on, each with the first row that does so."""
    found: dict[str, Entry] = {}
    has_a_way_out = False
    for entry in table.rows:
        others = [other.name for _, other in cues.targets(entry, table, tables) if other]
        for other in others:
            found.setdefault(other, entry)
        has_a_way_out |= table.name not in others
    if has_a_way_out:  # "Roll twice on this table" then ends, since it passes itself over.
        found.pop(table.name, None)
    return found
