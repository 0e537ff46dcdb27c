import pytest

from companion.dice import Dice, parse
from companion.games import DEFAULT
from companion.tables import Drawing

TABLES = DEFAULT.tables


def test_there_are_six_loot_tables_on_the_books_pages():
    pages = {
        table.name: sorted({entry.page for entry in table.entries.values()})
        for table in TABLES.values()
        if table.kind == "loot" and table.die == "d100"
    }
    names = ["ancient", "shabby", "cursed", "sci fi", "epic", "bizarre"]
    assert pages == {name: [198 + 2 * n, 199 + 2 * n] for n, name in enumerate(names)}


@pytest.mark.parametrize("table", TABLES.values(), ids=list(TABLES))
def test_every_face_has_an_entry_that_can_be_drawn(table):
    assert list(table.entries) == list(parse(table.die).faces)
    for face in table.entries:
        drawing = Drawing(TABLES, Dice(seed=face), "Alfheim")
        drawing.look_up(table.name, face)
        assert not drawing.draws[-1].passed_over
        assert all("{" not in draw.text for draw in drawing.draws)
        assert drawing.draws[0].text or table.kind != "loot"
        assert set(table.entries[face].draws) <= set(TABLES)
