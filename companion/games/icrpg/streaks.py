"""The dynamic dice that follow a hero's luck: Battle Fury, Dog Pile and blunders (p. 80)."""

from collections.abc import Iterator

from companion.commands.play.health import healed, require_up
from companion.games.icrpg import d20
from companion.games.icrpg.sheet import CON, FURY, HURT_IN_ROUND, PILE, Option, is_on
from companion.games.icrpg.wounds import HIT_POINTS
from companion.language import Command
from companion.rules import Commands, Context, Outcome, RollContext
from companion.scene import Actor, Scene
from companion.scene.events import CounterSet

commands = Commands[Context]("Optional rules")

_MOST_FURY = 6
_FULL_PILE = 4
_SECOND_WIND = 4


@commands.add("roll for a blunder", open_mic=True, own_dice=True)
def blunder(context: Context, *, who: Actor | None = None) -> Outcome:
    """The second d20 after a natural 1. Another 1 is a disaster."""
    who = who or context.scene.hero_up
    roll = context.rolling.face(who, 20, "Roll for a blunder.")
    if roll.total > 1:
        return Outcome("No blunder.", rolls=[roll], details=[str(roll)], total=roll.total)
    ideas = ", ".join(entry.name for entry in context.tables["blunders"].entries.values())
    return Outcome("Blunder!", rolls=[roll], details=[str(roll), f"Such as: {ideas}."], total=1)


@commands.add("Krodar second wind", open_mic=True, own_dice=True)
def second_wind(context: Context, *, who: Actor) -> Outcome:
    """The constitution check of a full dog pile, for 4 hit points. It comes up by itself."""
    require_up(who)
    challenge = d20.challenge(context.scene, who, CON, d20.Terms(judged=1))
    check = challenge.roll(
        context.rolling, f"Dog pile. {who.name} needs {challenge.needed} on constitution."
    )
    outcome = check.outcome + Outcome(
        events=[CounterSet(who.id, PILE, None)], undo_as="the second wind"
    )
    if not check.success:
        return outcome.saying(f"No second wind, {who.name}, {check.number}.")
    return outcome.saying("Second wind!") + healed(context.scene, HIT_POINTS, who, _SECOND_WIND)


def after(scene: Scene, rolling: RollContext, check: d20.Check, casting: bool = False) -> Outcome:
    """What a hero's d20 sets off. A secret one sets off nothing, which would be heard later."""
    hero = check.who
    if not hero or hero.role != "hero" or rolling.secret:
        return Outcome()
    outcome = _fury(hero, check.success) if is_on(scene, Option.BATTLE_FURY) else Outcome()
    if check.fumble and is_on(scene, Option.BLUNDERS) and not casting:
        outcome += Outcome(then=[blunder.command(who=hero.name)])
    return outcome


def due(before: Scene, scene: Scene, was: Actor, hero: Actor) -> Iterator[Command | Outcome]:
    pile = hero[PILE]
    if hero.hp and pile >= _FULL_PILE and pile > was[PILE]:
        yield second_wind.command(who=hero.name)
    elif pile > 1 and hero[HURT_IN_ROUND] < before.rounds_played < scene.rounds_played:
        yield Outcome(events=[CounterSet(hero.id, PILE, None)])  # A whole round unhurt


def _fury(hero: Actor, success: bool) -> Outcome:
    fury = None if success else min(hero[FURY] + 1, _MOST_FURY)
    if success and FURY not in hero:
        return Outcome()
    events = [CounterSet(hero.id, FURY, fury)]
    return Outcome(f"Fury {fury}." if fury else "", events, undo_as=f"{hero.name}'s roll")
