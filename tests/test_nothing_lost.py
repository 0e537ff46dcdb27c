"""Crashes, full disks, damaged files and backups."""

import json
import multiprocessing
import os
import random
import shutil
import signal
import sys
import threading
import time
from contextlib import closing
from itertools import count

import pytest

from companion.app.campaigns import open_conversation, open_journal
from companion.cli import main
from companion.common.errors import Trouble
from companion.dice import Dice
from companion.scene.events import ConditionSet
from tests.conftest import PARTY, ROOT, Table, companion, say, sql

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, limits and permissions")


def stun(rounds):
    """One exchange with three facts, all marked with its number."""
    return f"all goblins are stunned for {rounds} rounds"


def stunnings(journal):
    found = [each for each in journal.after() if each.heard.startswith("all goblins")]
    for exchange in found:
        rounds = [fact.rounds for fact in exchange.facts(ConditionSet)]
        assert [stun(each) for each in rounds] == [exchange.heard] * 3
    return [exchange.heard for exchange in found]


def say_into(printed, phrases):
    sys.stdout = printed.open("w", encoding="utf-8")
    main(["say", "--json", *phrases])


def kill_a_hundred(folder):
    """Each is forked from a process that has read the grammar, or this would take minutes."""
    with closing(open_conversation(None, Dice())) as table:
        for phrase in PARTY:
            table.hear(phrase)
    chance, fork = random.Random(1), multiprocessing.get_context("fork")
    for run in range(100):
        printed, phrases = folder / f"{run:02}.jsonl", [stun(1000 * run + n) for n in range(1, 999)]
        printed.touch()
        child = fork.Process(target=say_into, args=[printed, phrases])
        child.start()
        while (
            run % 5 and child.is_alive() and not printed.stat().st_size
        ):  # The rest, as they open.
            time.sleep(0.002)
        time.sleep(chance.uniform(0, 0.06))
        child.kill()
        child.join()
        assert child.exitcode == -signal.SIGKILL


@posix
def test_a_hundred_kills_lose_no_answered_exchange_and_tear_none(tmp_path):
    killer = multiprocessing.get_context("spawn").Process(target=kill_a_hundred, args=[tmp_path])
    killer.start()
    killer.join()
    assert killer.exitcode == 0

    lines = [line for file in sorted(tmp_path.glob("*.jsonl")) for line in file.open()]
    answered = [json.loads(line)["heard"] for line in lines if line.endswith("\n")]
    with closing(open_journal(None, reading=False)) as journal:
        kept = stunnings(journal)
        journal.file.query(
            "INSERT INTO exchanges_fts (exchanges_fts, rank) VALUES ('integrity-check', 1)"
        )
    assert len(answered) >= 80
    assert [phrase for phrase in kept if phrase in set(answered)] == answered
    assert len(kept) <= len(answered) + 100


def test_a_full_disk_applies_nothing_and_play_goes_on_once_there_is_room(table):
    file = table.journal.file
    file.query(f"PRAGMA max_page_count = {file.value('PRAGMA page_count')}")
    with pytest.raises(Trouble, match=r"campaign\.db: the disk is full.*was not carried out"):
        [table.say(stun(rounds)) for rounds in count(1)]
    rounds = len(stunnings(table.journal))
    assert {each.conditions.get("stunned", 0) for each in table.scene.actors} == {0, rounds}

    file.query("PRAGMA max_page_count = 100000")
    assert table.say("ogre takes 4").spoken == "Ogre takes 4, 26 left."
    live = table.scene
    table.restart()
    assert table.scene == live


@pytest.mark.skipif(not shutil.which("prlimit"), reason="needs util-linux")
def test_a_file_that_cannot_grow_stops_a_script_at_a_whole_command():
    companion("say", *PARTY)
    done = companion("say", *map(stun, range(1, 99)), under=["prlimit", "--fsize=200000"])
    assert (done.returncode, "the disk is full" in done.stderr) == (1, True)
    with closing(open_journal(None, reading=True)) as journal:
        assert 0 < len(stunnings(journal)) == len(done.stdout.splitlines()) < 98


@posix
@pytest.mark.parametrize("what", ["campaigns", "campaigns/icrpg.db"])
def test_what_is_read_only_is_named_and_left_alone(home, what):
    companion("say", "target 14")
    before = (home / "campaigns/icrpg.db").read_bytes()
    (home / what).chmod(0o555)
    # Root heeds permissions only once it gives this up.
    humbly = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    done = companion("say", "target 15", under=humbly)
    assert (done.returncode, done.stdout) == (1, "")
    assert ("icrpg.db" in done.stderr, "read-only" in done.stderr) == (True, True)
    assert (home / "campaigns/icrpg.db").read_bytes() == before


def cut_short(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def scribble_on_the_talk(path):
    """Opening would never read that page."""
    with closing(Table(path).journal) as journal:
        page = journal.file.value("SELECT rootpage FROM sqlite_master WHERE name = 'talk'")
        size = journal.file.value("PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def an_old_one_with_strange_facts(path):
    path.unlink()
    dump = (ROOT / "tests/formats/journal-2.sql").read_text(encoding="utf-8")
    sql(path, f"{dump}; UPDATE events SET type = 'Unheard'")


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('journal', 'x')", "newer"),
        ("UPDATE campaign SET game = 'chess'", "newer"),
        ("UPDATE events SET type = 'Unheard'", "damaged"),
        ("DELETE FROM events WHERE type = 'ActorAdded'", "damaged"),
        ("DROP TABLE _sqlite_migrations", "not a campaign"),
        (cut_short, "damaged"),
        (scribble_on_the_talk, "damaged"),
        (an_old_one_with_strange_facts, "damaged"),
    ],
)
def test_a_file_that_we_cannot_read_whole_is_refused_untouched(table, damage, reason):
    table.say("Krodar takes 1")
    table.conversation.close()
    damage(table.path) if callable(damage) else sql(table.path, damage)
    before = table.path.read_bytes()
    with pytest.raises(Trouble, match=rf"campaign\.db .*{reason}"):
        Table(table.path)
    assert table.path.read_bytes() == before


def test_a_backup_made_in_mid_play_is_whole_and_can_be_restored(tmp_path):
    playing, enough, answered = threading.Event(), threading.Event(), []

    def play():
        with closing(open_conversation(None, Dice())) as table:
            for phrase in PARTY:
                table.hear(phrase)
            while not enough.wait(0.005):
                answered.append(table.hear(stun(len(answered) + 1)).heard)
                playing.set()

    (player := threading.Thread(target=play)).start()
    try:
        playing.wait()
        so_far = len(answered)
        assert companion("backup", tmp_path / "safe.db").returncode == 0
    finally:
        enough.set()
        player.join()

    assert "there already" in companion("backup", tmp_path / "safe.db").stderr
    assert "ICRPG already" in companion("restore", tmp_path / "safe.db", "--name", "ICRPG").stderr
    say("target 15")
    assert companion("restore", tmp_path / "safe.db").stdout.startswith("safe: ICRPG, 1 session")
    with closing(open_journal(None, reading=True)) as journal:
        copied = stunnings(journal)
    assert (journal.path.name, copied) == ("safe.db", answered[: max(len(copied), so_far)])


@pytest.mark.parametrize("content", [b"", b"a shopping list, and nothing like a campaign at all"])
def test_only_a_campaign_can_be_restored(home, tmp_path, content):
    (tmp_path / "odd.db").write_bytes(content)
    done = companion("restore", tmp_path / "odd.db")
    assert (done.returncode, "odd.db" in done.stderr, home.exists()) == (1, True, False)
    assert (tmp_path / "odd.db").read_bytes() == content
