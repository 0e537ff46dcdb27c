"""The GM's own wordings outlast a campaign, an upgrade and a move to another computer."""

import pickle
import shutil

import pytest

from companion.language import Phrases
from companion.language.words import key
from tests.conftest import ROOT, run, say

FORMATS = ROOT / "tests/formats"
TEACH = "when I say roll 'em, I mean roll initiative"


def listing():
    return run("say", "list my wordings").output


def test_a_wording_holds_in_every_campaign_of_its_game_and_in_no_other():
    say(TEACH, "new ICRPG campaign called Mere", "roll 'em")
    say("new Vast Grimm campaign called Deep Space")
    assert "none" in listing()


@pytest.mark.parametrize("frame", ["{}", "Companion, {}.", "okay so {} please", "{}, in secret"])
@pytest.mark.parametrize("meaning", ["roll initiative", "initiative", "Krodar takes 2 and roll d6"])
def test_a_wording_reads_as_its_meaning_does(table, frame, meaning):
    table.play(f"when I say roll 'em, I mean {meaning}")
    readings = table.language.read(frame.format("roll em"))
    assert readings
    assert readings == table.language.read(frame.format(meaning))


def test_the_recogniser_is_steered_to_it(table):
    assert Phrases(table.language, in_full=True).after(key("roll em")) is None
    table.play(TEACH)
    language = pickle.loads(pickle.dumps(table.language))
    phrases = Phrases(language, in_full=True)
    assert phrases.can_end(phrases.after(key("roll em")))
    assert language.read("roll em") == language.read("roll initiative")


def test_a_library_of_the_second_format_takes_a_wording_and_keeps_the_rest(home):
    home.mkdir()
    shutil.copy(FORMATS / "library-2.db", home / "library.db")
    say(TEACH, "roll 'em", "lodgers 1")
    assert "1 creature" in run("say", "list creatures").output


def test_the_third_format_opens_with_its_wordings(home):
    home.mkdir()
    shutil.copy(FORMATS / "library-3.db", home / "library.db")
    say("roll 'em", "lodgers 1")
    assert "look sharp: wisdom check" in listing()


def test_a_backup_brings_wordings_and_replaces_none(home, tmp_path, monkeypatch):
    say(TEACH, "when I say look sharp I mean wisdom check", "back up the campaign")
    [file] = (home / "backups").iterdir()
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "elsewhere"))
    say("when I say look sharp I mean dexterity check")
    report = run("restore", file).output
    assert "1 wording" in report
    assert 'In the backup it is "wisdom check"' in report
    assert "roll 'em: roll initiative" in listing()
    assert "look sharp: dexterity check" in listing()
