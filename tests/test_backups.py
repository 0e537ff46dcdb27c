"""One file takes everything to another computer, and restoring it replaces nothing."""

import json
import shutil
from contextlib import closing
from datetime import UTC, datetime
from zipfile import ZipFile

import pytest

from companion.app.campaigns import STORE, open_conversation, open_journal
from companion.dice import Dice
from companion.storage.journal.talk import Talk
from tests.conftest import ROOT, run, say, sql

FORMATS = ROOT / "tests/formats"


@pytest.fixture
def move(tmp_path, monkeypatch):
    """Goes to another computer."""
    return lambda: monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "elsewhere"))


@pytest.fixture
def library(home):
    home.mkdir()
    shutil.copy(FORMATS / "library-2.db", home / "library.db")


def everything():
    listings = [["campaigns"], ["tables"], ["prep"], ["books"], ["state", "--json"]]
    phrases = ["list creatures", "look up knots", "lodgers 1", "Doomvault details 7"]
    return [run(*each).output for each in (*listings, ["say", "--dry-run", *phrases])]


def heroes(*options):
    return [each["name"] for each in json.loads(run("state", "--json", *options).output)["actors"]]


@pytest.mark.parametrize("by_phrase", [False, True])
def test_a_backup_of_an_open_table_restores_everything_once(library, home, move, by_phrase):
    say(
        "new Vast Grimm campaign called Deep Space",
        "add hero Jinx",
        "new ICRPG campaign called Mere",
    )
    with closing(open_conversation(None, Dice())) as table:
        table.hear("add hero Mira")
        if by_phrase:
            table.hear("back up the campaign")
        else:
            run("backup")
        [file] = (home / "backups").iterdir()
        file = shutil.copy(file, home.parent / "taken along")
        before = everything()
    move()
    assert "1 adventure, 1 creature, 1 book." in run("restore", file).output
    assert everything()[1:] == before[1:]
    assert (STORE.names()[0], heroes("--campaign", "Deep Space")) == ("Mere", ["Jinx"])
    after = everything()
    assert "Added" not in run("restore", file).output
    assert everything() == after


def test_prep_can_be_backed_up_before_any_campaign_has_begun(library, tmp_path, move):
    assert run("backup", tmp_path / "safe").exit_code == 0
    move()
    assert run("restore", tmp_path / "safe").exit_code == 0
    say("scene Mirror Lake")


@pytest.mark.parametrize("name", ["Long " * 11 + "Night", '../Hag: "Roost"?*', "龍" * 27])
def test_a_campaign_comes_back_under_its_own_name(home, move, name):
    run("say", "--campaign", name, "add hero Mira")
    run("backup")
    move()
    [file] = (home / "backups").iterdir()
    run("restore", file)
    assert STORE.names() == [name]
    say("add hero Odo")
    assert run("restore", file).exit_code == 0
    assert (heroes(), heroes("--campaign", name)) == (["Mira"], ["Mira", "Odo"])


def test_what_differs_is_kept_both_ways_and_the_gms_own_comes_first(tmp_path):
    def prepare(hearts, omen):
        text = f"creature newt with {hearts} hearts\n## Inn\ntarget 1{hearts}\nroll on omens\n"
        (tmp_path / "friday.md").write_text(f"{text}## Omens (d1)\n1. {omen}")
        assert run("import", tmp_path / "friday.md").exit_code == 0

    prepare(1, "Crows")
    run("backup", tmp_path / "safe")
    prepare(2, "Bells")
    assert 'so this is "restored Omens"' in run("restore", tmp_path / "safe").output
    assert "Added" not in run("restore", tmp_path / "safe").output
    assert "restored friday: Inn" in run("prep").output
    now = run("say", "scene Inn", "add newt", "add restored newt", "restored omens 1").output
    for words in ("Target 12", "Bells", "Newt, 20", "Restored newt, 10", "Crows"):
        assert words in now


def test_another_campaign_is_passed_over_only_if_it_was_played_on(tmp_path, move):
    say("new campaign Old", "add hero Mira", "new campaign New")
    run("backup", tmp_path / "safe")
    say("open campaign Old", "add hero Odo")
    run("restore", tmp_path / "safe")
    assert sorted(STORE.names()) == ["New", "Old", "icrpg"]
    move()
    say("new campaign Old", "add hero Kit")
    run("restore", tmp_path / "safe")
    assert heroes("--campaign", "Old restored") == ["Mira"]
    assert heroes("--campaign", "Old") == ["Kit"]


def test_erased_talk_does_not_come_along(tmp_path):
    say("add hero Mira")
    with closing(open_journal(None, reading=False)) as journal:
        journal.talk.add(Talk(1, datetime.now(UTC), "my xylophone is broken"))

    def saved(name):
        run("backup", tmp_path / name)
        with ZipFile(tmp_path / name) as archive:
            return b"".join(map(archive.read, archive.namelist()))

    assert b"xylophon" in saved("before")
    run("erase-talk", "--yes")
    assert b"xylophon" not in saved("after")


@pytest.mark.parametrize("damaged", ["campaigns/lost.db", "library.db"])
def test_one_damaged_file_does_not_keep_the_rest_from_being_saved(home, tmp_path, move, damaged):
    say("add hero Mira")
    (home / damaged).write_text("not a database, though long enough to seem one")
    assert run("backup", tmp_path / "safe").exit_code == 0
    move()
    done = run("restore", tmp_path / "safe")
    assert (done.exit_code, "is damaged" in done.stderr, heroes()) == (1, True, ["Mira"])


def test_a_backup_that_was_cut_short_is_refused(home, tmp_path):
    (tmp_path / "half").write_bytes((FORMATS / "backup-1.zip").read_bytes()[:5000])
    done = run("restore", tmp_path / "half")
    assert (done.exit_code, "half is damaged" in done.stderr, home.exists()) == (1, True, False)


@pytest.mark.parametrize("frozen", sorted(FORMATS.glob("journal-*")), ids=lambda path: path.stem)
@pytest.mark.parametrize(
    ("stem", "name"),
    [
        ("safe", "safe"),
        ("n" * 60 + " 2025-03-01 1930", "n" * 60),
        ("n" * 200, "n" * 51 + " restored"),
    ],
    ids=["short", "stamped", "long"],
)
def test_a_campaigns_own_file_restores_whatever_it_is_called(tmp_path, frozen, stem, name):
    file = tmp_path / f"{stem}.db"
    if frozen.suffix == ".sql":
        sql(file, frozen.read_text(encoding="utf-8"))
    else:
        shutil.copy(frozen, file)
    assert run("restore", file).exit_code == 0
    assert (STORE.names(), bool(heroes())) == ([name], True)


def test_the_first_format_of_backup_restores():
    assert run("restore", FORMATS / "backup-1.zip").exit_code == 0
    assert (STORE.names()[0], heroes()) == ("The Mere", ["Mira"])
    assert heroes("--campaign", "Deep Space") == ["Jinx"]
    assert "Bog troll, 30 hit points." in run("say", "scene Mirror Lake").output
