"""The dynamic dice that follow a hero's luck: Battle Fury, Dog Pile and blunders (p. 80)."""

from collections.abc import Iterator

from companion.commands.play.health import healed, require_up
from companion.games.icrpg import d20
from companion.games.icrpg.options import FURY, PILE, is_on
from companion.games.icrpg.wounds import HIT_POINTS, HURT_IN
from companion.language import Command
from companion.rules import Commands, Outcome, RollContext
from companion.scene import Actor, Scene
from companion.scene.events import TallySet
from companion.tables import Tables

commands = Commands("Optional rules")

_MOST_FURY = 6
_FULL_PILE = 4
_SECOND_WIND = 4


@commands.add("roll for a blunder", open_mic=True)
def blunder(
    scene: Scene, rolling: RollContext, tables: Tables, *, who: Actor | None = None
) -> Outcome:
    """The second d20 after a natural 1. Another 1 is a disaster."""
    who = who or scene.hero_up
    roll = rolling.face(who, 20, "Roll for a blunder.")
    if roll.total > 1:
        return Outcome("No blunder.", rolls=[roll], details=[str(roll)], total=roll.total)
    ideas = ", ".join(entry.name for entry in tables["blunders"].entries.values())
    return Outcome("Blunder!", rolls=[roll], details=[str(roll), f"Such as: {ideas}."], total=1)


@commands.add("Krodar second wind", open_mic=True)
def second_wind(scene: Scene, rolling: RollContext, *, who: Actor) -> Outcome:
    """The constitution check of a full dog pile, for 4 hit points. It comes up by itself."""
    require_up(who)
    challenge = d20.challenge(scene, who, "con", d20.Terms(judged=1))
    check = challenge.roll(
        rolling, f"Dog pile. {who.name} needs {challenge.needed} on constitution."
    )
    outcome = check.outcome + Outcome(
        events=[TallySet(who.id, PILE, None)], undo_as="the second wind"
    )
    if not check.success:
        return outcome.saying(f"No second wind, {who.name}, {check.number}.")
    return outcome.saying("Second wind!") + healed(scene, HIT_POINTS, who, _SECOND_WIND)


def after(scene: Scene, rolling: RollContext, check: d20.Check, casting: bool = False) -> Outcome:
    """What a hero's d20 sets off. A secret one sets off nothing, which would be heard later."""
    hero = check.who
    if not hero or hero.role != "hero" or rolling.secret:
        return Outcome()
    outcome = _fury(hero, check.success) if is_on(scene, "battle_fury") else Outcome()
    if check.fumble and is_on(scene, "blunders") and not casting:
        outcome += Outcome(then=[Command("blunder", {"who": hero.name})])
    return outcome


def due(before: Scene, scene: Scene, was: Actor, hero: Actor) -> Iterator[Command | Outcome]:
    pile = hero.tallies.get(PILE, 1)
    if hero.hp and pile >= _FULL_PILE and pile > was.tallies.get(PILE, 1):
        yield Command("second_wind", {"who": hero.name})
    elif pile > 1 and hero.counters.get(HURT_IN, 0) < before.rounds_played < scene.rounds_played:
        yield Outcome(events=[TallySet(hero.id, PILE, None)])  # A whole round unhurt


def _fury(hero: Actor, success: bool) -> Outcome:
    fury = None if success else min(hero.tallies.get(FURY, 1) + 1, _MOST_FURY)
    if success and FURY not in hero.tallies:
        return Outcome()
    events = [TallySet(hero.id, FURY, fury)]
    return Outcome(f"Fury {fury}." if fury else "", events, undo_as=f"{hero.name}'s roll")
