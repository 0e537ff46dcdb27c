"""An evening as a story, written and spoken."""

import json

import pytest
from markdown_it import MarkdownIt

from companion.review.lines import passages
from tests.conftest import Table
from tests.test_exports import Page, every_version


def scenes(table):
    recap = table.evening(for_players=True).recap
    return [(scene.heading, " ".join(scene.paragraphs)) for scene in recap.scenes]


@pytest.fixture
def fight(table):
    table.play("new scene Mirror Lake", "add 2 wolves", "add troll", "next round")
    table.play((20, 6, 12), "Krodar attacks wolf 1", (1,), "Reyna shoots the troll")
    table.play("Tobin takes 8", "next round", (15, 5), "troll attacks Tobin", "heal Tobin 3")
    table.play("wolf 2 takes 10", (47,), "roll loot cursed for Reyna")
    table.play("new scene The Stair", (15,), "Krodar dexterity check", "Reyna takes 40")
    return table


def test_an_evening_is_told_scene_by_scene(fight):
    assert scenes(fight)[1:] == [
        (
            "Mirror Lake",
            "Krodar, Reyna and Tobin fought two wolves and the troll over two rounds. "
            "Krodar felled one of the wolves. The troll left Tobin dying. "
            "Tobin came back from 0 hit points. One of the wolves fell. "
            "Reyna found the Ring of Flame. Tobin took 13 damage.",
        ),
        ("The Stair", "Krodar rolled dexterity and succeeded. Reyna died."),
    ]
    recap = fight.evening().recap
    assert recap.opening == "The party was Krodar, Reyna and Tobin."
    assert recap.rolls == [
        "The best roll was a natural 20, by Krodar (Mirror Lake).",
        "The worst was a natural 1, by Reyna (Mirror Lake).",
        "The party's hardest blow came from Krodar, who dealt 20 damage to one of the wolves.",
    ]


def test_the_spoken_recap_has_the_same_story_in_brief(fight):
    fight.play("end session")
    assert fight.say("recap").spoken == (
        "Last time: You came through Mirror Lake. You fought two wolves and the troll, and two "
        "fell. Tobin went down and got back up. Reyna died. You found the Ring of Flame. "
        "We stopped at The Stair. Tobin at 3."
    )


def test_the_spoken_recap_stays_short_after_a_long_evening(table):
    for room, foe in enumerate(["rat", "bat", "imp", "eel", "yak", "owl", "elk", "asp"], 1):
        table.play(f"new scene Room {room}", f"add {foe}", f"{foe} takes 99")
        table.play(f"ancient loot {room}")
    spoken = table.say("recap").spoken
    assert "You defeated eight foes." in spoken
    assert len(spoken.split()) < 40


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        (["add troll", "add ally Milo"], "The troll appeared. Milo joined the party."),
        (["Tobin takes 2", "Reyna takes 2"], "Reyna and Tobin took 2 damage each."),
        (["Tobin takes 10", "undo"], "The party came here."),
        (["Tobin takes 10", "make that 3"], "Tobin took 3 damage."),
        (["Tobin takes 1", "rename Tobin to Toby"], "Toby took 1 damage."),
        (["Tobin takes 1", "add hero Mira"], "Mira joined the party. Tobin took 1 damage."),
        (["ancient loot 1"], "The party found the Moldy Buns."),
        (
            ["ancient loot 1", "give it to Tobin"],
            "The party found the Moldy Buns, which went to Tobin.",
        ),
        (["secret Tobin takes 40"], "The party came here."),
        (["secret Tobin takes 40", "read it out"], "Tobin died."),
        (
            [(47,), "secret roll loot cursed for Tobin", "read it out"],
            "Tobin got the Ring of Flame.",
        ),
        (
            ["add 2 rats", "the rats take 10"],
            "The party fought two rats. Both rats fell.",
        ),
        (
            ["add gate", "gate takes 9", (19, 3), "Krodar strength attempt on the gate"],
            "Krodar overcame the gate.",
        ),
        (
            [(19, 1, 1), "everyone dexterity check"],
            "Krodar rolled dexterity and succeeded; Reyna and Tobin failed.",
        ),
        (
            [(19,), "Reyna wisdom check", (1,), "Reyna strength check"] * 2,
            "Reyna passed 2 of 4 checks.",
        ),
    ],
)
def test_what_a_scene_tells(table, steps, told):
    table.play("Krodar takes 0", "new scene Cave", *steps)
    assert scenes(table)[-1] == ("Cave", told)


def test_vast_grimm_has_its_own_word_for_a_hero_who_is_down():
    table = Table(party=True, game="vast-grimm")
    table.play("new scene Hold", "Gideon takes 5")
    assert scenes(table)[-1] == ("Hold", "Gideon was left Broken. Gideon took 5 damage.")


def test_a_scene_with_no_rolls_is_told_unless_it_was_only_for_setting_up():
    table = Table()
    table.play("new scene Party", "add hero Mira", "new scene Inn", "new scene Road", "end session")
    assert [heading for heading, _ in scenes(table)] == ["Inn", "Road"]
    table.play("new scene Gate")
    assert scenes(table) == [("Gate", "The party came here.")]


def test_a_scene_that_is_set_twice_is_headed_once():
    table = Table()
    table.play("new scene Party", "add hero Mira", "new scene party", "Mira takes 1")
    assert [heading for heading, _ in scenes(table)] == ["Party"]
    assert [each.scene for each in passages(table.evening().lines) if each.scene] == ["Party"]


@pytest.mark.parametrize("for_players", [True, False])
def test_the_story_comes_first_and_the_log_is_folded_beneath(fight, for_players):
    text, html, markdown, data, _ = every_version(fight, for_players)
    for page in html, MarkdownIt("gfm-like", {"linkify": False}).render(markdown):
        story, log = (Page(part).text for part in page.split("<details"))
        assert "The troll left Tobin dying." in story
        assert ("wolf 1 is dead" in story, "wolf 1 is dead" in log) == (False, True)
    assert "Nobody named" not in text + html + markdown
    [session] = json.loads(data)["sessions"]
    assert session["recap"]["scenes"][-1]["heading"] == "The Stair"
