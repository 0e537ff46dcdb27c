"""Tables that roll on one another in a ring."""

from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from companion.tables import cues
from companion.tables.table import Entry, Table, Tables


def loop_in(own: Iterable[Table]) -> tuple[list[str], str]:
    """The tables of one, and what to say of it. There are none if there is no loop."""
    tables = Tables({table.name: table for table in own})
    leads = {name: _leads(table, tables) for name, table in tables.items()}
    try:
        TopologicalSorter(leads).prepare()
    except CycleError as error:
        loop = list(reversed(error.args[1]))
        steps = (f"{a} rolls on {b} (row {leads[a][b].numbers})" for a, b in pairwise(loop))
        return loop, f"That makes a loop: {', and '.join(steps)}. Reword one of those rows."
    return [], ""


def _leads(table: Table, tables: Tables) -> dict[str, Entry]:
    """The tables that it rolls on, each with the first row that does so."""
    found: dict[str, Entry] = {}
    has_a_way_out = False
    for entry in table.rows:
        others = [other.name for _, other in cues.targets(entry, table, tables) if other]
        found = dict.fromkeys(others, entry) | found
        has_a_way_out |= table.name not in others
    if has_a_way_out:  # "Roll twice on this table" then ends, since it passes itself over.
        found.pop(table.name, None)
    return found
