"""Rest, sleep and hunger (p. 58)."""

from dataclasses import replace

from companion.commands.health import all_healed, healed
from companion.commands.secrets import is_hushed
from companion.dice import Pool
from companion.games.vast_grimm import effects, favors, hours
from companion.games.vast_grimm.d20 import BLEEDING
from companion.games.vast_grimm.party import in_turn, living, require_hero
from companion.games.vast_grimm.wounds import SLOW_TO_HEAL, VITALS, death, wound
from companion.rules import Commands, Hands, Outcome
from companion.scene import Actor, Group, Scene
from companion.scene.events import ConditionSet, CounterSet
from companion.scene.names import EVERYONE
from companion.wording import counted

commands = Commands("Rest and days")

WITHDRAWAL, HUNGRY = "in withdrawal", "days unfed"

_UNFED_ON, _SLEPT_ON, _RESTED_AFTER = "unfed on", "slept on", "rested after"
_NO_FOOD = "No healing without food."
_NIGHT_HOURS = 8
# The last day that can be borne, and the die lost on each one after it.
_STARVING, _WITH_A_SMALL_STOMACH = (3, 4), (6, 2)


@commands.add(
    "Mara short rest",
    "everyone takes a breather",
    open_mic=True,
    roll=True,
    usual=lambda _: {"who": EVERYONE},
)
def short_rest(
    scene: Scene, hands: Hands, *, who: Group | None = None, unfed: str | None = None
) -> Outcome:
    """Sit a while, for d4 hit points."""
    if not scene.heroes:
        return _nobodys(hands, 4)
    heroes = living(scene, who)
    require_hero(*heroes)

    def one(scene: Scene, hero: Actor) -> Outcome:
        if BLEEDING in hero.conditions:
            told = Outcome(f"{hero.name} needs treatment, not rest.")
            return told.unsaid(is_hushed(hero, BLEEDING))
        fasting = bool(unfed) or hero.counters.get(_UNFED_ON) == scene.values["day"]
        fight = int(scene.values["fight"])
        again = hero.counters.get(_RESTED_AFTER) == fight
        outcome = hours.passing(scene, hero, 0) + Outcome(
            events=[CounterSet(hero.id, _RESTED_AFTER, fight)],
            details=[f"{hero.name} has rested since the last fight: our ruling is once."] * again,
            undo_as="the rest",
        )
        scene = outcome.after(scene)
        return outcome + _breather(scene, hands, scene.actor(hero.id), fasting, bool(heroes[1:]))

    return _said_once(in_turn(scene, hands, heroes, one))


@commands.add(
    "everyone sleeps",
    "Jinx sleeps without food",
    open_mic=True,
    roll=True,
    usual=lambda _: {"who": EVERYONE},
)
def sleep(
    scene: Scene,
    hands: Hands,
    *,
    who: Group | None = None,
    unfed: str | None = None,
    treated: str | None = None,
) -> Outcome:
    """A full night, for d6 hit points. Spent-out favors are rolled afresh."""
    if not scene.heroes:
        return _nobodys(hands, 6)
    heroes, day = living(scene, who), int(scene.values["day"])
    require_hero(*heroes)
    hours.require_settled(heroes, treated)

    def one(scene: Scene, hero: Actor) -> Outcome:
        again = hero.counters.get(_SLEPT_ON) == day
        fasting = bool(unfed) or (hero.counters.get(_UNFED_ON) == day and not again)
        outcome = hours.passing(scene, hero, _NIGHT_HOURS, treated == "yes", asleep=True) + Outcome(
            events=[CounterSet(hero.id, _SLEPT_ON, day)],
            details=[f"{hero.name} has slept today: our ruling is once a day."] * again,
            undo_as="the sleep",
        )

        def now() -> tuple[Scene, Hands, Actor]:
            after = outcome.after(scene)
            return after, hands, after.actor(hero.id)

        if not now()[2].gone:
            outcome += _healing(*now(), 6, fasting, bool(heroes[1:]))
            outcome += fasted(*now(), anew=again) if fasting else _fed(hero)
        return outcome if now()[2].gone else outcome + favors.refilled(*now())

    return _said_once(in_turn(scene, hands, heroes, one))


@commands.add("Mara goes without food", open_mic=True, usual=lambda _: {"who": EVERYONE})
def go_hungry(scene: Scene, hands: Hands, *, who: Group | None = None) -> Outcome:
    """Count today as one without food. From the fourth in a row, each costs d4."""
    heroes = living(scene, who)
    require_hero(*heroes)
    return in_turn(scene, hands, heroes, lambda scene, hero: fasted(scene, hands, hero, tell=True))


@commands.add("everyone eats", usual=lambda _: {"who": EVERYONE})
def eat(scene: Scene, *, who: Group | None = None) -> Outcome:
    """End a run of days without food."""
    events = [
        CounterSet(hero.id, name, 0) for hero in living(scene, who) for name in (HUNGRY, _UNFED_ON)
    ]
    return Outcome("Fed.", events, undo_as="the meal")


def fasted(
    scene: Scene, hands: Hands, hero: Actor, anew: bool = False, tell: bool = False
) -> Outcome:
    """A day without food. It counts once, unless this is `anew` on a day that was never ended."""
    day, last = int(scene.values["day"]), hero.counters.get(_UNFED_ON, 0)
    counted_already = last == day and not anew
    days = hero.counters.get(HUNGRY, 0) * (last >= day - 1) + (not counted_already)
    outcome = Outcome(
        f"{hero.name}, {counted(days, 'day')} without food." * tell,
        [CounterSet(hero.id, HUNGRY, days), CounterSet(hero.id, _UNFED_ON, day)],
        undo_as="going without food",
    )
    if counted_already:
        return outcome
    borne, die = _WITH_A_SMALL_STOMACH if effects.has(hero, "small stomach") else _STARVING
    shared, secret = effects.WURM in hero.labels, effects.SECRET_WURM in hero.labels
    if days > borne:
        roll = hands.dice.die(die, hero.id, "hunger")
        line = f"{hero.name}, day {days} unfed: {roll}{', less 1 from the würm' * shared}"
        starved = replace(
            wound(scene, hands, hero, roll.total - shared), qualifier="from hunger"
        ).taken
        return outcome + Outcome(rolls=[roll], details=[line]) + starved
    if shared and 0 < hero.hp < hero.max_hp and not secret:
        return outcome + healed(scene, VITALS, hero, 1)
    return outcome + Outcome(details=["A secret würm would give 1 HP."] * secret)


def _fed(hero: Actor) -> Outcome:
    """Food that is being counted goes down, but whether anyone goes without is the GM's to say."""
    events = [CounterSet(hero.id, HUNGRY, 0)] if hero.counters.get(HUNGRY) else []
    if "food" not in hero.counters:
        return Outcome(events=events)
    left = max(hero.counters["food"] - 1, 0)
    last = f"{hero.name} is out of food." if hero.counters["food"] == 1 else ""
    return Outcome(last, [*events, CounterSet(hero.id, "food", left)])


def _breather(scene: Scene, hands: Hands, hero: Actor, unfed: bool, briefly: bool) -> Outcome:
    if not effects.has(hero, "crash pads"):
        return _healing(scene, hands, hero, 4, unfed, briefly)
    outcome = _healing(scene, hands, hero, 4, unfed, briefly, doubled=True)
    risk = hands.dice.die(20, hero.id, "waking")
    spent = [ConditionSet(hero.id, "on Crash Pads", 0)]
    used = Outcome(events=spent, rolls=[risk], details=[f"Crash Pads: {risk}, never wakes on a 1"])
    if risk.total == 1:
        return used + outcome.saying("") + Outcome(f"{hero.name} never wakes.", death(hero))
    return outcome + used


def _healing(
    scene: Scene,
    hands: Hands,
    hero: Actor,
    sides: int,
    unfed: bool,
    briefly: bool,
    doubled: bool = False,
) -> Outcome:
    hardy = effects.has(hero, "small stomach") and hero.counters.get(HUNGRY, 0) < _STARVING[0]
    if WITHDRAWAL in hero.conditions:
        return Outcome(f"{hero.name} heals nothing in withdrawal.")
    if unfed and not hardy:
        return Outcome(_NO_FOOD)
    if hero.hp == hero.max_hp and hands.own(hero) and not hands.reported:
        return Outcome(f"{hero.name} is unhurt.")

    die = Pool(1, 4 if unfed else sides)
    roll = hands.roll(hero, die, f"{hero.name}, a {die}?", "rest")
    factor = (1 + doubled) * (1 + effects.has(hero, "double rest"))
    slow = SLOW_TO_HEAL in hero.conditions
    amount = roll.total * factor // (1 + slow)
    line = f"{hero.name}: {roll}{f', times {factor}' * (factor > 1)}{', halved' * slow}"
    rolled = Outcome(rolls=[roll], details=[line])
    if briefly:
        return rolled + all_healed(scene, VITALS, {hero.id: amount})
    return rolled + healed(scene, VITALS, hero, amount)


def _said_once(rested: Outcome) -> Outcome:
    first, no_food, rest = rested.spoken.partition(_NO_FOOD)
    return rested.saying(" ".join((first + no_food + rest.replace(_NO_FOOD, "")).split()))


def _nobodys(hands: Hands, sides: int) -> Outcome:
    roll = hands.face(None, sides, "", "rest")
    return Outcome(f"Heal {roll.total}.", rolls=[roll], details=[str(roll)], total=roll.total)
