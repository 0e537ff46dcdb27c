"""`companion log`, its files, and the players' version."""

import csv
import io
import json
import random
import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from companion.review.formats import WRITERS
from companion.review.formats.text import evening_lines
from tests.conftest import PARTY, Table, run, say

TRICKS = [
    "<script>alert(1)</script> &amp; <img src=x onerror=y>",
    "# **bold** _it_ `code` ~~gone~~ [link](http://example.com) ![x](y) a | b \\* www.example.com",
    "1. first",
    "- [ ] task",
    "=HYPERLINK(A1)",
    "@SUM(1);+2;-3",
]


def log(*options):
    return run("log", *options)


def exported(path, *options):
    assert log("--export", path, *options).exit_code == 0
    return path.read_text(encoding="utf-8-sig")


def every_version(table, for_players=True):
    evening = table.evening(for_players=for_players)
    transcript = table.archive.transcript("Fridays", [evening], for_players)
    return ["\n".join(evening_lines(evening)), *(write(transcript) for write in WRITERS.values())]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


def test_log_prints_the_latest_evening_or_those_asked_for():
    say("note one ferry", "end session", "note two ferry", "end session", "note three")

    def notes(*options):
        return [word for word in ("one", "two", "three") if f"note {word}" in log(*options).stdout]

    assert notes() == ["three"]
    assert notes("--session", 1) == ["one"]
    assert notes("--all") == ["one", "two", "three"]
    assert notes("--search", "ferry") == ["one", "two"]
    assert notes("--search", "ferry", "--session", 2) == ["two"]
    assert notes("--search", "ferry", "--for-players") == notes("--search", "") == []
    calls = [
        ["--session", 4],
        ["--session", 10**30],
        ["--export", "a.pdf"],
        ["--search", "a" * 999],
    ]
    assert [log(*call).exit_code for call in calls] == [1, 1, 2, 1]


def test_with_nothing_played_there_is_nothing_to_print_or_export(home, tmp_path):
    assert (log().exit_code, log().stdout) == (0, "")
    assert log("--export", tmp_path / "a.md").exit_code == 1
    assert not list(tmp_path.iterdir())


def test_an_export_never_overwrites_unasked(home, tmp_path):
    say("roll d6", "export transcript as CSV", "export transcript as CSV")
    assert {file.name for file in (home / "exports").iterdir()} == {
        "icrpg session 1.csv",
        "icrpg session 1 (2).csv",
    }
    (path := tmp_path / "mine.MD").write_text("my own notes")
    refused = log("--export", path)
    assert (refused.exit_code, path.read_text()) == (1, "my own notes")
    assert "--overwrite" in refused.stderr
    assert "roll d6" in exported(path, "--overwrite")


def test_a_dry_run_exports_nothing(home):
    say("roll d6")
    run("say", "--dry-run", "export transcript", "back up the campaign")
    assert {path.name for path in home.iterdir()} == {"campaigns", "settings.json"}


@pytest.fixture
def tricks():
    say(
        "rename campaign to <b>a*b*",
        "add hero Z<q>z",
        "add hero Y|z*q*",
        "everyone takes 1",
        "new scene Q<u>_y_",
    )
    say(*(f"note: {trick}" for trick in TRICKS))
    return [*TRICKS, "<b>a*b*", "Z<q>z", "Y|z*q*", "Q<u>_y_"]


def test_the_web_page_is_whole_and_keeps_text_as_text(tricks, tmp_path):
    page = Page(exported(tmp_path / "a.html"))
    assert [trick for trick in tricks if trick.lower() not in page.text.lower()] == []
    assert not page.tags & {"script", "img", "link", "a", "b", "q", "u"}
    assert not page.attributes & {"src", "href", "onerror"}
    assert "url(" not in page.text


def test_markdown_keeps_text_as_text(tricks, tmp_path):
    page = Page(MarkdownIt("gfm-like", {"linkify": False}).render(exported(tmp_path / "a.md")))
    assert [trick for trick in tricks if trick.lower() not in page.text.lower()] == []
    assert not page.tags & {"script", "img", "a", "b", "q", "u", "s", "ol"}
    assert "table" in page.tags


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_is_a_formula(tricks, tmp_path, separator):
    rows = csv.reader(io.StringIO(exported(tmp_path / "a.csv")), delimiter=separator)
    cells = [cell for row in rows for cell in row]
    assert not [cell for cell in cells if cell.strip().startswith(("=", "+", "-", "@"))]
    assert any("'=HYPERLINK(A1)" in cell for cell in cells)


def test_json_has_every_line_word_for_word_and_the_totals(tricks, tmp_path):
    [session] = json.loads(exported(tmp_path / "a.json"))["sessions"]
    assert [line["details"] for line in session["lines"][-len(TRICKS) :]] == [[t] for t in TRICKS]
    assert (session["glance"]["records"][0]["taken"], session["glance"]["d20s"]) == (1, [0] * 20)


def test_the_players_read_what_the_table_heard():
    table = Table()
    table.play(
        *PARTY,
        "set ogre hearts to 4",
        "hide foe hit points",
        "mute",
        (15, 5),
        "Krodar attacks the ogre",
    )
    table.play("ogre takes 9", "undo", (47,), "secret roll loot cursed for Tobin", "read it out")
    table.play((7,), "roll on Doomvault details", "generate a monster", "status", "rule ogre")
    evening = table.evening(for_players=True)
    assert [(line.reply, *line.dice) for line in evening.lines[3:]] == [
        ("Enter goblin 1, goblin 2 and goblin 3.",),
        ("Enter ogre.",),
        ("Door, 10 effort.",),
        ("Target 12.",),
        ("Hit, Krodar. 7 damage to ogre.", "d20 [15]"),
        (evening.lines[-1].reply,),
    ]
    assert evening.lines[-1].reply.startswith("Ring of Flame.")
    assert (evening.glance.d20s.faces, evening.glance.loot) == ((15,), {"Tobin": ["Ring of Flame"]})


# Each is what two tables are told, and the dice that they throw. The players cannot tell which.
DIFFERENCES = {
    "icrpg": [
        (["note the mayor is a vampire"], ["note the mayor is a saint"]),
        (["the mayor is a vampyre"], ["search saint"]),
        (
            ["add troll with 4 hearts", "troll takes 3"],
            ["add troll with 5 hearts", "troll takes 3"],
        ),
        ([(1,), "secret Reyna wisdom check"], [(20,), "secret Reyna wisdom check"]),
        (["set goblin 1 hearts to 4"], ["give goblin 1 a heart"]),
        (["secret Tobin takes 3"], ["secret Tobin takes 4"]),
        (["secret goblin 3 takes 10"], ["secret goblin 3 takes 2"]),
        ([(47,), "secret roll loot cursed for Tobin"], [(3,), "secret roll loot cursed for Tobin"]),
        ([(2,), "roll on Doomvault details"], [(9,), "roll on Doomvault details"]),
        (["secret timer every d2 rounds called ambush"], ["secret timer 1 called spies"]),
        (["generate a monster"], ["generate an adventure"]),
        (["roll loot cursed for Reyna", "undo"], ["new scene The Trap", "undo"]),
        (["secret countdown 2 seconds", 3], []),
        (["target 12 and secret roll d20"], ["target 12 and secret roll 2d20"]),
    ],
    "vast-grimm": [
        ([(1, 2, 3), "secret Mara infection roll"], [(6,), "secret Mara infection roll"]),
        ([(1,), "secret Jinx agility test"], [(20,), "secret Jinx agility test"]),
        (["set raider 1 maximum hit points to 9"], ["set raider 1 hit points to 3"]),
        (["generate a starship"], ["note the ship is a trap"]),
    ],
}
IN_THE_OPEN = {
    "icrpg": [["next round"], [(14, 1), "Krodar attacks the ogre"], ["Tobin takes 0"], ["recap"]],
    "vast-grimm": [[(5, 2), "new day"], [(9,), "Jinx agility test"], ["recap"], ["next round"]],
}


@pytest.mark.parametrize(("game", "seed"), [*(("icrpg", n) for n in range(4)), ("vast-grimm", 0)])
def test_nothing_that_the_players_read_or_hear_depends_on_a_secret(game, seed):
    chance, tables = random.Random(seed), [Table(party=True, game=game, seed=n) for n in (1, 2)]
    spoken, pairs = ([], []), chance.sample(DIFFERENCES[game], k=len(DIFFERENCES[game]))
    for pair in [(["hide foe hit points"],) * 2, *pairs]:
        openly = chance.choice(IN_THE_OPEN[game])
        for table, steps, said in zip(tables, pair, spoken, strict=True):
            for step in steps:
                {tuple: table.play, int: table.wait, str: table.say}[type(step)](step)
            table.play(*openly)
            said += [table.say(phrase).spoken for phrase in ("recap", "the evening at a glance")]

    one, other = ([timeless(text) for text in every_version(table)] for table in tables)
    assert (one, spoken[0]) == (other, spoken[1])
    assert timeless(every_version(tables[0], False)[0]) != timeless(
        every_version(tables[1], False)[0]
    )


def test_a_name_is_never_taken_for_a_pointer_to_the_screen():
    table = Table(party=True)
    table.play("add obstacle Iron Screen with 1 heart", (7,), "roll on Doomvault details")
    assert table.evening(for_players=True).lines[-1].reply == "Iron Screen, 10 effort."


def timeless(text):
    return re.sub(r"\d\d:\d\d(:\d\d)?", "", text)
