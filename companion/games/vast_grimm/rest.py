"""Rest and sleep (p. 58)."""

from collections.abc import Callable
from functools import partial

from companion.commands.effects import triggers
from companion.commands.play.health import all_healed, healed
from companion.dice import Pool
from companion.effects import Change, Domain, Occasion, Situation, Tag
from companion.games.vast_grimm import favors, hours, hunger
from companion.games.vast_grimm.party import in_turn, living, require_hero
from companion.games.vast_grimm.rulebook import RULEBOOK
from companion.games.vast_grimm.sheet import BLEEDING, BREATHER, DAY, FIGHT, RESTED_AFTER, SLEPT_ON
from companion.games.vast_grimm.wounds import HIT_POINTS
from companion.rules import Commands, Context, Outcome, RollContext
from companion.scene import Actor, Group, Scene
from companion.scene.events import CounterSet
from companion.scene.names import EVERYONE

commands = Commands[Context]("Rest and days")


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
        hero = scene.actor(hero.id)
        outcome += _healing(scene, rolling, hero, 4, fasting, len(heroes) > 1, BREATHER)
        return outcome + triggers.after_rest(RULEBOOK, outcome.after(scene), hero, Occasion.RESTS)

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
        outcome = hours.passing(scene, hero, _NIGHT_HOURS, treated == "yes") + Outcome(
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
        after = outcome.after(scene)
        if not (hero := after.actor(hero.id)).gone:
            outcome += triggers.after_rest(RULEBOOK, after, hero, Occasion.SLEEPS)
        return outcome

    return _said_once(in_turn(scene, rolling, heroes, one))


def _healing(
    scene: Scene,
    rolling: RollContext,
    hero: Actor,
    sides: int,
    unfed: bool,
    briefly: bool,
    kind: str = Tag.REST,
) -> Outcome:
    bearing = RULEBOOK.bearing(scene, hero, Domain.HEALING, Situation(frozenset({Tag.REST, kind})))
    if bar := HIT_POINTS.bar_to_healing(hero):
        return Outcome(bar)
    if cause := next(bearing.of(Change.NO), None):
        return Outcome(f"{hero.name} heals nothing: {cause.source.name}.")
    if unfed and not hunger.heals_unfed(scene, hero):
        return Outcome(_NO_FOOD)
    if hero.hp == hero.max_hp and rolling.own(hero) and not rolling.reported:
        return Outcome(f"{hero.name} is unhurt.")
    die = Pool(1, 4 if unfed else sides)
    roll = rolling.roll(hero, die, f"{hero.name}, a {die}?", "rest")
    amount = RULEBOOK.healing(scene, hero, roll.total, Tag.REST, kind)
    changes = (f"{each.source.name}: {each.modifier.wording}" for each in bearing.applied)
    rolled = Outcome(rolls=[roll], details=[f"{hero.name}: {roll}", *changes])
    if briefly:
        return rolled + all_healed(scene, HIT_POINTS, {hero.id: amount})
    return rolled + healed(scene, HIT_POINTS, hero, amount)


def _said_once(rested: Outcome) -> Outcome:
    """What holds for every hero alike, such as having no food, is not said for each."""
    return rested.saying(rested.words.without_repeats())


def _nobodys(rolling: RollContext, sides: int) -> Outcome:
    roll = rolling.face(None, sides, "", "rest")
    return Outcome(f"Heal {roll.total}.", rolls=[roll], details=[str(roll)], total=roll.total)
