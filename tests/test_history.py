"""Properties of any evening's play."""

import random
from dataclasses import replace

import pytest

from companion.language import Phrases
from tests.conftest import Table
from tests.test_language import random_phrase

STAPLES = [
    "next turn",
    "next round",
    "all goblins attack Reyna",
    "everyone heals d4",
    "timer every d4 turns called tide",
    "Reyna is stunned for 2 rounds",
    "roll loot bizarre for Tobin",
    "give it to Krodar",
    "add d4 goblins",
    "add ogre",
    "new scene",
    "countdown 2 minutes",
    "undo",
]


def paused(scene):
    timers = (replace(t, running=False) if t.is_countdown else t for t in scene.timers)
    return replace(scene, timers=tuple(timers))


@pytest.mark.parametrize("seed", range(6))
def test_undo_and_redo_are_exact_and_replay_equals_the_live_scene(seed, tmp_path):
    chance, table = random.Random(seed), Table(tmp_path / "campaign.db", party=True)
    undone = 0
    for _ in range(120):
        staple = chance.random() < 0.5
        phrase = (
            chance.choice(STAPLES) if staple else random_phrase(Phrases(table.language), chance)
        )
        before, exchange = table.scene, table.say(phrase)
        after = table.scene
        assert all(0 <= actor.hp <= actor.max_hp for actor in after.actors), phrase
        assert len({actor.name for actor in after.actors}) == len(after.actors), phrase
        if exchange.undo_as:
            table.say("undo")
            assert table.scene == before, phrase
            table.say("redo")
            assert table.scene == after, phrase
            undone += 1
        elif not exchange.rewind:
            assert replace(after, switches=before.switches) == before, phrase
    assert undone > 30

    live = table.scene
    table.restart()
    assert table.scene == paused(live)
