"""Stored voices: whose they stay, who can read them, and the subcommands."""

import json
import math
import os
import shutil
from zipfile import ZipFile

import pytest

from companion.app import speaker_names
from companion.app.campaigns import open_conversation
from companion.app.doctor import Doctor
from companion.app.hearing import focus_of
from companion.app.script import speaker_called
from companion.common.speakers import THE_GM, Speaker, Voice
from companion.dice import Dice
from companion.speech.settings import Settings
from companion.speech.speakers.voiceprint import SIZE
from tests.conftest import RECORDINGS, ROOT, run, say, voice

LESSON = [RECORDINGS / "natural/story.flac"]
COMMAND_AND_TALK = RECORDINGS / "01-attempt.flac", RECORDINGS / "02-talk.flac"


def learn(*people):
    table = open_conversation(None, Dice())
    for who in people:
        table.voices.keep(table.scene, speaker_called(who, table.scene), voice(who))
    table.close()


def given_to_the_ears(campaign=None):
    table = open_conversation(campaign, Dice(), dry_run=True)
    voices = {who.name: each for who, each in focus_of(table).voices.items()}
    table.close()
    return voices


@pytest.fixture
def learned():
    say("new campaign Moor", "add hero Wren", "add hero Odo")
    learn("GM", "Wren")


def test_a_voice_follows_a_rename_of_its_hero_and_its_campaign(learned):
    say("rename Wren to Lark", "rename Odo to Wren", "rename campaign to Fen", "new scene")
    assert given_to_the_ears() == {"GM": voice("GM"), "Lark": voice("Wren")}
    assert run("voices").output == "GM: in every campaign\nLark: in Fen\n"


def test_a_namesake_in_another_campaign_is_someone_else(learned):
    say("new campaign Fen", "add hero Wren")
    assert list(given_to_the_ears()) == ["GM"]
    assert run("voices", "forget", "Wren").exit_code == 1
    assert list(given_to_the_ears("Moor")) == ["GM", "Wren"]


def test_a_hero_added_after_an_undo_does_not_inherit_a_voice():
    say("add hero Wren")
    learn("Wren")
    say("undo", "add hero Odo")
    assert given_to_the_ears() == {}


def test_a_removed_heros_voice_is_unused_but_can_be_found_and_erased(learned, home):
    say("remove Wren")
    assert list(given_to_the_ears()) == ["GM"]
    assert "Wren: no longer in a campaign" in run("voices").output
    assert run("voices", "forget", "wren").exit_code == 0
    assert [each.name for each in (home / "voices").iterdir()] == ["gm.json"]


def test_forgetting_our_voices_spares_other_campaigns_players(learned):
    say("new campaign Fen", "add hero Pell")
    learn("Pell")
    run("say", "remove Pell", "forget our voices", "yes")
    assert run("voices").output.splitlines() == [
        "Wren: in Moor",
        "I tell nobody apart until I know the GM's voice.",
    ]


def test_forgetting_all_leaves_nothing_even_of_a_crash(learned, home):
    shutil.copy(home / "voices/gm.json", home / "voices/.123.draft")
    assert run("voices", "forget").exit_code == 2
    assert run("voices", "forget", "--all").output == "Erased 2 voices.\n"
    assert not list((home / "voices").iterdir())


def test_an_open_table_notices_another_terminal(learned):
    table = open_conversation(None, Dice())
    assert len(focus_of(table).voices) == 2
    run("voices", "forget", "GM")
    learn("Odo")
    assert [who.name for who in focus_of(table).voices] == ["Wren", "Odo"]
    table.close()


@pytest.mark.skipif(os.name != "posix", reason="modes are POSIX's")
def test_only_the_owner_can_read_them(learned, home):
    assert not any(each.stat().st_mode & 0o077 for each in home.glob("voices/*"))


def test_no_backup_or_export_has_one(learned, tmp_path, home):
    say("export the heroes", "export the transcript")
    run("backup", tmp_path / "all.zip")
    with ZipFile(tmp_path / "all.zip") as backup:
        contents = [backup.read(name) for name in backup.namelist()]
    contents += [each.read_bytes() for each in home.glob("exports/*")]
    marks = [repr(voice(who).values[0]).encode() for who in ("GM", "Wren")]
    assert marks[0] in (home / "voices/gm.json").read_bytes()
    assert not any(mark in each for mark in marks for each in contents)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        *(
            json.dumps({"format": 1, "name": "GM", "seconds": 9, "values": [1] * SIZE} | fault)
            for fault in (
                {"values": [1]},
                {"values": [math.nan] * SIZE},
                {"seconds": 0},
                {"format": 2},
            )
        ),
    ],
)
def test_a_damaged_file_costs_one_line_and_one_voice(learned, home, text):
    (home / "voices/gm.json").write_text(text)
    assert list(given_to_the_ears()) == ["Wren"]
    listing = run("voices")
    assert (listing.exit_code, listing.output.count("gm.json")) == (1, 1)
    assert run("voices", "forget", "GM").exit_code == 0
    assert run("voices").exit_code == 0


def test_the_first_format_opens_with_its_campaign_and_still_knows_its_people(home):
    """A new projection fails this, as it would fail every GM who has had a roll call."""
    shutil.copytree(ROOT / "tests/formats/voices-1", home)
    clips = RECORDINGS / "natural/call.flac", RECORDINGS / "02-talk.flac"
    heard = run("listen", "--json", "--dry-run", "--campaign", "icrpg", *clips).stdout.splitlines()
    assert [json.loads(line)["speaker"] for line in heard] == ["GM", "Wren"]


def test_a_hero_called_gm_never_passes_for_the_gm():
    hero = Speaker(Voice.PLAYER, "GM")
    assert (speaker_names.for_scripts(hero), speaker_names.for_scripts(THE_GM)) == ("player", "GM")
    assert speaker_names.on_screen(hero) != speaker_names.on_screen(THE_GM)


def test_a_voice_is_learned_from_files_and_named_in_what_is_heard(home):
    def speakers():
        heard = run("listen", "--json", "--dry-run", *COMMAND_AND_TALK).stdout.splitlines()
        return {(line["status"], line["speaker"]) for line in map(json.loads, heard)}

    assert run("voices", "learn", "GM", "--dry-run", *LESSON).exit_code == 0
    assert "too little" in run("voices", "learn", "GM", RECORDINGS / "11-stop.flac").output
    assert "no hero called Wren" in run("voices", "learn", "Wren", *LESSON).output
    assert not (home / "voices").exists()
    assert speakers() == {("done", None), ("ignored", None)}
    assert run("voices", "learn", "GM", *LESSON).output == "GM: learned.\n"
    assert ("done", "GM") in speakers()


@pytest.mark.parametrize(
    ("taken_for", "report"),
    [
        ("GM GM ?", "ok   Who is speaking: I knew the GM in 2 of 3 phrases."),
        (
            "GM Reyna ?",
            "FIX  Who is speaking: I knew the GM in 1 of 3 phrases. I took you for Reyna.",
        ),
    ],
)
def test_the_doctor_says_whether_it_knew_the_gm(table, tmp_path, taken_for, report):
    table.learn("GM", "Reyna")
    lines = []
    doctor = Doctor(Settings(), table.conversation, tmp_path / "log", lines.append)
    doctor.check_voices([speaker_called(who, table.scene) for who in taken_for.split()])
    assert lines[0].startswith(report)
