"""Keeping imported tables: names, importing again, folders, and the library's file."""

import json
import re
import shutil
from pathlib import Path

import pytest

from companion.games import GAMES
from companion.importing import naming
from tests.conftest import FILES, ROOT, Table, run, sql


@pytest.fixture
def write(tmp_path):
    def written(name, *rows):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"{n}. {row}\n" for n, row in enumerate(rows, 1)), encoding="utf-8")
        return path

    return written


def shown(*phrases, dice=""):
    return run("say", "--dice", dice, *phrases).output


def names():
    return [line.partition(":")[0] for line in run("tables").output.splitlines()]


def test_it_says_what_it_found_and_every_campaign_has_it(write):
    done = run("import", write("Tavern_Rumours.txt", "The well is dry", "Wolves"))
    assert done.output.startswith('Tavern Rumours: d2, 2 rows\nSay "roll on Tavern Rumours"')
    assert "Wolves" in shown("play Vast Grimm", "tavern rumours 2")


def test_importing_again_updates_and_keeps_the_gms_choices(write):
    run("import", write("gossip.txt", "Fog", "Rain"))
    run("tables", "rename", "gossip", "dock talk")
    run("tables", "reply", "dock talk", "aloud")
    assert (
        "dock talk: d2, 2 rows, as before"
        in run("import", write("gossip.txt", "Fog", "Rain")).output
    )
    assert "d3, 3 rows, updated" in run("import", write("gossip.txt", "Fog", "Rain", "Hail")).output
    assert names() == ["dock talk"]
    assert json.loads(run("say", "--json", "dock talk 3").output)["spoken"] == "Hail."


def test_a_file_that_has_moved_is_known_again(write):
    run("import", old := write("old/gossip.txt", "Fog", "Rain"))
    old.unlink()
    assert "updated" in run("import", write("new/gossip.txt", "Sun", "Rain")).output
    assert names() == ["gossip"]


def test_a_scratch_file_never_overwrites_what_it_held_before(write):
    run("import", write("paste.txt", "Fog", "Rain"), "--name", "skies")
    run("import", write("paste.txt", "Oak", "Iron"), "--name", "doors")
    done = run("import", write("paste.txt", "Eel", "Pike"))
    assert "skies came from this file before, and is kept" in done.output
    assert names() == ["doors", "paste", "skies"]
    assert "Rain" in shown("skies 2")


def test_another_files_table_keeps_its_name(write):
    run("import", write("forest/beasts.txt", "Boar", "Stag"))
    done = run("import", write("desert/beasts.txt", "Asp", "Jackal"))
    assert "desert beasts: d2" in done.output
    assert "You have a table called beasts already" in done.output

    other = write("birds.txt", "Crow", "Owl")
    assert "--replace" in run("import", other, "--name", "Beasts").stderr
    assert "Stag" in shown("beasts 2")
    assert run("import", other, "--name", "Beasts", "--replace").exit_code == 0
    assert "Owl" in shown("beasts 2")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("target", '"target 7" is a command'),
        ("loot", '"roll loot" is a command'),
        ("cursed", "ICRPG has a table called cursed"),
        ("12", "has a letter in it"),
        ("long " * 20, "60 characters"),
    ],
)
def test_a_chosen_name_that_clashes_is_refused_with_the_cause(write, name, cause):
    done = run("import", write("t.txt", "Fog", "Rain"), "--name", name)
    assert (done.exit_code, cause in done.stderr) == (1, True), done.output


def test_a_name_gives_way_only_in_the_game_that_uses_it(write):
    done = run("import", write("weather.txt", "Frogs", "Ash"))
    assert 'Vast Grimm has a table called weather, so there yours is "my weather".' in done.output
    assert "Frogs" in shown("weather 1")
    ours, theirs = shown("play Vast Grimm", "weather 1"), shown("my weather 1")
    assert ("Frogs" in ours, "Frogs" in theirs) == (False, True)


@pytest.mark.parametrize("game", GAMES)
def test_a_table_named_after_any_command_word_can_be_rolled_and_takes_no_command(
    game, write, tmp_path
):
    words = sorted(naming.plain_language(GAMES[game]).grammar.terminals)
    for word in filter(str.isalpha, words[::9]):
        write(f"all/{word}.txt", "Fog", "Rain")
    table = Table(game=game, party=True)
    everyday = ["target 7", "timer 7", "roll d20", "roll timer", "everyone takes 2"]
    before = [table.language.read(phrase) for phrase in everyday]
    assert run("import", tmp_path / "all").exit_code == 0
    for own in table.say("list tables").shown.rpartition("Yours: ")[2].split(", "):
        assert "Rain" in table.say(f"look up 2 on {own.removesuffix(' (d2)')}").shown, own
    assert [table.language.read(phrase) for phrase in everyday] == before


def test_a_folder_is_taken_file_by_file(write, tmp_path):
    write("vault/skies.txt", "Fog", "Roll on doors")
    write("vault/deep/doors.md", "Oak", "Iron")
    write("vault/.obsidian/hidden.txt", "No", "Never")
    (tmp_path / "vault/diary.md").write_text("Dear diary.\nIt rained.")
    (tmp_path / "vault/blank.txt").write_text("")
    (tmp_path / "vault/bad.csv").write_text("1,Fog\n1,Rain")
    done = run("import", tmp_path / "vault")
    assert done.exit_code == 1
    assert "1 file had no table: blank.txt" in done.stdout
    assert "It rained." in shown("scene diary")
    assert "bad.csv, line 2" in done.stderr
    assert names() == ["doors", "skies"]
    assert "Doors 2: Iron" in shown("skies 2", dice="2")


def test_a_loop_is_refused_whichever_change_would_close_it(write):
    done = run("import", write("ants.txt", "Roll on bees", "Nothing"))
    assert 'Row 1 rolls on "bees". Until you import that' in done.output
    done = run("import", write("bees.txt", "Nothing", "Roll on ants"))
    assert "ants rolls on bees (row 1)" in done.stderr
    assert "bees rolls on ants (row 2)" in done.stderr
    run("import", write("wasps.txt", "Nothing", "Roll on ants"))
    assert "loop" in run("tables", "rename", "wasps", "bees").stderr
    assert names() == ["ants", "wasps"]


def test_tables_that_fan_out_stop_at_the_limit(write):
    for name, following in zip("abc", ("b wing", "c wing", "nothing"), strict=True):
        run("import", write(f"{name} wing.txt", *[f"Roll 9 times on {following}"] * 2))
    assert "50 entries at most" in shown("roll on a wing")


def test_foundrys_links_are_followed_by_name_or_by_id(tmp_path):
    gems = {"_id": "g1", "name": "Gems", "results": ["Opal", "Jet"]}
    old = {"type": 1, "documentCollection": "RollTable", "text": "Gems", "range": [1, 1]}
    new = {"type": "document", "documentUuid": "RollTable.g1", "range": [2, 2]}
    (path := tmp_path / "t.json").write_text(
        json.dumps([{"name": "Hoard", "results": [old, new]}, gems])
    )
    run("import", path)
    run("tables", "rename", "gems", "stones")
    assert "Hoard 1: Jet" in shown("hoard 1", dice="2")
    assert "Hoard 2: Opal" in shown("hoard 2", dice="1")


def test_nothing_of_a_screen_table_is_spoken_whatever_it_leads_to(write):
    run(
        "import",
        write("plots.txt", "Roll on cursed loot", "Roll on skies"),
        write("skies.txt", "Fog", "Rain"),
    )
    run("tables", "reply", "skies", "aloud")
    for number in (1, 2):
        reply = json.loads(run("say", "--json", f"plots {number}").output)
        assert reply["spoken"] == f"Number {number}, on screen."


def test_loot_of_the_gms_own_can_be_handed_out_and_outlives_its_table(write, home):
    run("import", write("trinkets.txt", "A brass key", "2d6 beads"))
    run("tables", "reply", "trinkets", "loot")
    assert "Mira has 7 beads." in shown(
        "add hero Mira", "trinkets 2", "give it to Mira", dice="3,4"
    )
    assert "copy in" in run("tables", "remove", "trinkets").output
    assert run("say", "Mira's loot", "roll loot").exit_code == 0
    assert run("import", home / "exports/trinkets.md").output.startswith("Trinkets: d2")


def test_a_running_table_sees_tables_come_and_go(write):
    table = Table()
    unchanged = table.language
    table.wait(0.2)
    assert table.language is unchanged
    run("import", write("skies.txt", "Fog", "Rain"))
    assert "Rain" in table.say("skies 2").shown
    table.say("roll on skies")
    run("tables", "remove", "skies")
    assert [table.say(phrase).status for phrase in ("again", "skies 2")] == ["refused"] * 2


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: path.write_bytes(b"scribble" * 200), "is damaged"),
        (
            lambda path: sql(
                path, "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('library', 'x')"
            ),
            "newer",
        ),
    ],
)
def test_a_library_that_cant_be_read_is_left_alone_and_play_goes_on(write, home, harm, cause):
    run("import", write("skies.txt", "Fog", "Rain"))
    harm(home / "library.db")
    before = (home / "library.db").read_bytes()
    done = run("say", "target 14", "rule dying")
    assert (done.exit_code, cause in done.stderr) == (0, True)
    assert cause in run("import", write("doors.txt", "Oak", "Iron")).stderr
    assert (home / "library.db").read_bytes() == before


def test_a_library_that_has_not_changed_is_read_once(write):
    run("import", write("skies.txt", "Fog", "Rain"))
    table = Table()
    at_first = table.conversation.library.contents(GAMES["icrpg"])
    table.say("skies 2")
    assert table.conversation.library.contents(GAMES["icrpg"]) is at_first


def test_reading_makes_no_library(home):
    assert run("say", "list tables", "list scenes", "look up grappling").exit_code == 0
    assert [run(each).exit_code for each in ("tables", "prep", "books")] == [0, 0, 0]
    assert not (home / "library.db").exists()


@pytest.mark.parametrize(
    "frozen", sorted(ROOT.glob("tests/formats/library-*.db")), ids=lambda p: p.stem
)
def test_every_library_format_opens_whole(frozen, home):
    home.mkdir()
    shutil.copy(frozen, home / "library.db")
    assert "The ferryman owes the reeve" in shown("rumours 5", dice="1,3")
    assert "Catches 2: Eels" in shown("rumours 12", dice="1,1")
    assert "Bog troll, 30 hit points." in shown("scene Mirror Lake")
    assert "Page 3: ROPE" in shown("look up knots")
    assert "So it is written" in shown("Doomvault details 7")
    assert "Blunders 1: The oar snaps" in shown("play Vast Grimm", "blunders 1")


def test_the_manuals_own_files_import(tmp_path):
    for page, ending in (("tables.md", "rumours.md"), ("prep.md", "friday.md")):
        text = (ROOT / "docs" / page).read_text(encoding="utf-8")
        Path(tmp_path, ending).write_text(
            text.split("```markdown\n")[1].split("```")[0], encoding="utf-8"
        )
        assert run("import", tmp_path / ending).exit_code == 0
    assert run("say", "scene Mirror Lake", "roll on rumours").exit_code == 0
    assert run("import", FILES / "town.md", ROOT / "recordings/party.txt").exit_code == 0


def test_another_file_of_the_same_name_is_not_the_one_that_has_gone(write):
    run("import", old := write("old/gossip.txt", "Fog", "Rain"))
    old.unlink()
    run("import", write("new/gossip.txt", "Eel", "Pike"))
    assert "Rain" in shown("gossip 2")


def test_a_chosen_name_does_not_replace_the_table_of_another_folders_file(write):
    run("import", write("forest/beasts.txt", "Boar", "Stag"), "--name", "game")
    done = run("import", write("desert/beasts.txt", "Asp", "Stag"), "--name", "game")
    assert "--replace" in done.stderr
    assert "Boar" in shown("game 1")


def test_what_foundry_marks_as_secret_is_never_spoken(tmp_path):
    text = '<section class="secret">It is poison</section><p>A potion</p>'
    (tmp_path / "t.json").write_text(json.dumps({"name": "Vials", "results": [text, "Water"]}))
    run("import", tmp_path / "t.json")
    run("tables", "reply", "vials", "loot")
    drawn, read = map(
        json.loads, run("say", "--json", "vials 1", "read it out").output.splitlines()
    )
    assert (drawn["spoken"], read["spoken"]) == ("A potion.", "A potion.")
    assert "Secret: It is poison" in drawn["shown"]


@pytest.mark.parametrize(
    ("entry", "dice", "result"),
    [
        (
            "A sword (1d8 slashing damage) and goblins (2d4)",
            "1,2",
            "(1d8 slashing damage) and goblins (3)",
        ),
        ("R2D2 has 1d100gp", "50", "R2D2 has 50gp"),
        ("Do not roll on gems", "", "Do not roll on gems"),
        ("Roll on gems and on cursed loot", "2,47", "Gems 2: Jet\nCursed 47"),
        ("Roll 1d4 times on the Gems table", "2,1,2", "Gems 1: Opal\nGems 2: Jet"),
        ("Roll on the ancient ruins table", "", "ruins table"),
        ("Roll twice and keep the lower", "", "lower"),
    ],
)
def test_what_an_entry_calls_for(write, entry, dice, result):
    run("import", write("gems.txt", "Opal", "Jet"), write("finds.txt", entry, "Lint"))
    reply = json.loads(run("say", "--json", "--dice", dice, "finds 1").output)
    assert result in reply["shown"]
    assert ",".join(map(str, reply["faces"])) == dice


def test_a_foundry_table_without_replacement_repeats_no_row_until_all_are_drawn(tmp_path):
    clues = {"name": "Clues", "replacement": False, "results": [f"Clue {n}" for n in range(40)]}
    (tmp_path / "t.json").write_text(json.dumps(clues))
    run("import", tmp_path / "t.json")
    first, second = (shown("roll on clues 20 times") for _ in range(2))
    assert len(set(re.findall(r"Clue \d+", first + second))) == 40
    assert "started again" in shown("roll on clues")
    run("tables", "export", "clues", tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text())["replacement"] is False


def test_fudge_dice_reach_negative_rows(tmp_path):
    (tmp_path / "fate.csv").write_text("2dF,Fate\n-2 to 0,Ill\n+1,Fair\n+2,Kind\n")
    run("import", tmp_path / "fate.csv")
    assert "Fate -1: Ill" in shown("roll on fate", dice="1,2")
    assert "Fate 2: Kind" in shown("roll on fate", dice="3,3")
    assert "Fate -2: Ill" in shown("fate minus 2")


def test_a_table_removed_in_play_leaves_a_copy_that_imports(write, home):
    run("import", write("gems.txt", "Opal", "Jet"))
    run("say", "remove table gems", "yes")
    assert "gems" not in names()
    [copy] = home.rglob("gems.md")
    assert run("import", copy).output.startswith("Gems: d2")


def test_a_name_given_in_play_gives_way_in_the_other_game(write):
    run("import", write("skies.txt", "Frogs", "Ash"))
    assert 'there yours is "my Weather"' in shown("rename table skies to weather")
    assert "Frogs" in shown("play Vast Grimm", "my weather 1")


def test_removing_a_table_says_which_others_rolled_on_it(write):
    run("import", write("gems.txt", "Opal", "Jet"), write("finds.txt", "Roll on gems", "Lint"))
    assert "Rows of finds rolled there" in run("tables", "remove", "gems").output
