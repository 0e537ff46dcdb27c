"""Prep that is read from a GM's notes and stat blocks."""

import json
import random
import shutil

import pytest

from companion.conversation.vocabulary import language_of
from companion.games import GAMES
from companion.importing.notes.reader import NotesReader
from companion.prep.outline import outline_of
from tests.conftest import FILES, ROOT, run, say

NOTES = FILES / "notes"


def imported(tmp_path, text, *options, name="friday.md"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    done = run("import", tmp_path / name, *options)
    assert done.exit_code == 0, done.output
    return done.output


def reply(phrase, dice=""):
    return json.loads(run("say", "--json", *(["--dice", dice] if dice else []), phrase).stdout)


def state():
    return json.loads(run("state", "--json").output)


def hit_points():
    return {actor["name"]: actor["hp"] for actor in state()["actors"]}


def read(text, game="icrpg"):
    game = GAMES[game]
    reader = NotesReader(game, language_of(game, game.opening))
    return reader.read(outline_of(text, "Friday", as_prose=True))


@pytest.mark.parametrize(
    ("line", "phrases"),
    [
        ("Target: 13", ["target 13"]),
        ("**TN** 13. The floor is wet.", ["target 13"]),
        ("The room target is 11.", ["target 11"]),
        ("Foes: 2 skeletons, 1 Cave Roper", ["add 2 skeleton", "add 1 cave roper"]),
        (
            "Enemies: 3x bandit and a guard dog (5 hp)",
            ["add 3 bandit", "add 1 guard dog with 5 hit points"],
        ),
        ("- d4 skeletons", ["add d4 skeleton"]),
        ("- d4 skeletons every other round", ["add d4 skeleton every 2 rounds"]),
        ("Every 1d4 rounds, 2 skeletons climb up", ["add 2 skeleton every 1d4 rounds"]),
        ("2 skeletons arrive in 3 rounds", ["add 2 skeleton in 3 rounds"]),
        ("Timer: d4, bad air", ["timer d4 rounds called bad air"]),
        ("Secret timer: 3 rounds until the ambush", ["secret timer 3 rounds called ambush"]),
        ("Iron Door: 3 hearts", ["add obstacle Iron Door with 3 hearts"]),
        ("Behind it is a 2 heart lock.", ["add obstacle lock with 2 hearts"]),
        ("- 3 skeleton keys", []),
        ("Foes: none", []),
        ("Foes: 2 skeletons if the alarm rings", []),
        ("Foes: 2 skeletons on round 3", []),
        ("Mira takes 6 damage here.", []),
    ],
)
def test_a_line_with_figures_becomes_phrases(line, phrases):
    [scene] = read(f"## Hall\n{line}\n").adventure.scenes
    assert [each.text for each in scene.phrases] == phrases


@pytest.mark.parametrize(
    "line", ["- 3 cultists", "Foes: 2 skeletons on round 3", "Timer: 2 days until the fleet sails"]
)
def test_figures_that_cannot_be_placed_are_flagged_and_kept(line, tmp_path):
    assert "Only a note, line 3" in imported(tmp_path, f"## Hall\nTarget: 12\n{line}\n")
    assert line in reply("scene Hall")["shown"]


@pytest.mark.parametrize("seed", range(20))
def test_no_sentence_of_prose_is_dropped_whatever_surrounds_it(seed):
    chance = random.Random(seed)
    others = ["## Hall", "### Tactics", "Target: 12", "Foes: 2 skeletons", "", "---", "**Notes:**"]
    sentences = [f"The {word} is very old." for word in ("bell", "well", "gate", "altar", "rope")]
    lines = [
        *chance.choices(others, k=12),
        *(chance.choice(["", "- ", "> "]) + each for each in sentences),
    ]
    chance.shuffle(lines)
    sections = read("\n".join(lines)).adventure.sections
    kept = "\n".join(text for each in sections for text in (*each.notes, *each.read_aloud))
    assert [each for each in sentences if each not in kept] == []


def test_notes_from_obsidian_set_a_scene_and_nothing_of_them_is_spoken():
    assert run("import", NOTES / "bell-tower.md").exit_code == 0
    answer = reply("scene Belfry Stairs", "3")
    assert answer["spoken"] == "Belfry Stairs. Wren and Holt added. Target 12."
    assert "Read aloud: The stairs wind up into the dark," in answer["shown"]
    assert "The sexton is the cult leader." in answer["shown"]
    assert "Read aloud: The sexton" not in answer["shown"]
    # The recap says that Holt took 6, which is no order.
    assert hit_points() == {
        "Wren": 10,
        "Holt": 20,
        "Gargoyle 1": 20,
        "Gargoyle 2": 20,
        "Sexton": 30,
    }
    assert "Holt takes 7" in reply("the sexton attacks Holt", "18,7")["spoken"]
    assert "Rats fled" in reply("roll on rumours", "3")["shown"]


def test_plain_text_has_scenes_too():
    assert run("import", NOTES / "salt-mine.txt").exit_code == 0
    say("scene room 3")
    assert (state()["target"], hit_points()) == (15, {"Brine Hag": 30})


@pytest.mark.parametrize("name", ["town.md", "town.txt"])
def test_paragraphs_under_a_heading_are_a_scene_and_no_table(name, tmp_path):
    imported(tmp_path, "# Eelmouth\n\nIt rains here.\n\nNobody minds.\n", name=name)
    assert "Nobody minds." in reply("scene Eelmouth")["shown"]


def test_notes_for_vast_grimm_find_their_game():
    report = run("import", NOTES / "barge.md").output
    assert "Hull Leech: 6 HP, morale 7, weapon d4. Attacks: Bite." in report
    say("play Vast Grimm", "scene Bridge")
    assert hit_points() == {"Jinx": 6, "Moth": 9, "Captain Orrow": 18}


def test_in_a_vault_a_note_names_a_creature_of_another(tmp_path):
    (vault := tmp_path / "vault").mkdir()
    (vault / "Fen.md").write_text("It stinks.\n\nTarget: 12\nFoes: 2 [[Wight]]s\n")
    (vault / "Wight.md").write_text("```statblock\nname: Wight\nhp: 20\n```\n")
    (vault / "Village.md").write_text(
        "# Village\nTam lies about everything.\n\n## Shops\n- Smith\n- Baker\n"
    )
    assert run("import", vault).exit_code == 0
    say("scene Fen")
    assert list(hit_points().values()) == [20, 20]
    assert "Baker" in reply("scene Shops")["shown"]
    assert "Shops" not in run("tables").output


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("beasts.csv", "Monster,HP,Armor\nMarsh Eel,7,12\nMud Crab,9,14\n"),
        ("beasts.md", "| Name | HP |\n|-|-|\n| Marsh Eel | 7 |\n| Mud Crab | 9 |\n"),
        ("eel.json", '[{"name": "Marsh Eel", "type": "monster", "system": {"hp": {"max": 7}}}]'),
    ],
)
def test_creatures_come_from_tables_and_from_foundry(name, text, tmp_path):
    imported(tmp_path, text, name=name)
    say("add marsh eel")
    assert list(hit_points().values()) == [7]


def test_colour_codes_from_a_terminal_do_not_hide_a_heading(tmp_path):
    text = "## Hall\nTarget: 12\n\x1b[31m## Yard\x1b[0m\nTarget: 9\n"
    assert "friday: Hall, Yard" in imported(tmp_path, text)


def test_a_dry_run_gives_the_same_report_and_imports_nothing(home):
    tried = run("import", "--dry-run", NOTES / "bell-tower.md").output.splitlines()
    assert reply("list scenes")["spoken"] == "No scenes are prepared."
    assert "Rumours" not in run("tables").output
    assert (
        tried[:-1] == run("import", NOTES / "bell-tower.md").output.splitlines()[: len(tried) - 1]
    )


def test_a_stat_blocks_attacks_survive_undo_and_a_backup(home, tmp_path, monkeypatch):
    imported(tmp_path, "## Monsters\n**Bog Troll**: 3 hearts, +4 to all rolls. Club d8.\n")
    say("forget creature bog troll", "undo", "back up the campaign")
    [backup] = (home / "backups").iterdir()
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "elsewhere"))
    run("restore", backup)
    say("add hero Mira", "add bog troll")
    assert "Mira takes 8" in reply("the bog troll attacks Mira", "18,8")["spoken"]


def test_the_fourth_format_of_the_library_opens_with_its_stat_blocks_and_notes(home):
    home.mkdir()
    shutil.copy(ROOT / "tests/formats/library-4.db", home / "library.db")
    assert "Read aloud: The stairs wind" in reply("scene Belfry Stairs")["shown"]
    assert "Holt takes 7" in reply("the sexton attacks Holt", "18,7")["spoken"]
