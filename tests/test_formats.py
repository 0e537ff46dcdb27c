"""Secrets that an earlier version stored are still secret. The players' files are its own."""

import json
import shutil
from contextlib import closing

import pytest

from companion.common.speakers import A_PLAYER, SOMEONE, THE_GM, Speaker, Voice
from companion.games import GAMES
from companion.review.formats.data import write_json
from companion.storage.home import Home
from companion.storage.journal import Journal
from companion.storage.journal.search import Scope
from tests.conftest import ROOT, Table, run

FORMATS = ROOT / "tests/formats"


def opened(name, tmp_path):
    return Table(tmp_path / shutil.copy(FORMATS / name, tmp_path))


def spoken(table, *phrases):
    return [table.say(phrase).spoken for phrase in phrases]


@pytest.mark.parametrize("game", GAMES)
def test_the_players_version_of_an_old_evening_is_what_it_was(game, tmp_path):
    table = opened(f"journal-4-{game}.db", tmp_path)
    now = write_json(table.archive.transcript(game, [table.evening(1, for_players=True)], True))
    then = (FORMATS / f"players-4-{game}.json").read_text("utf-8")

    def told(text):
        [evening] = json.loads(text)["sessions"]
        lines = [{"speaker": None} | line | {"at": None} for line in evening["lines"]]
        return lines, evening["glance"]

    assert told(now) == told(then)


def test_secrets_of_the_fourth_format_stay_secret_in_icrpg(tmp_path):
    table = opened("journal-4-icrpg.db", tmp_path)
    assert spoken(table, "Reyna's turn", "Tobin's loot", "list timers", "Krodar takes 8") == [
        "",
        "Tobin has no loot.",
        "No timers.",
        "Krodar takes 8, 9 left.",  # He had 7 left of a temporary heart.
    ]
    assert "dying" in table.say("status Reyna").shown
    assert table.scene.heroes[2].tallies == {"visions": 2}


def test_secrets_of_the_fourth_format_stay_secret_in_vast_grimm(tmp_path):
    table = opened("journal-4-vast-grimm.db", tmp_path)
    table.dice.script.append(15)
    assert spoken(table, "Mara presence test", "what day is it", "Gideon's turn") == [
        "Success, Mara, 15.",
        "Day 1. 1 torment.",
        "",
    ]
    assert "withdrawal" not in " ".join(spoken(table, "new day", "new day"))
    assert "in withdrawal (secret)" in table.say("status Jinx").shown


def test_the_fifth_format_opens_whole(tmp_path):
    table = opened("journal-5.db", tmp_path)
    assert table.journal.checkpoints.reach == 250
    assert table.archive.scene_after(250) == table.scene
    assert spoken(table, "status Tobin", "Tobin counter visions up 1", "Tobin's loot") == [
        "Tobin, 10 of 10.",
        "Tobin, visions 2.",
        "Ring of Flame.",
    ]
    assert (table.scene.heroes[1].hp, table.scene.heroes[2].tallies) == (0, {"visions": 6})


def test_the_sixth_format_opens_with_its_speakers(tmp_path):
    table = opened("journal-6.db", tmp_path)
    assert [(each.speaker, each.recording) for each in table.journal.talk.of(1)] == [
        (THE_GM, None),
        (Speaker(Voice.PLAYER, "Reyna"), None),
        (Speaker(Voice.PLAYER, number=2), None),
        (A_PLAYER, None),
        (SOMEONE, None),
        (Speaker(Voice.PLAYER, "Tobin"), "night.mp3"),
    ]
    assert "Reyna: I don't trust that ferryman." in table.say("search Reyna ferryman").shown
    assert table.say("status Krodar").spoken == "Krodar, 7 of 10."


@pytest.mark.parametrize("reading", [True, False])
def test_talk_from_before_the_sixth_format_has_no_speaker_and_is_still_found(reading, tmp_path):
    path = tmp_path / shutil.copy(FORMATS / "journal-4.db", tmp_path)
    before = path.read_bytes()
    with closing(Journal(path, "icrpg", reading)) as journal:
        assert [each.speaker for each in journal.talk.of(2)] == [SOMEONE, SOMEONE]
        [found] = journal.talk.search("pretzels", Scope())
    assert found.text == "Who has the pretzels?"
    assert (path.read_bytes() == before) == reading


@pytest.mark.parametrize(
    ("name", "phrase", "heard", "seen"),
    [
        ("heroes-1-icrpg", "Krodar takes 8", "Krodar takes 8, 9 left.", "9 left"),
        ("heroes-1-icrpg", "Reyna's turn", "", "Still down."),
        ("heroes-1-vast-grimm", "Mara presence test", "Fail, Mara, 3.", "Step on a Crack"),
        ("heroes-1-vast-grimm", "Gideon's turn", "", "Dizzy, 1 hour."),
        ("heroes-2", "status Tobin", "Tobin, 10 of 10.", "cursed (secret); visions 5"),
    ],
)
def test_exported_heroes_bring_their_secrets(name, phrase, heard, seen):
    assert run("import", FORMATS / f"{name}.json").exit_code == 0
    reply = json.loads(run("say", "--json", "--dice", "3,3", phrase).stdout)
    assert reply["spoken"] == heard
    assert seen in reply["shown"]


def test_the_first_formats_of_settings_open(home):
    home.mkdir()
    for name in ("settings", "sound"):
        shutil.copy(FORMATS / f"{name}-1.json", home / f"{name}.json")
    assert (Home.find().name(None, "icrpg"), Home.find().sound().rate) == ("vast-grimm", 200)


def test_verdicts_taught_wordings_and_players_of_the_fifth_format_open(tmp_path):
    table = opened("journal-5-verdicts.db", tmp_path)
    assert table.say("everyone who failed takes 1").command.slots["who"] == "Reyna"
    assert table.say("Dave takes 1").spoken == "Krodar takes 1, 9 left."
    assert "look sharp" in " ".join(each.shown.lower() for each in table.journal.after())


def test_the_seventh_format_opens_with_its_effects(tmp_path):
    table = opened("journal-7.db", tmp_path)
    table.dice.script.extend([15, 7])
    assert spoken(
        table,
        "what's Tobin's armor",
        "Reyna takes 4",
        "Krodar attacks the ogre with the Great Maul",
        "what's in the purse",
    ) == [
        "Tobin, armor 20.",
        "Reyna takes 0, 10 left. Divine Shield soaks 4.",
        "Hit, Krodar. 9 damage, ogre has 17 left.",
        "The purse has 120 coin.",
    ]
    assert [each.name for each in table.scene.party[3:]] == ["goblin 1"]
    assert "Ogre takes" in " ".join(spoken(table, "GM turn", "next round", "GM turn"))


def test_the_third_format_of_heroes_brings_their_effects_and_the_entries_that_they_need():
    assert run("import", FORMATS / "heroes-3.json").exit_code == 0
    phrases = "what's on Reyna", "Tobin uses Wand of Sparks on Krodar", "list my rules"
    printed = run("say", "--dice", "3", *phrases).stdout
    for words in ("10 to soak", "Krodar takes 3", "1 use left", "Great Maul (weapon)"):
        assert words in printed


def test_a_medicine_that_waited_for_its_die_in_the_sixth_format_still_heals(tmp_path):
    table = opened("journal-6-waiting.db", tmp_path)
    assert spoken(table, "5") == ["Mara heals 5, now 7."]
