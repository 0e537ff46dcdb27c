"""Each game keeps its own campaign."""

import json

from companion.campaigns import open_conversation
from companion.dice import Dice
from tests.conftest import companion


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
