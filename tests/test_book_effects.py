"""Every entry of both books is played at a table, and then undone."""

import zlib
from contextlib import closing

import pytest

from bench.coverage import Standing, share_run, standing_of
from companion.dice import Dice
from companion.effects import FeatureKind, steps
from companion.effects.effect import Way
from companion.effects.settings import Spends
from companion.games import GAMES
from tests.conftest import PARTIES, Table

CASTS = {"icrpg": ("Tobin", "Krodar", "thug"), "vast-grimm": ("Gideon", "Mara", "thug")}
"""Who uses it, a friend and a foe."""
KINDS = [(name, kind) for name, game in GAMES.items() for kind in game.rulebook.book()]


class KindDice(Dice):
    """Every d20 is high but no crit, so that most effects get past their roll."""

    is_kind = True

    def face(self, sides, by=None):
        return 17 if sides == 20 and self.is_kind else super().face(sides, by)


def arranged(game, feature):
    """The phrases that put it in play, and who then has it."""
    user = CASTS[game][0]
    if feature.of:
        return [f"add {feature.of}"], feature.of
    if feature.kind is FeatureKind.CLASS:
        return [f"{user} is a {feature.name}"], user
    if feature.kind is FeatureKind.SKILL:
        return [f"{user} has the skill {feature.name}"], user
    if feature.kind in (FeatureKind.RESULT, FeatureKind.CONDITION):
        return [f"define item Probe as {feature.effect.wording}", f"give {user} the Probe"], user
    if feature.kind is FeatureKind.ACTION:
        return [], user
    entry = getattr(feature, "entry", None)
    found = [f"{entry[0]} {entry[1]}", f"give it to {user}"] if entry and game == "icrpg" else []
    return found or [f"give {user} {feature.name}"], user


def uses_of(game, feature, user):
    _, friend, foe = CASTS[game]
    is_probe = feature.kind in (FeatureKind.RESULT, FeatureKind.CONDITION)
    if feature.kind is FeatureKind.CLASS and not feature.is_usable:
        return []
    revives = any(each.revives for each in feature.effect.within(steps.Heal))
    use = f"{user} uses {'Probe' if is_probe else feature.name}"
    is_friendly = revives or feature.kind is FeatureKind.FOOD
    use += f" on {friend if feature.of or is_friendly else foe}"
    if price := feature.effect.first(Spends):
        use += f" spending {price.least} hit points"
    ways = [f"{use} choosing {way.name}" for way in feature.effect.every(Way)]
    return ways if ways and not feature.effect.steps else [use, *ways]


def fight(game, feature, user):
    """Whatever would set off its modifiers and triggers."""
    _, friend, foe = CASTS[game]
    rival = friend if feature.of else foe
    blows = [f"{user} attacks {rival}", f"{rival} attacks {user}"]
    return [*blows, "next round", "next round", "new day", f"kill {user}"]


def undo_to(table, done):
    while len(table.conversation.interpreter._history.done) > done:
        assert table.say("undo").status == "done"


def play(table, game, feature):
    """Returns every exchange, having checked that none is a fault and that all is undone."""
    history, before, exchanges = table.conversation.interpreter._history, table.scene, []
    setup, user = arranged(game, feature)
    start = len(history.done)
    for phrase in setup:
        exchanges.append(table.say(phrase))
        assert exchanges[-1].status == "done", (phrase, exchanges[-1].shown)
    if feature.is_a_thing and game == "icrpg":
        table.say(f"{user} equips it")
    ready, arranged_scene = len(history.done), table.scene
    for phrase in uses_of(game, feature, user):
        undo_to(table, ready)
        assert table.scene.actors == arranged_scene.actors, feature.name
        exchanges.append(table.say(phrase))
        assert exchanges[-1].command, (phrase, exchanges[-1].shown)
        assert exchanges[-1].status == "done" or is_spent(table, user, feature), phrase
    if standing_of(feature) is not Standing.STORY:
        exchanges += map(table.say, fight(game, feature, user))
    assert not [each.shown for each in exchanges if "could not take effect" in each.shown]
    undo_to(table, start)
    assert (table.scene.actors, table.scene.timers) == (before.actors, before.timers), feature.name
    return exchanges


def is_spent(table, user, feature):
    """What takes effect as it is picked up may leave nothing to use, or nobody to use it."""
    hero = next((each for each in table.scene.heroes if each.name == user), None)
    return bool(hero and feature.effect.triggers and (hero.gone or not hero.items))


def table_for(game, seed):
    table = Table(game=game, dice=KindDice(seed=seed))
    table.play(*PARTIES[game][:3], "add thug with 40 hit points")
    return table


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_every_entry_is_played_and_undone(game, kind):
    table = table_for(game, zlib.crc32(kind.encode()))
    with closing(table.conversation):
        for number, feature in enumerate(GAMES[game].rulebook.book()[kind]):
            table.dice.is_kind = bool(number % 4)
            play(table, game, feature)


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_nine_in_ten_with_mechanics_are_run_in_full_and_none_is_unmarked(game, kind):
    features = GAMES[game].rulebook.book()[kind]
    assert not [each.name for each in features if standing_of(each) is Standing.UNMARKED]
    assert share_run(features) >= 0.9
