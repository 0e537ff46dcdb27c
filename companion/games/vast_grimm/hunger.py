"""Days without food (p. 58)."""

from dataclasses import replace

from companion.commands.play.health import healed
from companion.common.wording import counted
from companion.effects import Tag
from companion.games.vast_grimm.party import in_turn, living, require_hero
from companion.games.vast_grimm.rulebook import RULEBOOK
from companion.games.vast_grimm.sheet import (
    DAY,
    DAYS_UNFED,
    FASTING_DAYS,
    FOOD,
    HUNGER_DIE,
    LEAN_DAYS,
    UNFED_ON,
    WURM,
)
from companion.games.vast_grimm.wounds import HIT_POINTS, wound
from companion.rules import Commands, Context, Hit, Outcome, RollContext
from companion.scene import Actor, Group, Scene
from companion.scene.events import CounterSet
from companion.scene.names import EVERYONE

commands = Commands[Context]("Rest and days")


@commands.add(
    "Mara goes without food", open_mic=True, usual=lambda _: {"who": EVERYONE}, own_dice=True
)
def go_hungry(context: Context, *, who: Group | None = None) -> Outcome:
    """Count today as one without food. From the fourth in a row, each costs d4."""
    scene = context.scene
    heroes = living(scene, who)
    require_hero(*heroes)
    return in_turn(
        scene,
        context.rolling,
        heroes,
        lambda scene, hero: fasted(scene, context.rolling, hero, tell=True),
    )


@commands.add("everyone eats", usual=lambda _: {"who": EVERYONE})
def eat(context: Context, *, who: Group | None = None) -> Outcome:
    """End a run of days without food."""
    events = [
        CounterSet(hero.id, name, 0)
        for hero in living(context.scene, who)
        for name in (DAYS_UNFED, UNFED_ON)
    ]
    return Outcome("Fed.", events, undo_as="the meal")


def fasted(
    scene: Scene, rolling: RollContext, hero: Actor, anew: bool = False, tell: bool = False
) -> Outcome:
    """A day without food. It counts once, unless this is `anew` on a day that was never ended."""
    day, last = scene[DAY], hero[UNFED_ON]
    counted_already = last == day and not anew
    days = hero[DAYS_UNFED] * (last >= day - 1) + (not counted_already)
    outcome = Outcome(
        f"{hero.name}, {counted(days, 'day')} without food." if tell else "",
        [CounterSet(hero.id, DAYS_UNFED, days), CounterSet(hero.id, UNFED_ON, day)],
        undo_as="going without food",
    )
    if counted_already:
        return outcome
    borne, die = (RULEBOOK.figure(scene, hero, each) for each in (FASTING_DAYS, HUNGER_DIE))
    shared = WURM in hero
    if days > borne:
        roll = rolling.dice.die(die, hero.id, "hunger")
        line = f"{hero.name}, day {days} unfed: {roll}{', less 1 from the würm' if shared else ''}"
        starved = replace(
            wound(
                scene, rolling, hero, Hit(roll.total - shared, tags=frozenset({Tag.UNSTOPPABLE}))
            ),
            qualifier="from hunger",
        ).taken
        return outcome + Outcome(rolls=[roll], details=[line]) + starved
    if shared and 0 < hero.hp < hero.max_hp:
        return outcome + healed(scene, HIT_POINTS, hero, 1)
    return outcome


def fed(scene: Scene, rolling: RollContext, hero: Actor) -> Outcome:
    """Food that is being counted goes down, but whether anyone goes without is the GM's to say."""
    events = [CounterSet(hero.id, DAYS_UNFED, 0)] if hero[DAYS_UNFED] else []
    if FOOD not in hero:
        return Outcome(events=events)
    left = max(hero[FOOD] - 1, 0)
    last = f"{hero.name} is out of food." if hero[FOOD] == 1 else ""
    return Outcome(last, [*events, CounterSet(hero.id, FOOD, left)])


def unfed_today(scene: Scene, hero: Actor) -> bool:
    return hero[UNFED_ON] == scene[DAY]


def heals_unfed(scene: Scene, hero: Actor) -> bool:
    return hero[DAYS_UNFED] < RULEBOOK.figure(scene, hero, LEAN_DAYS)
