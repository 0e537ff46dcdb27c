"""The notes, the foes' actions, sheets and the list of hit points, at both sizes of terminal."""

import re
from dataclasses import replace

import pytest

from companion.prep.adventure import Line, Section
from companion.tui.display import DisplayApp
from companion.tui.roster import Roster
from tests.conftest import PARTIES, exchanges, say
from tests.screens import CRYPT, HEROES, LARGE, SMALL, keep, opened, running
from tests.test_display import Watcher

pytestmark = pytest.mark.usefixtures("no_sound")

both_sizes = pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])


def prepare(*sections):
    keep(replace(CRYPT, sections=sections))


def section(name, **fields):
    return Section(name, 1, [Line(2, "target 11")], **fields)


def enter_the_crypt():
    keep(CRYPT)
    say(*HEROES, "scene The Bell Crypt", "roll d20", *["what's the target"] * 16)


async def test_on_a_small_screen_notes_and_actions_are_each_a_key_away():
    enter_the_crypt()
    async with opened() as screen:
        await screen.shows("F8 notes F9 foes ^S sheet")
        await screen.shows("cave roper 20/20")
        assert "Wet steps" not in screen.text
        assert "Lash" not in screen.text
        await screen.press("f8")
        for text in ("Read aloud", "Wet steps lead down", "For your eyes", "keep chanting"):
            await screen.shows(text)
        await screen.press("f9")
        await screen.shows("Lash: A weapon attack")
        assert "Wet steps" not in screen.text
        await screen.press("f9")
        await screen.shows("Lash", present=False)


async def test_a_large_screen_keeps_them_in_view_until_it_is_made_small():
    enter_the_crypt()
    async with opened(size=LARGE) as screen:
        for text in ("Wet steps", "abbot's key", "Lash:", "Greedy Eaters", "STR +3", "monk 10"):
            await screen.shows(text)
        await screen.enter("Reyna's turn")
        await screen.shows("DEX +3")
        await screen.resize(*SMALL)
        await screen.shows("Wet steps", present=False)
        await screen.resize(*LARGE)
        await screen.shows("Wet steps")
        await screen.enter("new scene Road")
        await screen.shows("Wet steps", present=False)
        await screen.shows("Lash:", present=False)
        await screen.press("ctrl+z")
        await screen.shows("Wet steps")


async def test_play_goes_on_under_an_open_panel():
    enter_the_crypt()
    async with opened() as screen:
        await screen.press("f9")
        await screen.shows("Monk (10)")
        await screen.enter("kill monk 3")
        await screen.shows("Monk (9)")
        await screen.shows("› kill monk 3")
        await screen.enter("kill the cave roper")
        await screen.shows("Lash", present=False)
        await screen.press("escape")
        await screen.shows("Monk (9)", present=False)


@both_sizes
async def test_long_notes_scroll_and_the_next_scene_starts_at_its_top(size):
    prepare(
        section("Hall", read_aloud=[f"Pillar {n}." for n in range(60)], page=31),
        section("Cellar", read_aloud=[f"Barrel {n}." for n in range(60)]),
    )
    say("scene Hall", "add cave roper")
    async with opened(size=size) as screen:
        await screen.press("f8")
        await screen.shows("Hall, page 31")
        await screen.shows("Pillar 0.")
        assert "│ Pillar 59." not in screen.text
        await screen.press(*["pagedown"] * 13)
        await screen.shows("│ Pillar 59.")
        await screen.enter("next scene")
        await screen.shows("Barrel 0.")


async def test_long_notes_leave_room_for_the_foes():
    prepare(section("Hall", read_aloud=["A pillar."] * 200))
    say("scene Hall", "add cave roper", "what's the target")
    async with opened(size=LARGE) as screen:
        await screen.shows("A pillar.")
        await screen.shows("Greedy Eaters")


async def test_what_the_gm_wrote_stays_text():
    prepare(section("Hall [b]", notes=["[/] a [red]note"], read_aloud=["[link=x]Say[/link] $x"]))
    say("scene Hall [b]", "add hero A[/]b")
    async with opened() as screen:
        await screen.press("f8")
        for text in ("─ Hall [b] ─", "│ [/] a [red]note", "[link=x]Say[/link] $x"):
            await screen.shows(text)
        await screen.press("ctrl+s")
        await screen.shows("─ A[/]b ─")


async def test_notes_are_neither_spoken_nor_shown_to_the_players():
    keep(CRYPT)
    async with opened(size=LARGE) as screen:
        await screen.enter("scene The Bell Crypt")
        await screen.press("f8", "f9")
        await screen.shows("Wet steps")
    told = [text for each in exchanges("typed") for text in (each.spoken, each.public)]
    async with running(DisplayApp(feed := Watcher()), LARGE) as display:
        await display.shows("Bell")
        told.append(display.text)
    feed.close()
    assert "The Bell Crypt" in told[0]
    assert not re.search("Wet steps|abbot", " ".join(told))


async def test_the_sheet_starts_with_whoever_is_up_and_goes_round():
    say(*HEROES, "Reyna's turn", "Reyna is stunned for 2 rounds", "secret Reyna is cursed")
    say("cursed loot 47", "give it to Reyna")
    async with opened() as screen:
        await screen.shows("▸ Reyna")
        await screen.press("ctrl+s")
        for text in ("DEX +3", "stunned, 2 rounds; cursed (secret)", "│ Ring of Flame: Your"):
            await screen.shows(text)
        for name in ("Tobin", "Sable", "Krodar"):
            await screen.press("f10")
            await screen.shows(f"─ {name} ─")
        await screen.enter("Krodar takes 4")
        await screen.shows("6 of 10 HP, armor 12")
        await screen.enter("remove Krodar")
        await screen.shows("─ Krodar ─", present=False)


async def test_with_nothing_to_show_each_panel_says_so():
    async with opened() as screen:
        for key, text in {"f8": "has no prep", "f9": "No foes", "ctrl+s": "no heroes"}.items():
            await screen.press(key)
            await screen.shows(text)


async def test_ten_monks_and_four_heroes_fit_with_their_hit_points():
    enter_the_crypt()
    say("monk 7 takes 3", "monk 2 is stunned", "countdown 5 minutes")
    async with opened() as screen:
        for text in ("Krodar 10/10", "Sable 10/10", "7:7", "10:10", "monk 2 10/10", "gate 20/20"):
            await screen.shows(text)
        assert "stunned" in screen.text
        assert screen.app.query_one(Roster).max_scroll_y == 0


async def test_they_fit_in_vast_grimm_too():
    heroes = [line for line in PARTIES["vast-grimm"] if line.startswith("add hero")]
    say("play Vast Grimm", *heroes, "add hero Wort with 2 favors", "add 10 astro zombies")
    say("timer 3", "Mara is stunned")
    async with opened() as screen:
        for text in ("Wort 6/6", "astro zombies", "10:", "stunned"):
            await screen.shows(text)
        assert screen.app.query_one(Roster).max_scroll_y == 0
        await screen.press("f9")
        await screen.shows("Astro zombie (10)")


async def test_a_long_name_keeps_its_number_and_a_long_list_scrolls():
    kinds = ["ant", "bat", "cat", "dog", "eel", "fox", "gnu", "hen", "imp"]
    say("add 2 twisted laboratory assistants", *(f"add 2 {kind}s" for kind in kinds))
    async with opened() as screen:
        await screen.shows("… 2 10/10")
        assert "imp 2 " not in screen.text
        await screen.press(*["shift+down"] * 5)
        await screen.shows("imp 2 10/10")


async def test_a_reply_taller_than_the_log_is_shown_from_its_first_line():
    enter_the_crypt()
    async with opened() as screen:
        await screen.enter("status")
        await screen.shows("› status")
        await screen.shows("Target 13. Krodar 10")
        await screen.enter("target 14")
        await screen.shows("Target 14.")
