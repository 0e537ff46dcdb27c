"""Runs the conversations in dialogues/. docs/development.md gives their format."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from companion.commands.catalogue import rules_of
from companion.games import GAMES
from tests.conftest import FILES, PARTIES, Table

FOLDER = Path(__file__).parent / "dialogues"
DIALOGUES = sorted(FOLDER.rglob("*.txt"))
# The journal keeps the command that each of these came to.
STAND_INS = {
    "again",
    "same_for",
    "favor",
    "break_helmet",
    "loot_body",
    "find_tribute",
    "amend",
    "aim_at",
    "next_scene",
    "answer",
    "count_in",
    "escape",
    "use_unnamed",
    "sacrifice",
}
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
            assert text in (last or unchecked[0]).shown, where
        elif mark == "=":
            assert table.conversation.interpreter.suggestion == text, where
        elif mark not in ("", "#"):
            for exchange in unchecked:
                assert (exchange.status, exchange.source != "clock") == ("done", True), where
            unchecked, last = step(table, mark, text, where), None
    return {exchange.command.name for exchange in table.journal.after() if exchange.command}


def step(table, mark, text, where):
    match mark:
        case ">" | "~":
            before = table.scene
            text, *rivals = text.split(" // ") if mark == "~" else [text]
            exchange = table.conversation.hear(text, "typed" if mark == ">" else "voice", rivals)
            assert not table.dice.script, f"{where}: unused dice"
            assert exchange.status == "done" or table.scene == before, where
            return [exchange]
        case _ if mark.startswith("@"):
            exchange = table.speak(mark[1:], text)
            assert not table.dice.script, f"{where}: unused dice"
            return [exchange]
        case "dice:":
            table.dice.script.extend(map(int, text.split()))
        case "wait:":
            return table.wait(float(text))
        case "party":
            return [table.say(phrase) for phrase in PARTIES[table.game]]
        case "import:":
            table.bring(FILES / text)
        case "learned:":
            table.learn(*text.split())
        case "key":
            table.conversation.interpreter.attention.press_key()
        case "restart":
            table.restart()
        case _:
            assert mark == "end", f"{where}: unknown mark"
    return []


def game_of(path):
    """The shared commands are tried in ICRPG."""
    folder = path.relative_to(FOLDER).parts[0]
    return folder if folder in GAMES else "icrpg"


@cache
def played(path):
    with TemporaryDirectory() as folder:
        table = Table(
            Path(folder, "campaign.db"), game=game_of(path), library=Path(folder, "own.db")
        )
        try:
            return play(path, table)
        finally:
            table.conversation.close()


@pytest.mark.parametrize("path", DIALOGUES, ids=lambda path: f"{game_of(path)}-{path.stem}")
def test_dialogue(path):
    assert played(path)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_every_command_has_a_dialogue(game):
    own = {rule.name for commands in game.commands for rule in commands.rules}
    anywhere = set().union(*map(played, DIALOGUES))
    here = set().union(*(played(path) for path in DIALOGUES if game_of(path) == game.id))
    missing = (own - here) | (set(rules_of(game)) - anywhere)
    assert missing <= STAND_INS
