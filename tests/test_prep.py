"""Prep, the tours, the GM's creatures, and heroes who change campaigns."""

import json
import re
from contextlib import closing

import pytest

from companion.app.campaigns import STORE, open_conversation
from companion.common.resources import DATA
from companion.dice import Dice
from companion.games import GAMES
from companion.prep.adventure import adventure_in, tour_of
from tests.conftest import FILES, PARTIES, run, say


def imported(tmp_path, text, *options, name="friday.txt"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return run("import", tmp_path / name, *options)


def state(*options):
    return json.loads(run("state", "--json", *options).output)


@pytest.mark.parametrize(
    "heading",
    [
        "# Mirror Lake",
        "## Scene 3: Mirror Lake",
        "scene Mirror Lake",
        "Scene: Mirror Lake",
        "[Mirror Lake]",
        "Mirror Lake:",
        "**Mirror Lake**",
        "Mirror Lake\n-----",
        "=== Mirror Lake ===",
    ],
)
def test_a_scene_sets_target_foes_and_timers_as_one_step(tmp_path, heading):
    done = imported(
        tmp_path,
        f"{heading}\r\ntarget 13\r\n- add 2 goblins with 1 heart\r\n\r\ntimer 4 called flood",
    )
    assert done.exit_code == 0, done.output
    say("add ogre with 3 hearts")
    before = state()
    say("scene mirror lake")
    now = state()
    assert (now["scene"], now["target"], now["timers"][0]["left"]) == ("Mirror Lake", 13, 4)
    assert [actor["name"] for actor in now["actors"]] == ["goblin 1", "goblin 2"]
    say("undo")
    assert state() == before


def test_every_faulty_line_is_named_and_nothing_is_kept(tmp_path):
    lines = [
        "creature newt with 1 heart",
        "# Skies (d2)",
        "1. Fog",
        "2. Rain",
        "scene Cave",
        "target 300",
        "add 3 goblins with cheese and 2 hearts",
        "timer banana",
        "secret add ogre with 3 hearts",
        "end session",
        "scene Cave",
        "target 12",
    ]
    done = imported(tmp_path, "\n".join(lines))
    assert done.exit_code == 1
    assert re.findall(r"friday.txt, line (\d+)", done.stderr) == ["6", "7", "8", "9", "10", "11"]
    left = run("say", "list scenes", "list creatures").output + run("tables").output
    assert not {"Cave", "newt", "Skies"} & set(re.findall(r"\w+", left))


def test_prep_finds_its_game_and_importing_again_updates(tmp_path):
    text = "# Hold\nadd 2 thugs with 7 hit points, morale 7\ndefault DR {}"
    assert "Prep for Vast Grimm." in imported(tmp_path, text.format(13)).output
    assert "updated" in imported(tmp_path, text.format(15)).output
    say("play Vast Grimm", "scene hold")
    assert state()["target"] == 15
    assert run("prep", "remove", "friday").exit_code == 0
    assert "no prep" in run("prep").output


@pytest.mark.parametrize("game", GAMES)
def test_a_party_needs_no_heading(tmp_path, game):
    run("campaigns", "new", "Fridays", "--game", game)
    assert imported(tmp_path, "\n".join(PARTIES[game][:3]), name="party.txt").exit_code == 0
    say("target 14", "scene party")
    assert (len(state()["actors"]), state()["scene"]) == (3, None)


def test_of_two_scenes_with_one_name_the_adventure_in_hand_has_it(tmp_path):
    imported(tmp_path, "# Gate\ntarget 11\n# Well\ntarget 12", name="keep.txt")
    assert (
        "keep has a scene called Gate too"
        in imported(tmp_path, "# Gate\ntarget 15", name="tomb.txt").output
    )
    say("scene gate")
    assert state()["target"] == 15
    say("scene well", "scene gate")
    assert state()["target"] == 11


def test_prep_still_finds_a_table_that_was_renamed():
    run("import", FILES / "icrpg prep.md")
    run("tables", "rename", "omens", "signs")
    assert "Signs 1: Crows" in run("say", "--dice", "2,1", "scene the ford").output


def test_the_players_learn_nothing_of_what_waits_in_a_scene():
    run("import", FILES / "icrpg prep.md")
    replies = run(
        "say",
        "--json",
        "scene Mirror Lake",
        "say that again",
        "explain that",
        "list timers",
        "undo",
        "redo",
        "recap",
    )
    spoken = " ".join(json.loads(line)["spoken"] for line in replies.output.splitlines())
    written = run("log", "--for-players").output
    assert "Mirror Lake" in written
    assert not re.search("(?i)troll|goblin|ambush|ferryman", spoken + written)


def test_headings_nest_without_swallowing_scenes():
    text = "# Title\n## Act 1\n### Hall\ntarget 9\n#### Foes\nadd rat\n### Loot\ntarget 8"
    adventure = adventure_in(text, "file")
    assert adventure.title == "Title"
    assert [(each.name, len(each.phrases)) for each in adventure.scenes] == [
        ("Hall", 2),
        ("Loot", 1),
    ]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_every_phrase_that_the_tour_suggests_works_when_spoken(game, seed):
    run("campaigns", "new", "Own", "--game", game)
    now = 0
    with closing(open_conversation(None, Dice(seed=seed), clock=lambda: now)) as table:
        table.speakers.has_microphone = True
        waiting, scenes = re.findall('"(.+?)"', table.hear("tour").shown), []
        for phrase in waiting:
            now += 4
            reply = table.hear(phrase, "voice")
            # The dice may have felled a foe or broken an obstacle a line early.
            assert reply.status == "done" or re.search("dead|already|Broken|down", reply.spoken), (
                phrase
            )
            if phrase.endswith("next scene"):
                waiting += re.findall('"(.+?)"', reply.shown)
                scenes.append(table.scene.name)
        assert scenes == [each.name for each in tour_of(game).scenes]
        assert (table.name, table.scene.actors) == ("Fridays", ())
    assert not state("--campaign", "Own")["actors"]


@pytest.mark.parametrize("game", GAMES)
def test_the_tour_is_ordinary_prep(game):
    assert run("import", DATA / game / "tour.md").exit_code == 0


def test_creatures_and_corrections_hold_in_every_campaign_of_their_game():
    say(
        "add skeleton",
        "creature skeleton with 3 hearts",
        "creature newt with 2 hearts",
        "new campaign Other",
    )
    say("add skeleton", "add newt")
    assert [actor["max_hp"] for actor in state()["actors"]] == [30, 20]
    say("play Vast Grimm", "add newt")
    assert state()["actors"][0]["max_hp"] == 8
    run("say", "--dry-run", "creature toad with 9 hit points")
    assert "toad" not in run("say", "list creatures").output


@pytest.mark.parametrize(
    ("game", "phrases"),
    [
        (
            "icrpg",
            [
                "Krodar is a dwarf guardian",
                "Krodar equips Ring of Flame",
                "Tobin counter visions up 2",
                "Reyna is stunned for 2 rounds",
                "Reyna takes 3",
            ],
        ),
        (
            "vast-grimm",
            [
                "add a random hero",
                "Jinx is a Soul Survivor",
                "Mara takes 2",
                "give Gideon a blaster",
            ],
        ),
    ],
)
def test_heroes_arrive_in_another_campaign_as_they_were(game, phrases, home):
    run("campaigns", "new", "Old", "--game", game)
    say(*PARTIES[game], *phrases, "export the heroes")
    heroes = [actor for actor in state()["actors"] if actor["role"] == "hero"]
    [file] = (home / "exports").iterdir()
    assert "in this campaign already" in run("import", file).stderr
    say("new campaign New")
    assert "joined the campaign New" in run("import", file).output
    assert state()["actors"] == heroes
    say("undo")
    assert not state()["actors"]


def test_a_hero_leaves_the_old_campaigns_calendar_behind(home):
    say(
        "play Vast Grimm",
        "add hero Mara with 11 hit points",
        "Mara takes 9",
        "Mara sleeps",
        "export Mara",
    )
    say("new campaign New")
    run("import", *(home / "exports").iterdir(), "--name", "Twin")
    say("Twin takes 1")
    hurt = state()["actors"][0]["hp"]
    say("Twin sleeps")
    assert state()["actors"][0]["hp"] > hurt


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (('"icrpg"', '"vast-grimm"'), "are for Vast Grimm"),
        (('"hp": 10', '"hp": "ten"'), "Mira's hp"),
        (('"hp": 10', '"hp": 99'), "needs an hp"),
        (('"Guardian"\n   }', '"Plumber"\n   }'), "no class called Plumber"),
        (('"Mira"', '"Hard"'), "command words"),
        (('heroes": 3', 'heroes": 4'), "newer"),
    ],
)
def test_an_edited_file_of_heroes_is_refused_with_the_cause(change, cause, home, tmp_path):
    say("add hero Mira, a guardian", "export Mira", "new campaign New")
    [file] = (home / "exports").iterdir()
    done = imported(tmp_path, file.read_text("utf-8").replace(*change), name="heroes.json")
    assert cause in done.stderr
    assert not state()["actors"]


def test_the_first_format_of_heroes_opens():
    assert run("import", FILES.parent / "formats/heroes-1.json").exit_code == 0
    [hero] = state()["actors"]
    assert (hero["hp"], hero["tallies"], hero["conditions"]) == (7, {"visions": 2}, {"stunned": 2})
    assert "Ring of Flame" in hero["equipped"]


def test_prep_as_it_is_kept_in_obsidian(tmp_path):
    text = """---
tags: session
---
# Keep
## Room 1: Entry Hall
add 2 [[Skeleton|skeletons]]
### The alcove
add ogre with 3 hearts
## 2. The Yard
target 13
"""
    assert "Keep: Room 1: Entry Hall, 2. The Yard" in imported(tmp_path, text, name="a.md").output
    for name in ("room 1", "entry hall"):
        say(f"scene {name}")
        assert len(state()["actors"]) == 3
    say("scene yard")
    assert state()["target"] == 13


def test_heroes_start_a_campaign_of_their_own_game_and_a_refusal_starts_none(home):
    say("play Vast Grimm", "add hero Mara", "export Mara")
    [file] = (home / "exports").iterdir()
    assert run("import", file, "--campaign", "Mondays", "--name", "12").exit_code == 1
    assert run("import", file, "--campaign", "Sundays").exit_code == 0
    listing = run("campaigns").output
    assert ("Sundays: Vast Grimm" in listing, "Mondays" in listing) == (True, False)


def test_a_foe_has_its_figures_even_if_the_scene_that_gave_them_was_skipped(tmp_path):
    imported(tmp_path, "> It is raining.\n# Gate\nadd 2 thugs with 3 hearts\n# Yard\nadd a thug")
    assert "It is raining." in run("say", "scene yard").output
    assert [actor["max_hp"] for actor in state()["actors"]] == [30]


def chapter(tmp_path, name, text):
    (path := tmp_path / name).parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    done = run("import", path)
    assert done.exit_code == 0, done.output
    return done.output


def prepared():
    """The first line of every scene, found by its full name."""
    with closing(STORE.library()) as library:
        game = GAMES["icrpg"]
        contents = library.contents(game)
    names = [each.full_name(scene) for each in contents.adventures for scene in each.scenes]
    return sorted(contents.prepared(game, game.opening, name)[1].phrases[0].text for name in names)


@pytest.mark.parametrize("names", [("one/prep.md", "two/prep.md"), ("a.md", "b.md")])
@pytest.mark.parametrize("title", ["", "# Friday\n"])
@pytest.mark.parametrize("scenes", [("Inn", "Crypt"), ("Inn", "Tower"), ("Gate", "Tower")])
def test_two_files_are_both_kept_and_each_updates_only_itself(tmp_path, names, title, scenes):
    text = title + "## {}\ntarget {}\n## {}\ntarget {}"
    chapter(tmp_path, names[0], text.format("Inn", 11, "Crypt", 12))
    chapter(tmp_path, names[1], text.format(scenes[0], 13, scenes[1], 14))
    assert prepared() == ["target 11", "target 12", "target 13", "target 14"]
    assert "updated" in chapter(tmp_path, names[1], text.format("Moat", 15, "Keep", 16))
    assert "updated" in chapter(tmp_path, names[0], text.format("Inn", 17, "Crypt", 18))
    assert prepared() == ["target 15", "target 16", "target 17", "target 18"]


@pytest.mark.parametrize("new_name", ["new/prep.md", "old/night one.md"])
def test_prep_that_has_moved_is_updated(tmp_path, new_name):
    chapter(tmp_path, "old/prep.md", "## Inn\ntarget 11\nadd 2 goblins")
    (tmp_path / "old/prep.md").unlink()
    assert "updated" in chapter(tmp_path, new_name, "## Inn\ntarget 12\nadd 2 goblins")
    assert prepared() == ["target 12"]


def test_other_prep_is_not_taken_for_a_file_that_has_gone(tmp_path):
    chapter(tmp_path, "old/prep.md", "## Party\nadd hero Mira\n## Inn\ntarget 11")
    (tmp_path / "old/prep.md").unlink()
    chapter(tmp_path, "new/prep.md", "## Party\nadd hero Mira\n## Inn\ntarget 12")
    assert prepared() == ["target 11", "target 12"]


def test_removing_prep_leaves_another_of_that_title(tmp_path):
    chapter(tmp_path, "a.md", "# FRIDAY\n## Inn\ntarget 11")
    chapter(tmp_path, "b.md", "# Friday\n## Gate\ntarget 12")
    run("prep", "remove", "friday")
    assert prepared() == ["target 12"]


def test_two_files_that_began_with_one_table_each_keep_their_own(tmp_path):
    text = "## {}\ntarget 11\nroll on omens\n## Omens (d2)\n1. {}\n2. Fog"
    chapter(tmp_path, "one/prep.md", text.format("Inn", "Crows"))
    chapter(tmp_path, "two/prep.md", text.format("Gate", "Crows"))
    chapter(tmp_path, "two/prep.md", text.format("Gate", "Bells"))
    assert "Crows" in run("say", "--dice", "1", "scene Inn").output
    assert "Bells" in run("say", "--dice", "1", "scene Gate").output


def test_prep_that_rolls_on_its_own_table_is_for_the_game_in_hand(tmp_path):
    text = "## Inn\ntarget 11\nroll on omens\n## Omens (d2)\n1. Crows\n2. Fog"
    assert "Prep for ICRPG" in chapter(tmp_path, "friday.md", text)


def test_scenes_of_one_name_are_told_apart_by_their_adventures(tmp_path):
    text = "# Friday\n## Inn\ntarget {}\n## Yard\ntarget {}"
    chapter(tmp_path, "a.md", text.format(11, 12))
    report = chapter(tmp_path, "b.md", text.format(13, 14))
    targets = []
    for phrase in re.findall(r'"(scene Inn from .+?)"', report):
        for each in (phrase, "next scene"):
            say(each)
            targets.append(state()["target"])
    assert targets == [13, 14, 11, 12]
