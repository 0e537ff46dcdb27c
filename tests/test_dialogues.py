"""Runs the conversations in dialogues/. docs/development.md gives their format."""

from pathlib import Path

import pytest

from companion.conversation.interpreter import rules_of
from companion.games import DEFAULT
from tests.conftest import PARTY, Table

FOLDER = Path(__file__).parent / "dialogues"
DIALOGUES = sorted(FOLDER.rglob("*.txt"))
# The journal keeps the command that each of these came to.
STAND_INS = {"again", "same_for", "amend", "aim_at"}
STATUSES = {"<": "done", "?": "asked", "!": "refused", "-": "ignored"}


def play(path, table):
    """Check each line, and return the names of the commands that were given."""
    unchecked, last = [], None
    for number, line in enumerate([*path.read_text("utf-8").splitlines(), "end"], start=1):
        mark, _, text = line.partition(" ")
        where = f"{path.name}:{number}"
        if mark in STATUSES:
            assert unchecked, f"{where}: nothing was said"
            last = unchecked.pop(0)
            assert (last.status, last.spoken) == (STATUSES[mark], text), where
        elif mark == "|":
            assert text in last.shown, where
        elif mark not in ("", "#"):
            for exchange in unchecked:
                assert (exchange.status, exchange.source != "clock") == ("done", True), where
            unchecked = step(table, mark, text, where)
    return {exchange.command.name for _, exchange in table.journal.after() if exchange.command}


def step(table, mark, text, where):
    match mark:
        case ">" | "~":
            before = table.scene
            exchange = table.say(text, "typed" if mark == ">" else "voice")
            assert not table.dice.script, f"{where}: unused dice"
            assert exchange.status == "done" or table.scene == before, where
            return [exchange]
        case "dice:":
            table.dice.script.extend(map(int, text.split()))
        case "wait:":
            return table.wait(float(text))
        case "party":
            return [table.say(phrase) for phrase in PARTY]
        case "key":
            table.conversation.interpreter.attention.press_key()
        case "restart":
            table.restart()
        case _:
            assert mark == "end", f"{where}: unknown mark"
    return []


@pytest.mark.parametrize("path", DIALOGUES, ids=lambda path: path.stem)
def test_dialogue(path, tmp_path):
    assert play(path, Table(tmp_path / "campaign.db"))


def test_every_command_has_a_dialogue(tmp_path):
    covered = set().union(*(play(path, Table(tmp_path / path.name)) for path in DIALOGUES))
    assert set(rules_of(DEFAULT)) - covered <= STAND_INS
