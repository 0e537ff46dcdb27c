"""The players' display."""

import textwrap
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from companion.app.campaigns import open_archive
from companion.app.display_feed import DisplayFeed
from companion.storage.home import Home
from companion.tui.display import DisplayApp, Sign
from companion.tui.lettering import huge
from tests.conftest import PARTY, Table, say
from tests.screens import opened, running


class Watcher(DisplayFeed):
    seconds_ahead = 0

    def __init__(self):
        super().__init__(
            lambda: Home.find().name(None, "icrpg"),
            open_archive,
            lambda: datetime.now(UTC) + timedelta(seconds=self.seconds_ahead),
        )


@pytest.fixture(autouse=True)
def _plain_terminal(monkeypatch):
    monkeypatch.delenv("TERM_PROGRAM", raising=False)


@pytest.fixture
def feed():
    say(*PARTY)
    with closing(Watcher()) as feed:
        yield feed


def draws(screen, text):
    [sign] = (each for each in screen.app.query(Sign) if each.text == text)
    rows = huge(text, *sign.size).splitlines()
    return len(rows) > 3 and all(row in screen.text for row in rows)


async def test_it_is_live_huge_and_has_no_secrets(feed, home):
    async with running(DisplayApp(feed)) as screen:
        say("target 15", "Reyna's turn", "timer 3 called [/]flood", "secret timer 7 called ambush")
        say(
            "secret countdown 5 minutes called doom", "countdown 2 minutes", "pause countdown first"
        )
        await screen.shows("Countdown, paused")
        await screen.shows("[/]flood: rounds left")
        assert all(draws(screen, text) for text in ("15", "Reyna", "3", "2:00"))
        assert sum(sign.display for sign in screen.app.query(Sign)) == 4
        assert not {"ambush", "doom"} & set(screen.text.lower().split())

        before = (home / "campaigns/icrpg.db-wal").read_bytes()
        await screen.enter("target 3")
        assert (home / "campaigns/icrpg.db-wal").read_bytes() == before
        say("play Vast Grimm")
        await screen.shows("─ DR ─")


async def test_both_screens_are_marked_while_talk_is_kept_and_not_after_a_start(feed, no_sound):
    say("transcribe the table")  # As a crash would leave it.
    assert feed.look().transcribing
    async with opened() as table:
        await table.shows("Krodar 10/10")
        assert (feed.look().transcribing, "TRANSCRIBING" in table.text) == (False, False)
        await table.enter("transcribe the table")
        await table.shows("TRANSCRIBING")
        async with running(DisplayApp(feed)) as display:
            await display.shows("TRANSCRIBING")
    assert not feed.look().transcribing


def test_a_countdown_runs_between_saves_stops_with_the_table_and_ends_at_nought(feed, home):
    table = Table(home / "campaigns/icrpg.db")

    def left(seconds_on):
        feed.seconds_ahead = seconds_on
        return [timer.remaining for timer in feed.look().timers]

    table.say("countdown 60 seconds")
    assert (left(-99), left(2)[0] <= 58, left(600)) == ([60], True, [55])
    table.wait(60)
    assert (left(0), left(60)) == ([0], [])


def test_it_can_be_started_before_there_is_a_campaign(home, monkeypatch):
    monkeypatch.setattr("companion.app.display_feed._LOOK_AGAIN_SECONDS", 0)
    with closing(Watcher()) as feed:
        assert (feed.look().target, home.exists()) == (10, False)
        say("target 14")
        assert feed.look().target == 14


@pytest.mark.parametrize("size", [(13, 4), (40, 10), (200, 50)])
def test_type_fills_the_room_and_no_more(size):
    rows = huge("12", *size).splitlines()
    width, height = len(rows[0]), len(rows)
    assert (width <= size[0], height <= size[1]) == (True, True)
    assert width > size[0] * 0.7 or height > size[1] * 0.6


def test_a_name_that_cannot_be_drawn_is_still_shown():
    assert huge("Zoë", 80, 9) == huge("ZOE", 80, 9) != "ZOE"
    assert (huge("龍", 80, 9), huge("Krodar", 10, 9)) == ("龍", "Krodar")


async def test_terminal_app_gets_coloured_cells_since_its_blocks_do_not_join(feed, monkeypatch):
    monkeypatch.setenv("TERM_PROGRAM", "Apple_Terminal")
    say("target 17")
    async with running(DisplayApp(feed), size=(80, 12)) as screen:
        await screen.shows("Target")
        assert not set("█▀▄") & set(screen.text)
        rows = [
            "".join(("#" if each.style.reverse else " ") * each.cell_length for each in strip)
            for strip in screen.app.screen._compositor.render_strips()
        ]
    drawn = textwrap.dedent("\n".join(row.rstrip() for row in rows)).strip("\n")
    assert drawn.splitlines() == [
        "  ##      ##########",
        "####              ##",
        "  ##            ##",
        "  ##          ##",
        "  ##          ##",
        "  ##          ##",
        "######        ##",
    ]
