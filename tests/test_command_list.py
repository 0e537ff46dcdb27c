"""F1, and the search that it shares with "help"."""

import pytest

from companion.commands.catalogue import rules_of
from companion.commands.session.guide import by_topic, matching
from companion.games import GAMES
from tests.conftest import exchanges, say
from tests.screens import LARGE, opened

pytestmark = pytest.mark.usefixtures("no_sound")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("search", "first"),
    [("damage", "damage"), ("Cancel  TIM", "cancel_timer"), ("notes", "note"), ("undo", "undo")],
)
def test_a_search_puts_the_plainest_command_first(game, search, first):
    assert matching(rules_of(GAMES[game]).values(), search)[0].name == first


@pytest.mark.parametrize("game", GAMES)
def test_each_command_is_found_by_its_topic(game):
    rules = rules_of(GAMES[game]).values()
    for topic, members in by_topic(rules).items():
        assert set(members) <= set(matching(rules, topic)), topic


async def test_topics_open_and_close_and_checks_have_one():
    async with opened(size=LARGE) as screen:
        await screen.shows("typing only")
        await screen.press("f1")
        await screen.shows("Campaigns play ICRPG")
        assert screen.text.lower().count("checks") == 1
        await screen.press("down", "enter")
        await screen.shows("roll weapon effort")
        await screen.press("escape")
        await screen.shows("Campaigns play ICRPG")
        await screen.press("escape")
        await screen.shows("Type a phrase")


async def test_a_command_that_is_found_goes_to_the_line_and_is_not_run():
    say("add hero Fenn")
    async with opened() as screen:
        await screen.shows("Fenn 10/10")
        await screen.press("f1", *"damage")
        await screen.shows("Fenn takes 4")
        await screen.press("ctrl+z", "enter")
        await screen.shows("Fenn 10/10")
        assert screen.typed == "Fenn takes 4"
        await screen.press("backspace", "2", "enter")
        await screen.shows("Fenn 8/10")
    assert [each.heard for each in exchanges("typed")] == ["add hero Fenn", "Fenn takes 2"]


async def test_a_search_that_finds_nothing_says_so_and_the_draft_is_kept():
    async with opened() as screen:
        await screen.shows("typing only")
        await screen.press(*"roll", "f1", *"[/]zzz")
        await screen.shows("No command has those words.")
        await screen.press("down", "pagedown", "enter", "f1")
        await screen.shows("typing only")
        assert screen.typed == "roll"
