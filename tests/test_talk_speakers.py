"""Kept talk names who spoke: in the journal, searches, the review screen and exports."""

import csv
import io
import json
from contextlib import closing
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from markdown_it import MarkdownIt

from companion.app.campaigns import open_archive, open_conversation, open_journal
from companion.common.speakers import A_PLAYER, SOMEONE, THE_GM, Speaker, Voice
from companion.dice import Dice
from companion.review.formats import WRITERS
from companion.speech import loading
from companion.speech.messages import TranscribedTalk
from companion.speech.setup import weights
from companion.storage.journal import Talk
from companion.storage.journal.search import Scope
from companion.tui.review import ReviewApp
from tests.conftest import PARTY, RECORDINGS, Table, run, say, sql
from tests.screens import opened, running
from tests.test_exports import Page, exported

REYNA, TOBIN = Speaker(Voice.PLAYER, "Reyna"), Speaker(Voice.PLAYER, "Tobin")
SECOND_PLAYER = Speaker(Voice.PLAYER, number=2)
TALK = [
    (THE_GM, "The ferryman holds out his hand."),
    (REYNA, "I pay the ferryman."),
    (SECOND_PLAYER, "Is there room in the boat?"),
    (A_PLAYER, "Reyna has all our coin."),
    (SOMEONE, "More tea?"),
]
NAMED = [
    "GM: The ferryman holds out his hand.",
    "Reyna: I pay the ferryman.",
    "Player 2: Is there room in the boat?",
    "Player: Reyna has all our coin.",
    "More tea?",
]


def keep(*talk):
    with closing(open_conversation(None, Dice())) as conversation:
        conversation.hear("transcribe the table")
        for speaker, text in talk:
            conversation.keep_talk(text, speaker=speaker)


def stored():
    with closing(open_archive(None)) as archive:
        return [(each.speaker, each.text) for each in archive.journal.talk.of(1)]


def logged_talk(*options):
    lines = run("log", *options).stdout.splitlines()
    return [line.partition("  ~ ")[2] for line in lines if "  ~ " in line]


@pytest.fixture
def evening():
    say(*PARTY)
    keep(*TALK)


@pytest.fixture
def transcribe(monkeypatch):
    """Runs `companion transcribe` with a transcriber that gives the lines that it is told to."""
    monkeypatch.setattr(weights, "fetch", lambda size: None)

    def transcribe(*talk):
        lines = [
            TranscribedTalk(text, 10 * place, 10 * place + 5, speaker)
            for place, (speaker, text) in enumerate(talk)
        ]
        transcriber = SimpleNamespace(recording=lambda *arguments: lines)
        monkeypatch.setattr(loading, "load_transcriber", lambda size: transcriber)
        return run("transcribe", RECORDINGS / "02-talk.flac").stdout.splitlines()

    return transcribe


def test_each_kind_of_speaker_is_kept_and_logged(evening):
    assert (stored(), logged_talk()) == (TALK, NAMED)


@pytest.mark.parametrize(
    ("words", "places"),
    [
        ("ferryman", [0, 1]),
        ("Reyna ferryman", [1]),
        ("ferry REYNA's", [1]),
        ('Reyna "pay the ferryman"', [1]),
        ("Tobin ferryman", []),
        ("Reyna", [1, 3]),
        ("the GM", [0]),
        ("gm ferryman", [0]),
        ("player 2", [2]),
        ('"Player 2" boat', [2]),
        ("player", [2, 3]),
        ("play", []),
        ("players", []),
        ("2", []),
        ("room 2", []),
        ("speaker: GM", []),
    ],
)
def test_a_search_takes_a_speakers_name_as_a_word_of_their_talk(evening, words, places):
    assert logged_talk("--search", words) == [NAMED[place] for place in places]


def test_one_word_of_a_name_finds_its_speaker_whatever_the_accents():
    keep((Speaker(Voice.PLAYER, "Zoë the Bold"), "Onward."))
    assert logged_talk("--search", "zoe onward") == ["Zoë the Bold: Onward."]


@pytest.mark.parametrize(
    ("commands", "remarks", "shown"),
    [(2, 300, (3, 7)), (20, 20, (5, 5)), (20, 1, (9, 1)), (20, 0, (10, 0))],
)
def test_a_heros_commands_and_talk_do_not_hide_each_other(commands, remarks, shown):
    table = Table()
    table.play("add hero Reyna", "transcribe the table", *["Reyna dexterity check"] * commands)
    for number in range(remarks):
        table.conversation.keep_talk(f"Remark {number}.", speaker=REYNA)
    lines = table.say("search Reyna").shown.splitlines()
    matches = [line for line in lines if line.startswith("Session 1")]
    talk = [line for line in matches if "Reyna: Remark" in line]
    assert (len(matches) - len(talk), len(talk)) == shown


def test_a_spoken_search_shows_the_speaker_and_says_only_the_count(table):
    table.play("transcribe the table")
    table.conversation.keep_talk("I pay the ferryman.", speaker=REYNA)
    reply = table.speak("GM", "Companion, search Reyna ferryman")
    assert reply.spoken == "One match, on screen."
    assert "Reyna: I pay the ferryman." in reply.shown


def test_json_and_csv_add_a_speaker_after_all_that_they_had(evening, tmp_path):
    keys = "session at source scene round heard understood dice reply details secret fate seconds"
    [session] = json.loads(exported(tmp_path / "a.json"))["sessions"]
    rows = list(csv.DictReader(io.StringIO(exported(tmp_path / "a.csv"))))
    for lines, nobody in ((session["lines"], None), (rows, "")):
        assert list(lines[0]) == [*keys.split(), "speaker"]
        assert [(line["speaker"], line["heard"]) for line in lines[-len(TALK) :]] == [
            (speaker.name or nobody, text) for speaker, text in TALK
        ]
        assert {line["speaker"] for line in lines[: -len(TALK)]} == {nobody}


@pytest.mark.parametrize("hero", ["Reyna", "<b>a</b> &amp;", "*x* [y](z) `w`_", "=A1;+2", "Back\\"])
def test_a_name_stays_text_in_every_export(hero, tmp_path):
    keep((Speaker(Voice.PLAYER, hero), "Onward."))
    markdown = MarkdownIt("gfm-like", {"linkify": False}).render(exported(tmp_path / "a.md"))
    for page in map(Page, (exported(tmp_path / "a.html"), markdown)):
        assert f"{hero}: Onward." in page.text
        assert not page.tags & {"a", "b"}
    *_, row = csv.DictReader(io.StringIO(exported(tmp_path / "a.csv")))
    assert row["speaker"] == {"=A1;+2": "'=A1;'+2"}.get(hero, hero)


def test_the_players_version_has_no_talk_and_no_speakers(tmp_path):
    say("roll d6")
    keep((Speaker(Voice.PLAYER, "Zephyrine"), "I pay the ferryman."))
    for ending in WRITERS:
        text = exported(tmp_path / f"a{ending}", "--for-players")
        assert ("Zephyrine" in text, "ferryman" in text) == (False, False)
    assert run("log", "--for-players", "--search", "Zephyrine").stdout == ""


async def test_the_review_screen_names_speakers_and_filters_by_them():
    say("add hero Reyna")
    keep(*TALK, (Speaker(Voice.PLAYER, "[/]Odo[b]"), "Onward."))
    with closing(open_archive(None)) as archive:
        async with running(ReviewApp(archive, "Fridays")) as screen:
            for line in (*NAMED, "[/]Odo[b]: Onward."):
                await screen.shows(f"~ {line}")
            await screen.press("h", *"Rey", "enter")
            await screen.shows("~ GM:", present=False)
            await screen.shows("~ Reyna: I pay the ferryman.")
            await screen.press("h", "end", "enter")
            await screen.shows("1 line")
            await screen.shows("~ [/]Odo[b]: Onward.")


async def test_a_name_stays_text_in_a_search_at_the_table(no_sound):
    keep((Speaker(Voice.PLAYER, "[/]Odo[b]"), "Onward."))
    async with opened() as screen:
        await screen.enter("search Odo")
        await screen.shows("[/]Odo[b]: Onward.")


def test_transcribe_prints_and_stores_each_speaker(transcribe):
    printed = transcribe(*TALK)
    assert printed == [f"0:00:{place}0  {line}" for place, line in enumerate(NAMED)]
    assert stored() == TALK


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        (SOMEONE, REYNA, REYNA),
        (SOMEONE, A_PLAYER, A_PLAYER),
        (A_PLAYER, SECOND_PLAYER, SECOND_PLAYER),
        (SECOND_PLAYER, THE_GM, THE_GM),
        (TOBIN, REYNA, REYNA),
        (REYNA, SECOND_PLAYER, REYNA),
        (THE_GM, SOMEONE, THE_GM),
    ],
)
def test_transcribing_again_adds_no_line_and_forgets_no_speaker(transcribe, first, second, kept):
    transcribe((first, "Onward."))
    transcribe((second, "Onward."))
    assert stored() == [(kept, "Onward.")]
    for name in {first.name, second.name} - {"", "Player"}:
        assert bool(logged_talk("--search", name)) == (name == kept.name)


def test_a_line_that_is_cut_sooner_the_second_time_replaces_the_first(transcribe):
    transcribe((SOMEONE, "We go onward now. I follow."))
    transcribe((THE_GM, "We go onward now."))
    assert stored() == [(THE_GM, "We go onward now.")]


def test_erasing_talk_erases_who_spoke(table, tmp_path):
    def on_disk(word):
        return any(word in file.read_bytes() for file in tmp_path.glob("campaign.db*"))

    for hero in ("Xanthippe", "Zephyrine"):
        speaker = Speaker(Voice.PLAYER, hero)
        table.journal.talk.add(Talk(1, datetime.now(UTC), "Onward.", "night.mp3", 0, speaker))
    assert on_disk(b"ephyrine")
    table.say("erase the talk")
    table.say("yes")
    assert (on_disk(b"ephyrine"), on_disk(b"anthippe")) == (False, False)
    assert table.archive.search("Zephyrine", Scope()) == []


def test_speakers_come_back_from_a_backup(evening, tmp_path, monkeypatch):
    run("backup", tmp_path / "safe")
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "another computer"))
    run("restore", tmp_path / "safe")
    assert (stored(), logged_talk("--search", "Reyna ferryman")) == (TALK, [NAMED[1]])


def test_a_voice_of_no_known_kind_is_reported_as_damage(evening):
    with closing(open_journal(None, reading=True)) as journal:
        path = journal.path
    sql(path, "UPDATE talk SET voice = 'parrot'")
    done = run("log")
    assert (done.exit_code, "is damaged" in done.stderr) == (1, True)
