"""Real key presses, on a machine with no sound at all."""

import asyncio

import pytest
from textual import events
from textual.widgets import Digits

from companion.common.speakers import THE_GM, Speaker, Voice
from companion.speech.messages import Heard
from tests.conftest import PARTIES, PARTY, companion
from tests.screens import opened

pytestmark = pytest.mark.usefixtures("no_sound")


async def test_with_no_sound_one_line_says_so_and_typing_works():
    async with opened([15, 3]) as screen:
        await screen.enter("hard STR attempt")
        await screen.shows("d20 [15] = 15 against 13 (10, hard)")
        await screen.shows("typing only")
        await screen.shows("No PortAudio. On Linux, run: sudo apt install")
        assert screen.text.count("No PortAudio") == 1


async def test_the_whole_scene_fits_and_comes_back_after_a_restart():
    companion("say", *PARTY, "Reyna's turn", "timer 3 called flood", "ogre takes 7")
    async with opened() as screen:
        await screen.enter("countdown 5 minutes")
        await screen.shows("countdown 4:5")
    async with opened() as screen:
        for text in ("▸ Reyna 10/10", "ogre 23/30", "door 10/10", "flood 3 rounds", "paused 4:5"):
            await screen.shows(text)
        assert screen.app.query_one(Digits).value == "12"
        await screen.press("up")
        assert screen.typed == "countdown 5 minutes"


async def test_what_the_gm_types_stays_text():
    async with opened() as screen:
        await screen.enter("note [/] and [b]old")
        await screen.shows("› note [/] and [b]old")
        await screen.enter("add hero A[/]b")
        await screen.shows("A[/]b 10/10")


async def test_completion_and_history():
    companion("say", *PARTY)
    async with opened() as screen:
        await screen.shows("Krodar 10/10")
        await screen.press("k", "r", "tab", "a", "t")
        await screen.shows("attacks attack")
        assert screen.typed == "Krodar at"
        await screen.press("up")
        assert screen.typed == "target 12"
        await screen.press("down")
        assert screen.typed == "Krodar at"
        await screen.press("escape")
        assert screen.typed == ""


async def test_keys_in_a_burst_and_pasted_lines_keep_their_order():
    async with opened() as screen:
        for key in [*"d4x", "backspace", "enter", *"d6", "enter"]:
            screen.app.post_message(events.Key(key, key if len(key) == 1 else None))
        screen.app.post_message(events.Paste("target 14\r\ntarget up 1\r\n"))
        await screen.shows("Target 15.")
        await screen.press(*"note ")
        screen.app.post_message(events.Paste("one\ntarget 2"))
        await screen.shows("note one target 2")
    heard = [
        line.partition("> ")[2] for line in companion("log").stdout.splitlines() if ">" in line
    ]
    assert heard == ["d4", "d6", "target 14", "target up 1"]


async def test_an_alarm_rings_while_the_gm_types():
    async with opened() as screen:
        await screen.enter("countdown 1 second")
        await screen.press(*"roll")
        await screen.shows("Time!")
        assert screen.typed == "roll"


async def test_function_keys():
    async with opened() as screen:
        await screen.press("f3")
        await screen.shows("muted F1")
        await screen.press("f2")
        await screen.shows("Not listening.")
        await screen.press("x")
        await screen.shows("› start listening")
        await screen.press("f1")
        await screen.shows("Type to search the commands")


async def test_a_phrase_from_another_terminal_appears():
    async with opened() as screen:
        await screen.shows("typing only")
        await asyncio.to_thread(companion, "say", "add troll")
        await screen.shows("troll 10/10")


@pytest.mark.parametrize("key", ["f4", "enter"])
async def test_a_key_lets_one_phrase_in(key):
    async with opened() as screen:
        await screen.enter("push to talk")
        await screen.shows("Press F4 or Enter")
        screen.app._runtime.post(Heard("target 13", 0))
        await screen.press(key)
        for phrase in ("target 14", "target 15"):
            screen.app._runtime.post(Heard(phrase, 0))
        await screen.enter("target up 2")
        await screen.shows("Target 16.")
        assert "Target 13." not in screen.text


async def test_enter_invites_no_talk_on_the_open_microphone():
    async with opened([7]) as screen:
        await screen.press("enter")
        screen.app._runtime.post(Heard("status", 0))
        await screen.enter("secret roll d20")
        await screen.shows("secret 7.")
        assert "Target 10." not in screen.text


async def test_vast_grimm_shows_its_own_figures():
    async with opened([1, 3, 1, 4, 6, 4]) as screen:
        await screen.enter("add hero Krodar")
        await screen.shows("Krodar 10/10")
        await screen.enter("play Vast Grimm")
        await screen.shows("agility test DR 14")
        await screen.shows("Krodar", present=False)
        companion("say", *PARTIES["vast-grimm"])
        await screen.shows("hatch 18/18")
        await screen.enter("new day")
        await screen.enter("Mara is infected")
        for text in ("Day 2 · 1 torment", "3 favors, 6 NP", "würm: Tergus", "Step on a Crack"):
            await screen.shows(text)


async def test_a_new_gm_is_offered_the_tour():
    async with opened() as screen:
        await screen.shows('"tour"')
        await screen.enter("tour")
        await screen.shows("To begin")
        await screen.enter("next scene")
        await screen.shows("tide 3")


async def test_a_long_listing_is_shown_from_its_top():
    async with opened() as screen:
        await screen.enter("show table ancient loot")
        await screen.shows("1 Moldy Buns")
        await screen.enter("target 14")
        await screen.shows("Target 14.")


async def test_a_near_miss_is_offered_on_a_passing_line_and_a_key_takes_it():
    companion("say", *PARTY)
    async with opened([12]) as screen:
        await screen.enter("Reyna, dexterity check with advantage")
        await screen.shows("Did you mean Reyna dexterity check? F6")
        await screen.press("f6")
        await screen.shows("Success, Reyna, 15.")
        await screen.shows("Did you mean", present=False)


async def test_the_screen_names_who_spoke_but_not_their_talk_and_a_key_corrects_it(table):
    table.learn("GM")
    async with opened() as screen:
        screen.hear(Heard("target 15", 1, speaker=THE_GM))
        await screen.shows("♪ GM: target 15")
        screen.hear(Heard("pass the pretzels", 2, speaker=Speaker(Voice.PLAYER, "Reyna")))
        await screen.shows("♪ Reyna F1 help")
        await screen.press("f7")
        await screen.shows("♪ GM F1 help")
        assert "pretzels" not in screen.text


async def test_a_damaged_voice_gets_a_line_and_the_table_opens(home):
    (home / "voices").mkdir(parents=True)
    (home / "voices/gm.json").write_text("{")
    async with opened() as screen:
        await screen.shows('"roll call"')
        await screen.enter("target 14")
        await screen.shows("Target 14.")
        assert screen.text.count("Can't read the voice") == 1
