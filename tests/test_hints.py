"""What is offered for a phrase that was not understood, and the names that help uses."""

import re

import pytest

from companion.commands.catalogue import rules_of
from companion.commands.session.examples import Examples
from companion.common.errors import Reason
from companion.games import GAMES
from tests.conftest import FILES, Table

SAMPLE_NAMES = re.compile(r"Krodar|Reyna|Tobin|Jinx|Gideon|Mara\b|ogre|goblin \d|raider \d")
CAST = ["add hero Fenn", "add hero Sister Maud", "add hero Pike", "add 2 orcs with 5 hit points"]


def table_of(game="icrpg", *more):
    table = Table(game=game)
    table.play(*CAST, "add troll with 9 hit points", *more)
    return table


def offered(exchange):
    lines = [line for line in exchange.shown.splitlines() if line.startswith("Try: ")]
    return [phrase for line in lines for phrase in line.removeprefix("Try: ").split(" · ")]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("phrase", "spoken", "shown"),
    [
        ("Krodar attacks the troll", "There is no Krodar here.", "Fenn, Sister Maud and Pike"),
        ("Krodar attacks the goblin", "There is no Krodar or goblin here.", "say: add goblin"),
        ("Fenn attacks the bog witch", "There is no bog witch here.", "orc 1, orc 2 and troll"),
        ("robin takes like 4 dmg", "There is no robin here.", "add hero Robin"),
        ("companion, Robin's turn", "There is no Robin here.", "add hero Robin"),
        ("orc 4 takes 2", "There is no orc 4 here.", "orc 1, orc 2"),
        ("wolf 2 takes 3", "There is no wolf 2 here.", "say: add wolf"),
        ("all wolves take 3", "There are no wolves here.", "say: add wolf"),
        ("tick avalanche", "There is no timer called avalanche.", "timer 4 called avalanche"),
        ("roll pastries", "There is no table called pastries.", "list tables"),
    ],
)
def test_a_name_that_is_not_in_play_is_said_to_be_missing(game, phrase, spoken, shown):
    exchange = table_of(game).say(phrase)
    assert (exchange.reason, exchange.spoken) == (Reason.NOT_FOUND, spoken)
    assert shown in exchange.shown


def test_the_advice_for_an_empty_scene_makes_the_phrase_work():
    table = Table()
    advice = re.findall(r"say: (.*)", table.say("Krodar attacks the goblin").shown)
    assert advice == ["add hero Krodar", "add goblin"]
    table.play(*advice, "Krodar attacks the goblin")


@pytest.mark.parametrize(
    "phrase", ["banana", "hello there", "Fenn blocks 4 damage", "Fenn is immune to poison"]
)
def test_other_unknown_words_are_not_taken_for_names(phrase):
    assert table_of().say(phrase).reason is Reason.NOT_UNDERSTOOD


@pytest.mark.parametrize(
    "phrase",
    [
        "secretly the vampire takes 4",
        "the vampire attacks Fenn, but don't tell them",
        "The vampire takes 4. Keep it secret.",
        "the dragon takes 4",
    ],
)
def test_a_missing_name_that_may_be_a_secret_is_not_spoken(phrase):
    exchange = table_of("icrpg", "secret timer 3 called dragon wakes").say(phrase)
    assert (exchange.reason, exchange.spoken, exchange.public) == (Reason.NOT_FOUND, "", "")


def test_a_secret_timer_is_in_no_example():
    table = table_of("icrpg", "secret timer 3 called ambush")
    assert "ambush" not in table.say("help timers").shown
    table.play("timer 3 called tide")
    assert "cancel timer tide" in table.say("help timers").shown


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("phrase", "hint"),
    [
        ("Pike takes 50 gold", "Pike takes 4"),
        ("skip Pike's turn", "Pike's turn"),
        ("extend timer to 5", "extend timer by 2"),
        ("don't kill the troll", "kill troll"),
    ],
)
def test_hints_share_words_and_names_with_the_phrase_and_can_be_said(game, phrase, hint):
    table = table_of(game)
    hints = offered(table.say(phrase))
    assert hint in hints
    assert all(map(table.language.read, hints))


def test_with_nobody_in_play_no_hint_names_anyone():
    assert not SAMPLE_NAMES.search(Table().say("takes 50 gold").shown)


@pytest.mark.parametrize("phrase", ["pass the salt", "I want some pizza", "who is winning"])
def test_with_nothing_alike_the_hint_is_help(phrase):
    exchange = table_of().say(phrase)
    assert not offered(exchange)
    assert exchange.shown.endswith("say: help")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("phrase", ["help", "help attack", "help hit points", "help note"])
def test_help_uses_the_names_in_play_or_else_the_samples(game, phrase):
    shown = table_of(game).say(phrase).shown
    assert "Fenn" in shown
    assert not SAMPLE_NAMES.search(shown)
    assert SAMPLE_NAMES.search(Table(game=game).say(phrase).shown)


def test_an_example_that_adds_foes_keeps_them():
    assert "add d4 goblins" in table_of().say("help actors").shown


@pytest.mark.parametrize(
    ("game", "props"),
    [
        ("icrpg", ["add vehicle cart with 2 chunks", "add vehicle barge with 3 chunks"]),
        ("vast-grimm", ["add a Jailboat"]),
    ],
)
def test_every_example_can_be_said_with_other_names(game, props):
    """It fails for an example with a name that is not among the samples."""
    more = ["add obstacle gate with 5 hit points", "timer 3 called tide"]
    table = table_of(game, *props, *more, "Fenn counter visions up 1")
    table.bring(FILES / f"{game} prep.md")
    examples = Examples(table.language, table.scene)
    unusable = [
        example
        for rule in rules_of(GAMES[game]).values()
        for example in rule.examples
        if not examples.usable(rule, example)
    ]
    assert not unusable
