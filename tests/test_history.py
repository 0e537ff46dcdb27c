"""Properties of any evening's play."""

import random
from collections import deque
from dataclasses import replace

import pytest

from tests.conftest import Table
from tests.test_language import random_sentence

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
    "Krodar hard strength attempt on the ogre",
    "make it easy",
    "I meant Reyna",
    "make that 3",
    "again",
    "secret ogre attacks Tobin",
    "read it out",
    "Reyna rolls her own dice",
    "everyone dex check or take d4",
    "Reyna rolled 3",
    "battle fury on",
    "dog pile on",
    "Tobin is a wild mage",
    "Tobin casts at the ogre",
    "Krodar equips Heart Stone",
    "generate a hero",
    "add it",
    "add vehicle cart with 3 chunks",
    "the cart takes d12",
]


def paused(scene):
    timers = (replace(t, running=False) if t.is_countdown else t for t in scene.timers)
    return replace(scene, timers=tuple(timers))


@pytest.mark.parametrize("seed", range(6))
def test_undo_and_redo_are_exact_and_replay_equals_the_live_scene(seed, tmp_path):
    chance, table = random.Random(seed), Table(tmp_path / "campaign.db", party=True)
    undone = 0
    for _ in range(200):
        staple = chance.random() < 0.6
        phrase = (
            chance.choice(STAPLES) if staple else random_sentence(table.language, chance, "command")
        )
        before, exchange = table.scene, table.say(phrase)
        after = table.scene
        assert all(0 <= actor.hp <= actor.max_hp for actor in after.actors), phrase
        assert len({actor.name for actor in after.actors}) == len(after.actors), phrase
        if exchange.command and exchange.command.name == "several":
            continue
        if exchange.undo_as:
            table.say("undo")
            assert table.scene == before, phrase
            table.say("redo")
            assert table.scene == after, phrase
            undone += 1
        elif exchange.rewind not in ("undo", "redo"):
            assert replace(after, switches=before.switches, settings=before.settings) == before, (
                phrase
            )
    assert undone > 30

    live = table.scene
    table.restart()
    assert table.scene == paused(live)


@pytest.mark.parametrize("seed", range(20))
def test_a_correction_and_its_reverse_give_the_first_result(seed):
    table = Table(party=True, seed=seed)
    first, scene = table.say("all goblins attack Reyna"), table.scene
    for phrase in ("make it hard", "I meant Tobin", "make it easy", "I meant Reyna"):
        table.say(phrase)
    last = table.say("make it normal")
    assert (last.events, table.scene) == (first.events, scene)


@pytest.mark.parametrize("seed", range(10))
def test_nothing_spoken_later_depends_on_a_secret(seed):
    """Two tables differ only in what their secret dice showed."""
    secrets = [
        ("secret Reyna wisdom check", [1], [20]),
        ("secret roll loot cursed for Tobin", [47], [3]),
        ("secret timer every d4 rounds called ambush", [1], [4]),
        ("secret Krodar takes d4", [1], [4]),
        ("secret roll on Doomvault details", [2], [9]),
    ]
    later = [
        "status",
        "status Krodar",
        "say that again",
        "explain that",
        "undo",
        "redo",
        "list timers",
    ]
    later += [
        "Tobin's loot",
        "next round",
        "GM turn",
        "Krodar heals 1",
        "Krodar hit points",
        "give it to Reyna",
    ]
    chance, tables = random.Random(seed), [Table(party=True), Table(party=True)]
    for table in tables:
        table.say("battle fury on")
    for phrase, *faces in chance.sample(secrets, 3):
        for table, script in zip(tables, faces, strict=True):
            table.dice.script.extend(script)
            assert (table.say(phrase).spoken, table.dice.script) == ("", deque())
        for question in chance.choices(later, k=8):
            one, other = (table.say(question) for table in tables)
            assert one.spoken == other.spoken, (phrase, question)
