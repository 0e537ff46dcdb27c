"""Neuromancy: Tributes, dizziness and cataclysms (pp. 53, 64-65, 82)."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.commands.effects import results, spending
from companion.commands.effects import using as effects
from companion.commands.effects.using import Use
from companion.commands.play.health import require_up
from companion.commands.play.tables import roll_table
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, joined
from companion.dice import Pool
from companion.effects import Change, Situation, Test
from companion.effects.settings import Roll
from companion.games.vast_grimm import d20, wurms
from companion.games.vast_grimm.d20 import Terms
from companion.games.vast_grimm.party import in_turn, living, require_hero
from companion.games.vast_grimm.rulebook import RULEBOOK
from companion.games.vast_grimm.sheet import GLITCH, HAD_CATACLYSM, POINTS, PRE, TestKind
from companion.games.vast_grimm.wounds import wound
from companion.rules import Attempted, Commands, Context, Hit, Outcome, Rerun, RollContext, pointer
from companion.scene import HOURS_OF, Actor, Group, Scene
from companion.scene.events import ConditionSet, CounterSet

commands = Commands[Context]("Tributes")

DIZZY = "dizzy"

_COST_OF_FAILURE = 2
_BLACK_HOLE = (
    "A repeated cataclysm opens a black hole instead: all within 10 feet must pass toughness "
    "DR 14 or be swallowed (page 82)."
)


@commands.add(
    "Gideon uses a tribute",
    "Gideon uses Praise the Nanotech on Mara",
    open_mic=True,
    roll=True,
    own_dice=True,
)
def use_tribute(
    context: Context,
    terms: Terms,
    aim: Use,
    *,
    who: Actor | None = None,
    tribute: str | None = None,
) -> Outcome:
    """Spend a point on a presence test. Failure costs 2 hit points and an hour of dizziness."""
    scene, rolling = context.scene, context.rolling
    who = who or scene.hero_up
    require_hero(who)
    require_up(who)
    if who and not _can_run_one(scene, who):
        roll = rolling.dice.die(6, who.id)
        spoken = f"{who.name} only speaks gibberish, for {counted(roll.total, 'minute')}."
        return Outcome(spoken, rolls=[roll], details=["They cannot run a Tribute (page 25)."])
    if who and who.counters.get(POINTS) == 0:
        raise Refusal(Reason.NOT_ALLOWED, f"{who.name} has no neuromancy points left.")

    def invoke() -> Outcome:
        attempt = partial(_attempt, context, terms, who)
        if tribute:
            return effects.used(context, who, RULEBOOK.named(scene, who, tribute), aim, attempt)
        made = attempt(Roll(Test((TestKind.TRIBUTE,))), Situation(), ())
        return made.outcome + spending.drawn_on(RULEBOOK, scene, made.bearing) + made.sequel

    return wurms.unless_seized(scene, rolling, who, invoke)


@commands.add("give Gideon a tribute", "roll a random tribute")
def find_tribute(context: Context, *, who: str | None = None) -> Rerun:
    """Roll a hacked or an encrypted one, and record it as someone's."""
    return Rerun(roll_table.command(table="tributes", who=who))


@commands.add("Gideon rolls neuromancy points", open_mic=True, roll=True, own_dice=True)
def roll_points(context: Context, *, who: Group | None = None) -> Outcome:
    """Roll presence plus d4 for the day, as each dawn does for those with points or a Tribute."""

    def one(_: Scene, hero: Actor) -> Outcome:
        roll = context.rolling.roll(
            hero, Pool(1, 4), f"{hero.name}, neuromancy: a d4?", "neuromancy"
        )
        points = max(roll.total + RULEBOOK.figure(context.scene, hero, PRE), 0)
        return Outcome(
            f"{hero.name} has {counted(points, 'point')}.",
            [CounterSet(hero.id, POINTS, points)],
            [roll],
            [f"{hero.name}: {roll.working} + presence = {points} NP"],
            undo_as=f"{hero.name}'s points",
        )

    heroes = [
        hero
        for hero in living(context.scene, who)
        if (who and not who.crowd) or is_neuromancer(context.scene, hero)
    ]
    if not heroes:
        raise Refusal(Reason.NOTHING_TO_DO, "Nobody has a Tribute. Name who is to roll.")
    require_hero(*heroes)
    return in_turn(context.scene, context.rolling, heroes, one)


@commands.add("roll cataclysm", "Gideon rolls a cataclysm", open_mic=True, roll=True, own_dice=True)
def cataclysm(context: Context, *, who: Actor | None = None) -> Outcome:
    """Roll one, as a fumble or a dizzy use does. A hero's second of a kind is a black hole."""
    drawn, result = results.rolled_for(context, None, "cataclysms", "", purpose="cataclysm")
    mark = HAD_CATACLYSM[drawn.total or 0]
    if who and who[mark]:
        spoken, roll = "The same cataclysm again: a black hole!", drawn.rolls[0]
        return Outcome(spoken, rolls=[roll], details=[str(roll), _BLACK_HOLE], reading=_BLACK_HOLE)
    told = Outcome(
        pointer("Cataclysm, on screen."),
        [CounterSet(who.id, mark, 1)] if who else [],
        undo_as="the cataclysm" if who else None,
    )
    return told + replace(drawn, total=None) + results.taking_effect(context, result, who)


def is_neuromancer(scene: Scene, hero: Actor) -> bool:
    able = POINTS in hero or any(RULEBOOK.of_item(scene, item).is_spell for item in hero.items)
    return able and not hero.gone and _can_run_one(scene, hero)


def _can_run_one(scene: Scene, hero: Actor) -> bool:
    bearing = RULEBOOK.on_roll(scene, hero, Situation(frozenset({TestKind.TRIBUTE})))
    return not any(each.modifier.filter.required for each in bearing.of(Change.NO))


def _attempt(
    context: Context,
    terms: Terms,
    who: Actor | None,
    roll: Roll,
    situation: Situation,
    _targets: Sequence[Actor],
) -> Attempted:
    scene, rolling = context.scene, context.rolling
    if who and DIZZY in who.conditions:
        cost = _failed(scene, rolling, who, cataclysmic=True)
        return Attempted(Outcome("Too dizzy!", success=False), situation, sequel=cost)
    test = d20.of_test(scene, who, roll.test, terms, situation).roll(rolling)
    glitch = (test.throw.face or 20) <= RULEBOOK.figure(scene, who, GLITCH)
    if glitch or not test.success:
        made = test.attempted("Glitch!" if glitch and not test.fumble else test.verdict())
        cost = _failed(scene, rolling, who, cataclysmic=glitch or test.fumble)
        return replace(made, outcome=replace(made.outcome, success=False), sequel=cost)
    made = test.attempted(joined("Critical!" if test.critical else "", "It works."))
    allowed = ["On a crit, page 53 allows a cataclysm: roll cataclysm"] if test.critical else []
    return replace(made, sequel=Outcome(details=allowed) + _spent(who, aloud=True))


def _failed(scene: Scene, rolling: RollContext, who: Actor | None, cataclysmic: bool) -> Outcome:
    sequel = Outcome(then=[cataclysm.command(who=who.name if who else None)] if cataclysmic else [])
    if not who:
        return Outcome(f"{_COST_OF_FAILURE} damage, and dizzy.") + sequel
    result = wound(scene, rolling, who, Hit(_COST_OF_FAILURE, stated=True))
    dizzy = Outcome(
        "Dizzy for an hour.",
        [ConditionSet(who.id, DIZZY, None), CounterSet(who.id, HOURS_OF[DIZZY], 1)],
    )
    return (
        result.taken
        + (Outcome() if result.fate == "dead" and not result.left else dizzy)
        + _spent(who, aloud=False)
        + sequel
    )


def _spent(who: Actor | None, aloud: bool) -> Outcome:
    if not (who and POINTS in who):
        return Outcome()
    left = who[POINTS] - 1
    words = f"{who.name} has {counted(left, 'point')}."
    return Outcome(
        words if aloud else "",
        [CounterSet(who.id, POINTS, left)],
        details=[] if aloud else [words],
        undo_as=f"{who.name}'s Tribute",
    )
