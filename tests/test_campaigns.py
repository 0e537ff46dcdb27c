"""Each game keeps its own campaign."""

import json

import pytest

from companion.app.campaigns import open_conversation
from companion.common.errors import Trouble
from companion.dice import Dice
from tests.conftest import companion, run


def state(*options):
    found = json.loads(companion("state", "--json", *options).stdout)
    return found["game"], [actor["name"] for actor in found["actors"]]


def test_each_game_is_as_it_was_left():
    companion("say", "add hero Krodar", "play Vast Grimm", "add hero Jinx with agility 2")
    assert state() == ("vast-grimm", ["Jinx"])
    assert companion("say", "play ICRPG", "undo").stdout == "ICRPG.\nUndone: adding Krodar.\n"
    companion("say", "play Vast Grimm")
    assert state() == ("vast-grimm", ["Jinx"])


def test_a_campaign_just_named_takes_the_game_on_and_one_in_play_is_left_alone():
    companion("say", "--campaign", "monday", "add hero Krodar")
    companion("say", "--campaign", "friday", "play Vast Grimm", "add hero Jinx", "play ICRPG")
    assert state() == ("icrpg", ["Krodar"])
    companion("say", "play Vast Grimm")
    assert state() == state("--campaign", "friday") == ("vast-grimm", ["Jinx"])
    assert state("--campaign", "monday") == ("icrpg", ["Krodar"])


def test_a_campaign_that_only_has_the_other_games_name_is_not_taken_for_it(home):
    companion("say", "add hero Krodar")
    (home / "campaigns/icrpg.db").rename(home / "campaigns/vast-grimm.db")
    (home / "settings.json").write_text('{"campaign": "vast-grimm"}')
    companion("say", "play Vast Grimm")
    assert state() == ("vast-grimm", [])
    assert state("--campaign", "vast-grimm") == ("icrpg", ["Krodar"])


def test_a_dry_run_stays_where_it_is(home):
    assert companion("say", "--dry-run", "play Vast Grimm").stdout == "Vast Grimm.\n"
    assert not home.exists()


def test_the_way_of_listening_comes_along_and_countdowns_are_paused():
    table = open_conversation(None, Dice())
    for phrase in ("set the wake word to Oracle", "wake word only", "countdown 5 minutes"):
        table.hear(phrase)
    table.hear("Oracle, play Vast Grimm", "voice")
    assert table.hear("roll reaction", "voice").status == "ignored"
    assert table.hear("Oracle, roll reaction", "voice").status == "done"
    table.hear("play ICRPG")
    assert table.hear("time left").spoken == "5 minutes, paused."


def test_nothing_after_it_in_the_same_breath_is_read_as_the_old_game():
    table = open_conversation(None, Dice())
    exchange = table.hear("play Vast Grimm and add hero Jinx")
    assert (exchange.status, table.game.id, table.scene.actors) == ("refused", "icrpg", ())


def test_an_open_table_follows_when_another_process_chooses_its_game():
    table = open_conversation("friday", Dice())
    companion("say", "play Vast Grimm", "add hero Jinx")
    assert table.hear("Jinx agility test").status == "done"


def test_campaigns_are_started_listed_opened_and_renamed(home):
    def campaigns(*arguments):
        done = run("campaigns", *arguments)
        return done.stdout.splitlines() if done.exit_code == 0 else done.stderr

    assert campaigns() == ["No campaigns yet."]
    campaigns("new", "Hag/Roost")
    campaigns("new", "Fridays", "--game", "vast-grimm")
    assert "already" in campaigns("new", "FRIDAYS")
    assert "no campaign called Mondays" in campaigns("open", "Mondays")
    assert "already" in campaigns("rename", "Fridays", "hag/roost")
    assert "plain characters" in campaigns("rename", "Fridays", "龍" * 60)
    campaigns("open", "hag/roost")
    campaigns("rename", "fridays", "Deep Space")
    (home / "campaigns/lost.db").write_text("not a database, though long enough to seem one")
    *whole, lost = campaigns()
    assert whole == ["Hag/Roost: ICRPG, not begun", "Deep Space: Vast Grimm, not begun"]
    assert "lost.db is damaged" in lost


def test_a_renamed_campaign_plays_on_and_opens_next_time(home):
    table = open_conversation(None, Dice())
    for phrase in ("add hero Krodar", "rename campaign to Doomvault", "add hero Reyna"):
        table.hear(phrase)
    assert state() == ("icrpg", ["Krodar", "Reyna"])
    table.close()
    assert [file.name for file in (home / "campaigns").iterdir()] == ["doomvault.db"]


def test_a_campaign_that_is_open_elsewhere_keeps_its_name():
    table = open_conversation(None, Dice())
    table.hear("add hero Krodar")
    done = companion("campaigns", "rename", "icrpg", "Doomvault")
    assert (done.returncode, "another window" in done.stderr) == (1, True)
    table.hear("add hero Reyna")
    assert state() == ("icrpg", ["Krodar", "Reyna"])


def test_the_table_stays_where_it_is_if_the_other_campaign_is_damaged(home):
    table = open_conversation(None, Dice())
    (home / "campaigns/lost.db").write_text("not a database, though long enough to seem one")
    with pytest.raises(Trouble, match=r"lost\.db is damaged"):
        table.hear("open campaign lost")
    table.hear("add hero Krodar")
    assert state() == ("icrpg", ["Krodar"])
