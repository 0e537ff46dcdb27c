from contextlib import asynccontextmanager, closing

import pytest

from companion.app.campaigns import open_archive
from companion.speech.messages import Heard
from companion.tui.review import ReviewApp
from tests.conftest import PARTY, exchanges, say
from tests.screens import opened, running

pytestmark = pytest.mark.usefixtures("no_sound")


@pytest.fixture
def campaign():
    rounds = ["next round", *["Reyna dexterity check"] * 8]
    say(*PARTY, "new scene Mirror Lake", *rounds, "note the [/]half-orc[b] has Krodar's axe")
    say(*rounds, "new scene The Stair", "cursed loot 47", *rounds, "end session")
    say("Tobin takes 4", "make that 6", "Krodar takes 1", "undo", "cursed loot 3")


@asynccontextmanager
async def reviewing():
    with closing(open_archive(None)) as archive:
        async with running(ReviewApp(archive, "[/]Fridays")) as screen:
            yield screen


async def test_it_opens_on_the_latest_evening_and_goes_by_scene_and_round(campaign):
    async with reviewing() as screen:
        for text in ("Session 2", "Tobin takes 4 [corrected]", "Krodar takes 1 [undone]"):
            await screen.shows(text)
        await screen.shows("damage: Tobin, amount 6")
        await screen.press("right", "left")
        await screen.shows("add hero Krodar")
        await screen.press("s")
        await screen.shows("› new scene Mirror Lake")
        await screen.press("r", "r")
        await screen.shows("Round 2. Krodar.")
        await screen.press("s")
        await screen.shows("Ring of Flame")
        await screen.press("S")
        await screen.shows("› new scene Mirror Lake")
        await screen.press("e", "up", "enter")
        await screen.shows("Tobin takes 4")


async def test_filters(campaign):
    async with reviewing() as screen:
        await screen.press("h", *"Tob", "enter")
        await screen.shows("2 lines")
        await screen.shows("Krodar takes 1", present=False)
        await screen.press("k", *"Loot", "enter")
        await screen.shows("No such lines")
        await screen.press("h", "home", "enter")
        await screen.shows("› cursed loot 3")
        await screen.press("left")
        await screen.shows("› cursed loot 47")


async def test_a_search_covers_every_evening_and_leads_to_the_place(campaign):
    async with reviewing() as screen:
        await screen.press("slash", *"half-orc Krodar's")
        await screen.shows("the [/]half-orc[b] has")
        await screen.shows("1 line")
        await screen.press("enter", "down", "enter")
        await screen.shows("Round 2. Krodar.")
        assert "[/]half-orc" in screen.text
        await screen.press("slash", '"')
        await screen.shows("No matches.")
        await screen.press("backspace")
        await screen.shows("add hero Krodar")


async def test_the_evening_at_a_glance(campaign):
    async with reviewing() as screen:
        await screen.press("g")
        await screen.shows("Tobin 0 6 0 0")
        await screen.press("left")
        await screen.shows("24 d20s")
        await screen.press("escape")
        await screen.shows("add hero Krodar")
        await screen.press("escape")
        assert screen.app.return_code == 0


async def test_an_empty_campaign_says_so():
    async with reviewing() as screen:
        await screen.press("left", "s", "g", "g", "slash", "a", "enter")
        await screen.shows("Nothing has been played yet.")


async def test_one_key_from_the_table_which_plays_on_behind_it(campaign):
    async with opened() as screen:
        await screen.enter("transcribe the table")
        await screen.shows("TRANSCRIBING")
        await screen.press("f5")
        await screen.shows("Search all of")
        await screen.shows("TRANSCRIBING")
        await screen.press("ctrl+z", "slash", "x")
        screen.app._runtime.post(Heard("target 17", 0))
        await screen.press("f5")
        await screen.shows("Target 17.")
        assert (screen.typed, exchanges("typed")[-1].heard) == ("", "transcribe the table")


async def test_another_campaign_of_the_same_game_brings_its_own_log():
    async with opened() as screen:
        await screen.enter("note the first one")
        await screen.enter("search first")
        await screen.shows("Session 1,")
        await screen.enter("new campaign Second")
        await screen.shows("Second, a new ICRPG campaign.")
        await screen.shows("the first one", present=False)
