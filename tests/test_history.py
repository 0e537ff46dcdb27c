"""Properties of any evening's play."""

import random
from collections import Counter, deque
from dataclasses import replace

import pytest

from companion.scene import Switch
from companion.storage.journal import History, Replay, checkpoints, replay
from tests.conftest import Table
from tests.test_language import random_sentence

ICRPG = [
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
VAST_GRIMM = [
    *ICRPG[:2],
    "all raiders attack Mara",
    "Mara attacks raider 2",
    "Jinx shoots the scientist with the pistol",
    "everyone toughness test or take d4",
    "everyone heals fully",
    "Gideon uses a tribute",
    "Gideon favor reroll",
    "Jinx favor reduce damage",
    "Mara favor lower DR",
    "Gideon gains a favor",
    "DR 16",
    "I meant Jinx",
    "again",
    "undo",
    "broken roll",
    "Mara is infected",
    "secret Jinx infection roll with an open wound",
    "new day",
    "everyone sleeps without food",
    "an hour passes",
    "Mara takes StarDust",
    "add a random hero",
    "add 2 Grimm",
    "add 2 raiders",
    "raiders morale",
    "Jinx rolls her own dice",
    "Jinx rolled 2",
    "yes",
    "generate a starship",
    "add it",
]
STAPLES = {"icrpg": ICRPG, "vast-grimm": VAST_GRIMM}


def in_play(scene):
    known = scene.known and in_play(scene.known)
    return replace(scene, switches=frozenset(), settings={}, known=known)


def paused(scene):
    timers = (replace(t, running=False) if t.is_countdown else t for t in scene.timers)
    switches, known = scene.switches - {Switch.TRANSCRIBING}, scene.known and paused(scene.known)
    return replace(scene, timers=tuple(timers), switches=switches, known=known)


@pytest.mark.parametrize("game", STAPLES)
@pytest.mark.parametrize("seed", range(5))
def test_undo_and_redo_are_exact_and_replay_equals_the_live_scene(game, seed, tmp_path):
    chance, table = random.Random(seed), Table(tmp_path / "campaign.db", party=True, game=game)
    undone = 0
    for _ in range(200):
        staple = chance.random() < 0.6
        phrase = (
            chance.choice(STAPLES[game])
            if staple
            else random_sentence(table.language, chance, "command")
        )
        games = tuple(table.language.vocabulary.lists["GAME_NAME"])
        if phrase.endswith(games) or {"campaign", "tour"} & {
            *phrase.split()
        }:  # That would leave this one.
            continue
        before, exchange = table.scene, table.say(phrase)
        after = table.scene
        assert all(0 <= actor.hp <= actor.max_hp for actor in after.actors), phrase
        assert len({actor.name for actor in after.actors}) == len(after.actors), phrase
        if exchange.command and exchange.command.name in ("several", "end_session"):
            continue
        if exchange.undo_as:
            table.say("undo")
            assert table.scene == before, phrase
            table.say("redo")
            assert table.scene == after, phrase
            undone += 1
        elif exchange.rewind not in ("undo", "redo"):
            assert in_play(after) == in_play(before), phrase
    assert undone > 30

    live = table.scene
    table.restart()
    assert table.scene == paused(live)
    for session in table.journal.sessions.every():
        ours, theirs = (table.archive.evening(session, players) for players in (False, True))
        assert {line.at for line in theirs.lines} <= {e.at for e in ours.lines if not e.secret}
        assert Counter(theirs.glance.d20s.faces) <= Counter(ours.glance.d20s.faces)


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


def test_undo_does_not_tell_a_secret_miss_from_a_hit():
    missed, hit = tables = Table(party=True), Table(party=True)
    missed.play((2,), "secret ogre attacks Tobin")
    hit.play((19, 3), "secret ogre attacks Tobin")
    assert len({table.say("undo").spoken for table in tables}) == 1


@pytest.mark.parametrize("seed", range(20))
def test_nothing_spoken_at_dawn_depends_on_a_secret_wurm(seed):
    clean, host = tables = [Table(party=True, game="vast-grimm", seed=seed) for _ in range(2)]
    clean.dice.script.append(6)
    host.dice.script.extend([1, seed % 6 + 1, seed % 3 + 2])
    for table in tables:
        table.say("secret Mara infection roll")
    assert "würm" in host.scene.heroes[2].labels
    for phrase, faces in [
        ("what's Mara's strength", []),
        ("odds of Mara presence test", []),
        ("Mara agility test DR 30", [9]),
        ("explain that", []),
        ("Mara's load", []),
        ("new day", [5, 2]),
        ("explain that", []),
        ("say that again", []),
        ("undo", []),
    ]:
        for table in tables:
            table.dice.script.extend(faces)
        assert clean.say(phrase).spoken == host.say(phrase).spoken, phrase


@pytest.mark.parametrize("game", STAPLES)
@pytest.mark.parametrize("seed", range(3))
def test_opening_from_a_checkpoint_changes_nothing(game, seed, tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "EVERY", 3)
    monkeypatch.setattr(replay, "_FEWEST_REPLIES", 2)
    chance, table = random.Random(seed), Table(tmp_path / "campaign.db", party=True, game=game)
    whole, last = History(table.conversation.game.opening), 0
    for _ in range(25):
        phrases = chance.choices([*STAPLES[game], "roll d6", "status"], k=6)
        phrases += ["undo"] * chance.randrange(7) + ["redo"] * chance.randrange(4)
        for phrase in phrases:
            if chance.random() < 0.3:
                table.restart()
            could = {"undo": whole.done, "redo": whole.undone}.get(phrase)
            status = table.say(phrase).status
            assert could is None or (status == "done") == bool(could)
            for exchange in table.journal.after(last):
                whole.add(exchange)
                last = exchange.id
            assert paused(table.scene) == paused(whole.scene), phrase
    assert Replay(table.journal, table.conversation.game.opening)._start > last / 2
