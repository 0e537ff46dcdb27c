"""A game that keeps the contract is played with no change to the core. Any other fails at load."""

from dataclasses import replace
from pathlib import Path

import pytest

from companion.commands.catalogue import BrokenGame, rules_of
from companion.rules import CommandHooks, Commands, Context, GrammarHook, Outcome
from tests import toy_game
from tests.conftest import Table
from tests.toy_game import TOY


@pytest.fixture
def toy(tmp_path):
    return Table(tmp_path / "toy.db", game="toy", games={"toy": TOY})


def test_a_toy_game_adds_a_hero_rolls_and_undoes(toy):
    assert len(Path(toy_game.__file__).read_text("utf-8").splitlines()) < 100
    assert toy.say("add hero Mira with grit 2, luck 1").spoken == "Mira added."
    toy.dice.script.extend([3, 4, 1, 2])
    assert toy.say("Mira grit check").spoken == "Success, 9."
    assert toy.say("Mira wits check or take 2").spoken == "Fail, 3. Mira takes 2, 3 left."
    assert toy.say("undo").spoken == "Undone: Mira takes 2."
    toy.restart()
    assert toy.say("status Mira").shown == "Mira, 5 of 5.\nMira: 5 of 5 HP, grit 2, luck 1"


@pytest.mark.parametrize(
    ("phrases", "reply"),
    [
        (["add 2 rats with 3 hit points", "all rats take 3"], "3 each. All dead."),
        (["add obstacle gate with 20 hit points", "gate takes 4"], "Gate takes 4, 16 left."),
        (["set Mira luck to 3", "raise Mira's luck by 2", "what's Mira's luck"], "Mira, luck 5."),
        (["give Mira the silver key", "Mira's loot"], "silver key."),
        (["give Mira the silver key", "Mira drops it", "Mira's loot"], "Mira has no loot."),
        (["creature rat with 3 hit points", "add rat"], "Rat, 3 hit points."),
        (
            ["add bat with 2 hit points", "remember the bat", "list creatures"],
            "1 creature, on screen.",
        ),
        (["secret Mira takes 5", "Mira's turn", "status"], "Target 8. Hit points on screen."),
        (["Mira rolled 7 on a grit check"], "Success, 9."),
    ],
)
def test_the_default_sheet_commands(toy, phrases, reply):
    toy.play("add hero Mira with grit 2", *phrases[:-1])
    assert toy.say(phrases[-1]).spoken == reply


def test_every_example_is_answered_in_a_toy_game(toy):
    toy.play(
        "add hero Mira", "add hero Krodar", "add hero Reyna", "add hero Tobin", "add 3 goblins"
    )
    for rule in rules_of(TOY).values():
        for example in rule.examples if rule.topic != "Campaigns" else ():
            assert toy.say(example).shown, example
            toy.conversation.interpreter.forget()


def with_check(function):
    commands = Commands[Context]("Checks")
    function.__name__ = "check"
    rule = commands.add(own_dice=True)(function)
    return replace(TOY, commands=[commands], hooks=CommandHooks(check=rule))


def with_command(name):
    def function(context):
        return Outcome()

    commands, function.__name__ = Commands[Context]("More"), name
    commands.add()(function)
    return replace(TOY, commands=[*TOY.commands, commands])


@pytest.mark.parametrize(
    ("game", "fault"),
    [
        (with_check(lambda context, *, stat, who=None, bonus=0: None), "the slot or_take"),
        (
            with_check(lambda context, *, stat, dr, who=0, bonus=0, or_take=0: None),
            "needs the slot dr",
        ),
        (replace(TOY, grammar_hooks=[GrammarHook.STAT]), "'stat' used but not defined"),
        (replace(TOY, hooks=CommandHooks(toy_game.check, toy_game.check)), "the hook damage"),
        (with_command("dance"), "dance has no rule in the grammar"),
        (with_command("damage"), "damage has two rules"),
    ],
)
def test_a_broken_game_fails_at_load_with_the_cause(game, fault):
    with pytest.raises(BrokenGame, match=fault):
        rules_of(game)


def test_a_command_in_the_grammar_needs_its_function(tmp_path):
    (tmp_path / "more.lark").write_text('%extend command: dance\ndance: "dance"\n')
    with pytest.raises(BrokenGame, match="the command dance, and no function"):
        rules_of(replace(TOY, grammar_folder=tmp_path))
