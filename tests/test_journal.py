import json
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from companion.errors import Trouble
from companion.journal import Exchange, Journal
from companion.scene.events import Event, TurnSet
from tests.conftest import COMPANION, ROOT, Table, companion


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def test_the_first_format_opens_whole(tmp_path):
    sql(tmp_path / "old.db", (ROOT / "tests/formats/journal-1.sql").read_text(encoding="utf-8"))
    table = Table(tmp_path / "old.db")
    stored = {type(event) for exchange in table.journal.after() for event in exchange.events}
    assert len(stored) == 17
    assert stored <= set(Event.__subclasses__())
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
        "addicted to StarDust; on StarDust; Blaster",
        "Gideon: 5 of 5 HP, AGI +0, PRE +2, STR -1, TOU +1, weapon d4, 3 favors, 4 NP, "
        "würm: Cruor (secret), Cold Sweats",
        "Mara: 0 of 11 HP, AGI -1, PRE +0, STR +3, TOU +2, armor tier 2, weapon d8, 1 favor, "
        "würm: Tergus, Step on a Crack; hemorrhaging",
    ]
    assert table.say("DR 10").spoken == "Success, Jinx, 11. Jinx has 1 favor."


def test_an_exchange_comes_back_as_it_was_written(table):
    exchange = table.say("Krodar and Reyna dex check or take d4")
    assert [*table.journal.after()][-1] == exchange


def test_talk_is_not_stored(table, tmp_path):
    assert table.say("my bank password is swordfish", "voice").status == "ignored"
    table.conversation.close()
    assert not any(b"swordfish" in file.read_bytes() for file in tmp_path.glob("campaign.db*"))


def test_a_reply_that_was_given_survives_a_kill():
    with subprocess.Popen(
        [*COMPANION, "say"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        print("target 17", file=process.stdin, flush=True)
        assert process.stdout.readline() == "Target 17.\n"
        process.kill()
    assert json.loads(companion("state", "--json").stdout)["target"] == 17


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


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('journal', 'x')", "newer"),
        ("UPDATE events SET type = 'Unheard'", "damaged"),
        ("DELETE FROM events WHERE type = 'ActorAdded'", "damaged"),
        ("DROP TABLE _sqlite_migrations", "not a campaign"),
    ],
)
def test_a_file_that_we_cannot_read_whole_is_refused_untouched(table, damage, reason):
    table.say("Krodar takes 1")
    table.conversation.close()
    sql(table.path, damage)
    before = table.path.read_bytes()
    with pytest.raises(Trouble, match=rf"campaign\.db .*{reason}"):
        Table(table.path)
    assert table.path.read_bytes() == before


def test_rounds_from_an_earlier_evening_are_not_tonights(tmp_path):
    last_week = datetime.now(UTC) - timedelta(days=7)
    with closing(Journal(tmp_path / "c.db", "icrpg")) as journal, journal.transaction():
        journal.append(Exchange("typed", "", "done", events=(TurnSet(4, 0, (0,)),), at=last_week))
    table = Table(tmp_path / "c.db")
    assert table.say("what round is it").spoken == "Round 4; 0 tonight."
    table.say("next round")
    assert table.say("what round is it").spoken == "Round 5; 1 tonight."
