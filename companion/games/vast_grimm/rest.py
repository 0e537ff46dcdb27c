"""Rest and sleep (p. 58)."""

from collections.abc import Callable
from functools import partial

from companion.commands.play.health import all_healed, healed
from companion.dice import Pool
from companion.games.vast_grimm import effects, favors, hours, hunger
from companion.games.vast_grimm.d20 import BLEEDING
from companion.games.vast_grimm.party import in_turn, living, require_hero
from companion.games.vast_grimm.sheet import DAY, FIGHT, RESTED_AFTER, SLEPT_ON, Mark
from companion.games.vast_grimm.wounds import HIT_POINTS, SLOW_TO_HEAL, death
from companion.rules import Commands, Context, Outcome, RollContext
from companion.scene import Actor, Group, Scene
from companion.scene.events import ConditionSet, CounterSet
from companion.scene.names import EVERYONE

commands = Commands[Context]("Rest and days")

WITHDRAWAL = "in withdrawal"

_NO_FOOD = "No healing without food."
_NIGHT_HOURS = 8


@commands.add(
    "Mara short rest",
    "everyone takes a breather",
    open_mic=True,
    roll=True,
    usual=lambda _: {"who": EVERYONE},
    own_dice=True,
)
def short_rest(context: Context, *, who: Group | None = None, unfed: str | None = None) -> Outcome:
    """Sit a while, for d4 hit points."""
    scene, rolling = context.scene, context.rolling
    if not scene.heroes:
        return _nobodys(rolling, 4)
    heroes = living(scene, who)
    require_hero(*heroes)

    def one(scene: Scene, hero: Actor) -> Outcome:
        if BLEEDING in hero.conditions:
            return Outcome(f"{hero.name} needs treatment, not rest.")
        fasting = bool(unfed) or hunger.unfed_today(scene, hero)
        fight = scene[FIGHT]
        again = hero.counters.get(RESTED_AFTER) == fight
        outcome = hours.passing(scene, hero, 0) + Outcome(
            events=[CounterSet(hero.id, RESTED_AFTER, fight)],
            details=[f"{hero.name} has rested since the last fight: our ruling is once."]
            if again
            else [],
            undo_as="the rest",
        )
        scene = outcome.after(scene)
        return outcome + _breather(
            scene, rolling, scene.actor(hero.id), fasting, bool(len(heroes) > 1)
        )

    return _said_once(in_turn(scene, rolling, heroes, one))


@commands.add(
    "everyone sleeps",
    "Jinx sleeps without food",
    open_mic=True,
    roll=True,
    usual=lambda _: {"who": EVERYONE},
    own_dice=True,
)
def sleep(
    context: Context,
    *,
    who: Group | None = None,
    unfed: str | None = None,
    treated: str | None = None,
) -> Outcome:
    """A full night, for d6 hit points. Spent-out favors are rolled afresh."""
    scene, rolling = context.scene, context.rolling
    if not scene.heroes:
        return _nobodys(rolling, 6)
    heroes, day = living(scene, who), scene[DAY]
    require_hero(*heroes)
    hours.require_settled(heroes, treated)

    def one(scene: Scene, hero: Actor) -> Outcome:
        again = hero[SLEPT_ON] == day
        fasting = bool(unfed) or (hunger.unfed_today(scene, hero) and not again)
        outcome = hours.passing(scene, hero, _NIGHT_HOURS, treated == "yes", asleep=True) + Outcome(
            events=[CounterSet(hero.id, SLEPT_ON, day)],
            details=[f"{hero.name} has slept today: our ruling is once a day."] if again else [],
            undo_as="the sleep",
        )
        steps: list[Callable[[Scene, RollContext, Actor], Outcome]] = [
            partial(_healing, sides=6, unfed=fasting, briefly=bool(len(heroes) > 1)),
            partial(hunger.fasted, anew=again) if fasting else hunger.fed,
            favors.refilled,
        ]
        for step in steps:
            after = outcome.after(scene)
            if not after.actor(hero.id).gone:
                outcome += step(after, rolling, after.actor(hero.id))
        return outcome

    return _said_once(in_turn(scene, rolling, heroes, one))


def _breather(
    scene: Scene, rolling: RollContext, hero: Actor, unfed: bool, briefly: bool
) -> Outcome:
    if not effects.has(hero, Mark.CRASH_PADS):
        return _healing(scene, rolling, hero, 4, unfed, briefly)
    outcome = _healing(scene, rolling, hero, 4, unfed, briefly, doubled=True)
    risk = rolling.dice.die(20, hero.id, "waking")
    spent = [ConditionSet(hero.id, "on Crash Pads", 0)]
    used = Outcome(events=spent, rolls=[risk], details=[f"Crash Pads: {risk}, never wakes on a 1"])
    if risk.total == 1:
        return used + outcome.saying() + Outcome(f"{hero.name} never wakes.", death(hero))
    return outcome + used


def _healing(
    scene: Scene,
    rolling: RollContext,
    hero: Actor,
    sides: int,
    unfed: bool,
    briefly: bool,
    doubled: bool = False,
) -> Outcome:
    if WITHDRAWAL in hero.conditions:
        return Outcome(f"{hero.name} heals nothing in withdrawal.")
    if unfed and not hunger.heals_unfed(hero):
        return Outcome(_NO_FOOD)
    if hero.hp == hero.max_hp and rolling.own(hero) and not rolling.reported:
        return Outcome(f"{hero.name} is unhurt.")

    die = Pool(1, 4 if unfed else sides)
    roll = rolling.roll(hero, die, f"{hero.name}, a {die}?", "rest")
    factor = (1 + doubled) * (1 + effects.has(hero, Mark.DOUBLE_REST))
    slow = SLOW_TO_HEAL in hero.conditions
    amount = roll.total * factor // (1 + slow)
    steps = [
        f"{hero.name}: {roll}",
        f"times {factor}" if factor > 1 else "",
        "halved" if slow else "",
    ]
    line = ", ".join(filter(None, steps))
    rolled = Outcome(rolls=[roll], details=[line])
    if briefly:
        return rolled + all_healed(scene, HIT_POINTS, {hero.id: amount})
    return rolled + healed(scene, HIT_POINTS, hero, amount)


def _said_once(rested: Outcome) -> Outcome:
    """What holds for every hero alike, such as having no food, is not said for each."""
    return rested.saying(rested.words.without_repeats())


def _nobodys(rolling: RollContext, sides: int) -> Outcome:
    roll = rolling.face(None, sides, "", "rest")
    return Outcome(f"Heal {roll.total}.", rolls=[roll], details=[str(roll)], total=roll.total)
