"""The dawn, and all that falls due with it."""

from companion.commands.effects import triggers
from companion.commands.effects.lasting import HOURS_A_DAY
from companion.effects import Change, Situation
from companion.games.vast_grimm import drugs, hours, hunger, tributes, wurms
from companion.games.vast_grimm.rulebook import RULEBOOK
from companion.games.vast_grimm.sheet import (
    DAY,
    DORMANT,
    INFECTION_DUE,
    SECRET_WURM,
    WURM,
    TestKind,
)
from companion.games.vast_grimm.ships import BROKEN_DOWN, breakdown, fleet
from companion.games.vast_grimm.torments import omen
from companion.games.vast_grimm.tributes import roll_points
from companion.games.vast_grimm.wurms import wurm_test
from companion.language import SECRET, Command
from companion.rules import Commands, Context, Outcome, RollContext
from companion.scene import Actor, Scene
from companion.scene.events import CounterSet, ValueSet

commands = Commands[Context]("Rest and days")


@commands.add("new day", "new day without food", own_dice=True)
def new_day(context: Context, *, unfed: str | None = None, treated: str | None = None) -> Outcome:
    """Roll the torment die, neuromancy points, würms and breakdowns, and mark withdrawal."""
    scene, rolling = context.scene, context.rolling
    heroes, day = [hero for hero in scene.heroes if not hero.gone], scene[DAY] + 1
    hours.require_settled(heroes, treated)
    night = Outcome()
    for hero in heroes:
        night += _night(scene, rolling, hero, bool(unfed), treated == "yes")
    for other in (each for each in scene.actors if each.role != "hero" and not each.gone):
        night += hours.passing(scene, other, HOURS_A_DAY)
    dawn = Outcome(f"Day {day}.", [ValueSet(DAY, day)], undo_as="the new day")
    torments = omen(context)

    after = (night + dawn).after(scene)
    alive = [hero for hero in after.heroes if not hero.gone]
    then = [
        *(roll_points.command(who=h.name) for h in alive if tributes.is_neuromancer(after, h)),
        *(_wurm_test(scene, scene.actor(hero.id)) for hero in alive if _is_host(hero)),
        *(breakdown.command(on=s.name) for s in fleet(scene) if BROKEN_DOWN not in s.conditions),
    ]
    habits = sum((drugs.at_dawn(after, hero) for hero in alive), Outcome())
    return dawn + torments + night + habits + triggers.at_dawn(RULEBOOK, after) + Outcome(then=then)


def _night(scene: Scene, rolling: RollContext, hero: Actor, unfed: bool, treated: bool) -> Outcome:
    lapsed = [CounterSet(hero.id, INFECTION_DUE, 0)] if hero[INFECTION_DUE] else []
    outcome = hours.passing(scene, hero, HOURS_A_DAY, treated)
    outcome += Outcome(events=[*wurms.overnight(hero), *lapsed])
    scene = outcome.after(scene)
    if unfed and not scene.actor(hero.id).gone:
        outcome += hunger.fasted(scene, rolling, scene.actor(hero.id))
    return outcome


def _is_host(hero: Actor) -> bool:
    return WURM in hero and not hero[DORMANT]


def _wurm_test(scene: Scene, hero: Actor) -> Command:
    """Our ruling: a Yellow Jacket taken the day before still helps."""
    bearing = RULEBOOK.on_roll(scene, hero, Situation(frozenset({TestKind.INFECTION})))
    lapsing = (each for each in bearing.of(Change.SHIFT) if each.modifier.filter.required)
    eased = sum(int(each.value) for each in lapsing if each.source.condition)
    test = wurm_test.command(who=hero.name)
    test = test.given({"dr": wurms.DAILY_DR + eased} if eased else {})
    return test.given(SECRET if SECRET_WURM in hero else {})
