"""Many ways to put a command, and talk that only looks like one."""

import pytest

from companion.app.campaigns import STORE
from companion.conversation import Conversation
from companion.dice import Dice
from companion.games import GAMES
from tests.conftest import ROOT, Table


def lines(folder, trial):
    text = (ROOT / "tests" / folder / f"{trial.game.id}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]


@pytest.fixture(scope="module", params=GAMES)
def trial(request):
    return Conversation(
        STORE, Table(party=True, game=request.param).journal, Dice(seed=1), dry_run=True
    )


def test_each_wording_is_the_command_above_it(trial):
    misread = []
    for line in lines("wordings", trial):
        exchange = trial.hear(line)
        if not line.startswith(" "):
            meant = exchange.command
        if (exchange.status, exchange.command) != ("done", meant):
            misread.append(line)
    assert misread == []


def test_talk_gets_silence(trial):
    assert [
        line for line in lines("talk", trial) if trial.hear(line, "voice").status != "ignored"
    ] == []
