import random
import re
import shutil
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from sqlite_utils import Database

from companion.common.errors import Trouble
from companion.scene.events import Event, ItemsNamed, TurnSet
from companion.scene.knowledge import true_events
from companion.storage.journal import Exchange, Journal
from tests.conftest import ROOT, Table, sql
from tests.test_history import STAPLES


def kinds_of(base):
    return {leaf for kind in base.__subclasses__() for leaf in kinds_of(kind) or {kind}}


FACTS = kinds_of(Event)


def test_the_first_format_opens_whole(tmp_path):
    sql(tmp_path / "old.db", (ROOT / "tests/formats/journal-1.sql").read_text(encoding="utf-8"))
    table = Table(tmp_path / "old.db")
    stored = {type(event) for exchange in table.journal.after() for event in exchange.events}
    assert len(stored - {ItemsNamed}) == 17
    assert table.say("status").shown.splitlines() == [
        "Target 14. Krodar 6. Two foes.",
        "Krodar: 6 of 10 HP, armor 12, STR +3; stunned, 2 rounds; coin 5; Ring of Flame",
        "goblin 1: 10 of 10 HP, bonus +2",
        "Red: 10 of 10 HP, bonus +2",
        "Flood in 3.",
        "Break paused, 10 minutes.",
    ]
    assert table.say("redo").shown == "Back: Red takes 2."


def test_loot_from_the_first_format_can_be_equipped_and_handed_on(tmp_path):
    sql(tmp_path / "old.db", (ROOT / "tests/formats/journal-1.sql").read_text(encoding="utf-8"))
    table = Table(tmp_path / "old.db")
    assert "extra d6 of fire" in table.say("Krodar equips Ring of Flame").shown
    table.say("add hero Mira")
    table.say("give it to Mira")
    assert [[item.name for item in hero.items] for hero in table.scene.heroes] == [
        [],
        ["Ring of Flame"],
    ]


def test_the_second_format_opens_whole(tmp_path):
    sql(tmp_path / "old.db", (ROOT / "tests/formats/journal-2.sql").read_text(encoding="utf-8"))
    table = Table(tmp_path / "old.db")
    stored = {type(event).__name__ for each in table.journal.after() for event in each.events}
    assert stored >= {"CallsSet", "Drafted", "LabelSet", "SettingChosen"}
    assert table.say("status").shown.splitlines() == [
        "Target 10. Durn 10. Two foes.",
        "Durn: Dwarf Guardian, 10 of 10 HP, armor 11, CON +1, CHA +1; "
        "Shield Gloves (equipped); Ring of Flame (secret)",
        "skeleton 1: 5 of 10 HP (our estimate), bonus +2",
        "skeleton 2: 10 of 10 HP (our estimate), bonus +2",
        "cart: 20 of 20 HP, chunks 10 10, fast",
        "Ambush in 3.",
        "World in 8.",
    ]
    assert (
        table.say("Oracle, Durn rolled 3", "voice").spoken == "3 on the die. Skeleton 2 has 7 left."
    )
    assert table.say("add it as Vex").status == "done"


def test_the_third_format_opens_whole(tmp_path):
    sql(tmp_path / "old.db", (ROOT / "tests/formats/journal-3.sql").read_text(encoding="utf-8"))
    table = Table(tmp_path / "old.db")
    assert table.say("status").shown.splitlines()[:4] == [
        "DR 12. Day 1. 1 torment. Jinx 6, Gideon 5, Mara 0. Four foes.",
        "Jinx: 6 of 6 HP, AGI +2, PRE +1 (+0 now), STR -1 (+0 now), TOU +0 (+1 now), "
        "armor tier 1, weapon d6, 1 favor, 20 charges, 15 credits, load 1 of 8, 1 day unfed, "
        "addicted to StarDust; on StarDust, 2 hours; Blaster",
        "Gideon: 5 of 5 HP, AGI +0, PRE +2, STR -1, TOU +1, weapon d4, 3 favors, 4 NP, "
        "würm: Cruor (secret), Cold Sweats",
        "Mara: 0 of 11 HP, AGI -1, PRE +0, STR +3, TOU +2, armor tier 2, weapon d8, 1 favor, "
        "würm: Tergus, Step on a Crack; hemorrhaging, 2 hours",
    ]
    assert table.say("DR 10").spoken == "Success, Jinx, 11. Jinx has 1 favor."


def test_an_exchange_comes_back_as_it_was_written(table):
    exchange = table.say("Krodar and Reyna dex check or take d4")
    assert [*table.journal.after()][-1] == exchange


def test_talk_is_not_stored(table, tmp_path):
    assert table.say("my bank password is swordfish", "voice").status == "ignored"
    table.conversation.close()
    assert not any(b"swordfish" in file.read_bytes() for file in tmp_path.glob("campaign.db*"))


def test_two_processes_share_one_scene(table):
    other = Table(table.path)
    table.say("ogre takes 4")
    assert other.say("ogre takes 5").spoken == "Ogre takes 5, 21 left."
    assert table.say("undo").spoken == "Undone: ogre takes 5."


def test_a_countdown_cancelled_elsewhere_stays_cancelled(table):
    table.say("countdown 6 seconds")
    Table(table.path).say("cancel countdown")
    assert table.wait(10) == []
    assert table.scene.timers == ()


def test_a_failed_write_changes_nothing_but_an_alarm_still_rings(table):
    table.say("countdown 5 seconds")
    sql(
        table.path,
        "CREATE TRIGGER full BEFORE INSERT ON events BEGIN SELECT RAISE(ABORT, 'full'); END",
    )
    written = len([*table.journal.after()])
    with pytest.raises(Trouble, match=r"campaign\.db: full"):
        table.say("Krodar takes 4")
    assert (table.scene.heroes[0].hp, len([*table.journal.after()])) == (10, written)
    assert [due.spoken for due in table.wait(20)] == ["Time!"]


def test_rounds_from_an_earlier_evening_are_not_tonights(tmp_path):
    last_week = datetime.now(UTC) - timedelta(days=7)
    with closing(Journal(tmp_path / "c.db", "icrpg")) as journal, journal.transaction():
        journal.append(Exchange("typed", "", "done", events=(TurnSet(4, 0, (0,)),), at=last_week))
    table = Table(tmp_path / "c.db")
    assert table.say("what round is it").spoken == "Round 4; 0 tonight."
    table.say("next round")
    assert table.say("what round is it").spoken == "Round 5; 1 tonight."


@pytest.mark.parametrize("game", STAPLES)
def test_an_upgrade_works_out_what_was_undone_just_as_play_does(game, tmp_path):
    chance, table = random.Random(1), Table(tmp_path / "new.db", party=True, game=game)
    rewinds = ["undo", "redo", "make it hard", "DR 16", "make that 3"]
    for phrase in chance.choices(STAPLES[game] + rewinds * 4, k=300):
        table.say(phrase)
    dump = (ROOT / "tests/formats/journal-3.sql").read_text(encoding="utf-8")
    columns = "id, at, source, heard, status, command, slots, spoken, shown, total, success, "
    columns += "undo_as, rewind, signal, secret, unspoken, working"
    sql(
        tmp_path / "old.db",
        f"""{dump}; DELETE FROM events; DELETE FROM exchanges; UPDATE campaign SET game = '{game}';
        ATTACH '{table.path}' AS new; INSERT INTO exchanges SELECT {columns} FROM new.exchanges;
        INSERT INTO events SELECT exchange, position, type, data FROM new.events""",
    )
    played, upgraded = (list(each.journal.after()) for each in (table, Table(tmp_path / "old.db")))
    assert [(e.rewinds, e.fate) for e in upgraded] == [(e.rewinds, e.fate) for e in played]
    assert {each.fate for each in played} == {None, "undone", "corrected"}


def test_an_upgrade_finds_the_evenings_and_indexes_them(tmp_path):
    dump = (ROOT / "tests/formats/journal-1.sql").read_text(encoding="utf-8")
    sql(
        tmp_path / "old.db",
        f"{dump}; UPDATE exchanges SET at = '2020' || substr(at, 5) WHERE id < 3",
    )
    table = Table(tmp_path / "old.db")
    assert [len(table.evening(number).lines) > 2 for number in (1, 2)] == [False, True]
    assert "Ring of Flame" in table.say("search flame").shown


def test_reading_an_old_format_does_not_upgrade_it(tmp_path):
    sql(path := tmp_path / "old.db", (ROOT / "tests/formats/journal-2.sql").read_text("utf-8"))
    before = path.read_bytes()
    with closing(Journal(path, "icrpg", reading=True)) as journal:
        assert journal.sessions.latest().number == 1
    assert path.read_bytes() == before


def test_the_fourth_format_opens_whole(tmp_path):
    table = Table(Path(shutil.copy(ROOT / "tests/formats/journal-4.db", tmp_path)))
    assert table.journal.checkpoints.reach == 250
    assert table.say("status").spoken == "Target 12. Krodar 7, Reyna 4, Tobin 5. One foe."
    first, second = table.evening(1), table.evening(2)
    assert first.glance.summary == "29 rounds, 2 crits, 7 fumbles, 8 deaths."
    assert {line.fate for line in first.lines} == {None, "undone", "corrected"}
    assert [line.heard for line in second.lines if line.source == "talk"] == [
        "Who has the pretzels?",
        "We go in by the north door.",
    ]
    assert "Who has the pretzels?" in table.say("search pretzels").shown


def test_every_stored_fact_is_in_a_frozen_journal(tmp_path):
    stored = set()
    for frozen in ROOT.glob("tests/formats/journal-*"):
        path = tmp_path / f"{frozen.stem}.db"
        sql(path, frozen.read_text("utf-8")) if frozen.suffix == ".sql" else shutil.copy(
            frozen, path
        )
        events = [event for each in Table(path).journal.after() for event in each.events]
        stored |= {type(event) for event in (*events, *true_events(events))}
    assert stored == FACTS


def test_the_documented_queries_run(table):
    table.play("note the ferryman lies", (20,), "Krodar strength check", "ogre takes 4")
    page = (ROOT / "docs/journal.md").read_text(encoding="utf-8")
    queries = re.findall(r"```sql\n(.*?)```", page, re.DOTALL)
    assert queries
    assert all(map(table.journal.file.query, queries))
    db = Database(table.path)
    assert [row["heard"] for row in db["exchanges"].search("ferryman")] == [
        "note the ferryman lies"
    ]
    tables = [db[name] for name in db.table_names() if "_" not in name]
    assert [c.name for each in tables for c in each.columns if f"`{c.name}`" not in page] == []
    assert [kind for kind in FACTS if f"`{kind.__name__}`" not in page] == []
