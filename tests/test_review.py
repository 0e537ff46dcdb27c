"""Sessions, their lines and totals, and search."""

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.common.errors import Refusal
from companion.review.d20s import D20s
from companion.review.lines import passages
from companion.scene.events import Noted
from companion.storage.journal import Exchange
from companion.storage.journal.search import Scope
from tests.conftest import Table


def heard(evening):
    return [line.heard for line in evening.lines]


def figures(evening):
    return {record.name: record.figures for record in evening.glance.records}


def write(table, hours_ago, text, play=True):
    at, events = datetime.now(UTC) - timedelta(hours=hours_ago), (Noted(text),) * play
    with table.journal.transaction():
        table.journal.append(Exchange("typed", text, "done", shown=text, events=events, at=at))


def test_coming_back_next_week_starts_a_session_and_a_midweek_question_does_not():
    table = Table()
    write(table, 172, "before midnight")
    write(table, 168, "after midnight")
    write(table, 72, "midweek", play=False)
    table.play("recap", "mute", "roll d6")
    assert heard(table.evening(1)) == ["before midnight", "after midnight", "midweek"]
    assert [each.scene[:9] for each in passages(table.evening(1).lines)] == ["", "Later, on"]
    assert heard(table.evening(2)) == ["recap", "mute", "roll d6"]


def test_what_is_asked_after_the_end_belongs_to_the_session_that_ended():
    table = Table()
    table.play("roll d6", "end session", "export transcript", "roll d8")
    assert heard(table.evening(1)) == ["roll d6", "end session", "export transcript"]
    assert heard(table.evening()) == ["roll d8"]
    with pytest.raises(Refusal, match="had 2 sessions"):
        table.evening(3)


def test_ending_a_session_elsewhere_stops_the_open_tables_clock_and_transcribing(table):
    table.play("countdown 6 seconds", "transcribe the table")
    Table(table.path).say("end session")
    table.conversation.tick()
    assert (table.wait(10), table.conversation.wants_talk) == ([], False)


def test_a_line_has_what_was_heard_understood_and_rolled(table):
    table.dice.script.extend([12, 3])
    table.say("Well met. Krodar, make a hard strength attempt on the door.", "voice")
    line = table.evening().lines[-1]
    assert (line.source, line.heard, line.understood, line.dice) == (
        "voice",
        "Krodar, make a hard strength attempt on the door.",
        "attempt: str, Krodar, hard, on door",
        ("d20 [12]", "d4 [3]"),
    )
    assert abs(line.at - datetime.now(UTC)) < timedelta(minutes=1)


@pytest.mark.parametrize(
    ("then", "fates", "taken"),
    [
        (["undo"], ["undone"], 0),
        (["undo", "redo"], [None], 4),
        (["undo", "redo", "undo"], ["undone"], 0),
        (["make that 6"], ["corrected", None], 6),
        (["make that 6", "make that 7"], ["corrected", "corrected", None], 7),
        (["make that 6", "undo"], [None, "undone"], 4),
        (["undo", "make that 6"], ["corrected", None], 6),
        (["end session", "roll d6", "undo", "undo"], ["undone"], 0),
    ],
)
def test_only_what_stands_is_counted(table, then, fates, taken):
    table.play("ogre takes 4", *then)
    evening = table.evening(1)
    assert [line.fate for line in evening.lines if "damage" in line.kinds] == fates
    assert figures(evening).get("Ogre", (0, 0))[1] == taken


def test_lines_fall_under_their_scenes_and_rounds(table):
    table.play("new scene Cave", "next round", "next round", "new scene Cave", "new scene Oops")
    table.play("undo", "next turn", "end session", "roll d6")
    outlines = [[(p.scene, p.round) for p in passages(table.evening(n).lines)] for n in (1, 2)]
    assert outlines[0] == [
        ("", ""),
        ("Cave", ""),
        ("", "Round 1"),
        ("", "Round 2"),
        ("Cave, again", ""),
        ("", "Round 1"),
    ]
    assert outlines[1] == [("Cave", "Round 1")]


def test_an_icrpg_evening_at_a_glance(table):
    table.play((20, 6, 12), "Krodar attacks goblin 1", (1,), "Reyna shoots the ogre")
    table.play((15, 5), "ogre attacks Tobin", "Tobin takes 30", "goblin 2 takes 3", "kill goblin 3")
    table.play((15, 2), "Krodar strength attempt on the door", "set Reyna hit points to 2")
    table.play((7, 9, 2), "roll 2d20 plus d4", "next round", "next round")
    glance = table.evening().glance
    assert figures(table.evening()) == {
        "Krodar": (20, 0, 1, 0),
        "Reyna": (0, 0, 0, 1),
        "Tobin": (0, 35, 0, 0),
        "Goblin": (0, 23, 0, 0),
        "Ogre": (5, 0, 0, 0),
    }
    assert glance.footnote == "No attacker was given for 33 of the damage."
    assert (glance.toll, glance.summary) == (
        "Tobin, 2 goblins",
        "2 rounds, 1 crit, 1 fumble, 3 deaths.",
    )
    assert sorted(glance.d20s.faces) == [1, 7, 9, 15, 15, 20]


def test_a_vast_grimm_evening_at_a_glance():
    table = Table(party=True, game="vast-grimm")
    table.play((20, 3, 1), "Mara attacks raider 1", (1, 4, 2), "Jinx defends against raider 2")
    table.play((20,), "Gideon presence test", "Jinx takes 1", (2,), "Mara agility test")
    table.play((17,), "Mara favor reroll")
    assert figures(table.evening()) == {
        "Jinx": (0, 7, 0, 1),
        "Mara": (5, 0, 1, 0),
        "Raider": (6, 5, 0, 0),
    }
    assert sorted(table.evening().glance.d20s.faces) == [1, 17, 20, 20]


@pytest.mark.parametrize(
    ("game", "hero", "foe", "dice"),
    [("icrpg", "Krodar", "ogre", ["3", "4"]), ("vast-grimm", "Mara", "scientist", ["3"])],
)
def test_a_players_own_d20_counts_once_however_many_dice_follow_it(game, hero, foe, dice):
    table = Table(party=True, game=game)
    table.play("players roll their own dice", f"{hero} attacks the {foe}")
    table.play(*(f"{hero} rolled {face}" for face in ["20", *dice]))
    dealt, _, criticals, _ = figures(table.evening())[hero]
    assert (table.evening().glance.d20s.faces, criticals, dealt > 0) == ((20,), 1, True)


def test_loot_goes_to_whoever_had_it_last(table):
    table.play((47,), "roll loot cursed for Reyna", "give it to Tobin", "ancient loot 1")
    table.play((53,), "roll loot ancient for Krodar", "undo", "rename Tobin to Tobias")
    assert table.evening().glance.loot == {
        "Tobias": ["Ring of Flame"],
        "Not handed out": ["Moldy Buns"],
    }


def test_the_chart_is_to_scale():
    d20s = D20s((20,) * 10 + (1,) * 5 + (10,) * 5)
    assert (
        d20s.verdict
        == "20 d20s, averaging 12.8. A fair die gives 8.0 to 13.0 on 19 evenings in 20."
    )
    assert d20s.chart() == [
        "                                      █  most, 10",
        "                                      █",
        "▄                 ▄                   █",
        "█                 █                   █",
        "█┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄█┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄█┄ fair, 1.0",
        "1       5         10        15        20",
    ]


NOTES = ["Krodar's axe is cursed", "the half-orc ferryman", "Zoë paid 15 coin", "NEAR the goblin"]


@pytest.fixture(scope="module")
def archive():
    table = Table()
    for note in NOTES:
        table.play(f"note {note}", "end session")
    return table.archive


@pytest.mark.parametrize(
    ("words", "found"),
    [
        *(
            (words, [0])
            for words in ("Krodar's", "krodar’s AXE", "Krodar", "the axe.", "curs*", '"axe is"')
        ),
        *((words, [1]) for words in ("half-orc", "half orc", "ferry", "(ferryman)", "-orc")),
        *((words, [2]) for words in ("zoe", "Zoë", "15", "coins")),
        *((words, [3]) for words in ("goblins", "NEAR", 'near "')),
        *((words, []) for words in ("", " ", '""', "*", "\0", "1", '"is axe"', "axe OR orc")),
        ("the", [1, 3]),
    ],
)
def test_search(archive, words, found):
    assert [line.details[0] for line in archive.search(words, Scope())] == [NOTES[n] for n in found]


@settings(max_examples=300)
@given(st.text(st.sampled_from("ab1é'’\"“*^:-(){} \0\ud800_²") | st.characters(), max_size=20))
def test_nothing_typed_is_taken_for_search_syntax(archive, words):
    assert archive.search(f"zeppelin {words}", Scope()) == []
