"""Days without food (p. 58)."""

from dataclasses import replace

from companion.commands.play.health import healed
from companion.common.wording import counted
from companion.games.vast_grimm import effects
from companion.games.vast_grimm.party import in_turn, living, require_hero
from companion.games.vast_grimm.wounds import HIT_POINTS, wound
from companion.rules import Commands, Outcome, RollContext
from companion.scene import Actor, Group, Scene
from companion.scene.events import CounterSet
from companion.scene.names import EVERYONE

commands = Commands("Rest and days")

HUNGRY = "days unfed"

UNFED_ON = "unfed on"
# The last day that can be borne, and the die lost on each one after it.
_STARVING, _WITH_A_SMALL_STOMACH = (3, 4), (6, 2)


@commands.add("Mara goes without food", open_mic=True, usual=lambda _: {"who": EVERYONE})
def go_hungry(scene: Scene, rolling: RollContext, *, who: Group | None = None) -> Outcome:
    """Count today as one without food. From the fourth in a row, each costs d4."""
    heroes = living(scene, who)
    require_hero(*heroes)
    return in_turn(
        scene, rolling, heroes, lambda scene, hero: fasted(scene, rolling, hero, tell=True)
    )


@commands.add("everyone eats", usual=lambda _: {"who": EVERYONE})
def eat(scene: Scene, *, who: Group | None = None) -> Outcome:
    """End a run of days without food."""
    events = [
        CounterSet(hero.id, name, 0) for hero in living(scene, who) for name in (HUNGRY, UNFED_ON)
    ]
    return Outcome("Fed.", events, undo_as="the meal")


def fasted(
    scene: Scene, rolling: RollContext, hero: Actor, anew: bool = False, tell: bool = False
) -> Outcome:
    """A day without food. It counts once, unless this is `anew` on a day that was never ended."""
    day, last = int(scene.values["day"]), hero.counters.get(UNFED_ON, 0)
    counted_already = last == day and not anew
    days = hero.counters.get(HUNGRY, 0) * (last >= day - 1) + (not counted_already)
    outcome = Outcome(
        f"{hero.name}, {counted(days, 'day')} without food." * tell,
        [CounterSet(hero.id, HUNGRY, days), CounterSet(hero.id, UNFED_ON, day)],
        undo_as="going without food",
    )
    if counted_already:
        return outcome
    borne, die = _WITH_A_SMALL_STOMACH if effects.has(hero, "small stomach") else _STARVING
    shared, secret = effects.WURM in hero.labels, effects.SECRET_WURM in hero.labels
    if days > borne:
        roll = rolling.dice.die(die, hero.id, "hunger")
        line = f"{hero.name}, day {days} unfed: {roll}{', less 1 from the würm' * shared}"
        starved = replace(
            wound(scene, rolling, hero, roll.total - shared), qualifier="from hunger"
        ).taken
        return outcome + Outcome(rolls=[roll], details=[line]) + starved
    if shared and 0 < hero.hp < hero.max_hp and not secret:
        return outcome + healed(scene, HIT_POINTS, hero, 1)
    return outcome + Outcome(details=["A secret würm would give 1 HP."] * secret)


def fed(scene: Scene, rolling: RollContext, hero: Actor) -> Outcome:
    """Food that is being counted goes down, but whether anyone goes without is the GM's to say."""
    events = [CounterSet(hero.id, HUNGRY, 0)] if hero.counters.get(HUNGRY) else []
    if "food" not in hero.counters:
        return Outcome(events=events)
    left = max(hero.counters["food"] - 1, 0)
    last = f"{hero.name} is out of food." if hero.counters["food"] == 1 else ""
    return Outcome(last, [*events, CounterSet(hero.id, "food", left)])


def unfed_today(scene: Scene, hero: Actor) -> bool:
    return hero.counters.get(UNFED_ON) == scene.values["day"]


def heals_unfed(hero: Actor) -> bool:
    return effects.has(hero, "small stomach") and hero.counters.get(HUNGRY, 0) < _STARVING[0]
