"""Neuromancy: Tributes, dizziness and cataclysms (pp. 53, 64-65, 82)."""

from dataclasses import replace
from functools import partial

from companion.commands.effects.boosts import at_its_most
from companion.commands.play.health import healed, require_up
from companion.commands.play.tables import drawing_for, recorded, roll_table
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, joined
from companion.dice import Pool, parse
from companion.games.vast_grimm import d20, effects, wurms
from companion.games.vast_grimm.book import BOOK, Thing
from companion.games.vast_grimm.d20 import Terms, TestKind
from companion.games.vast_grimm.favor_uses import Use
from companion.games.vast_grimm.party import in_turn, living, require_hero
from companion.games.vast_grimm.sheet import HAD_CATACLYSM, HOURS_OF, POINTS, PRE, Mark, marks_in
from companion.games.vast_grimm.torments import torment
from companion.games.vast_grimm.wounds import HIT_POINTS, wound
from companion.rules import Commands, Context, Outcome, Rerun, RollContext, pointer
from companion.rules.wounds import all_taken
from companion.scene import Actor, Group, Scene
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
    *,
    who: Actor | None = None,
    tribute: str | None = None,
    on: Group | None = None,
) -> Outcome:
    """Spend a point on a presence test. Failure costs 2 hit points and an hour of dizziness."""
    rolling = context.rolling
    who = who or context.scene.hero_up
    require_hero(who)
    require_up(who)
    if who and effects.has(who, Mark.NO_TRIBUTES):
        roll = rolling.dice.die(6, who.id)
        spoken = f"{who.name} only speaks gibberish, for {counted(roll.total, 'minute')}."
        return Outcome(spoken, rolls=[roll], details=["A MAnchiNe cannot run a Tribute (page 25)."])
    if who and who.counters.get(POINTS) == 0:
        raise Refusal(Reason.NOT_ALLOWED, f"{who.name} has no neuromancy points left.")
    return wurms.unless_seized(
        rolling, who, partial(_invoke, context.scene, rolling, terms, who, tribute, on)
    )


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
        points = max(roll.total + effects.score(hero, PRE), 0)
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
        if (who and not who.crowd) or is_neuromancer(hero)
    ]
    if not heroes:
        raise Refusal(Reason.NOTHING_TO_DO, "Nobody has a Tribute. Name who is to roll.")
    require_hero(*heroes)
    return in_turn(context.scene, context.rolling, heroes, one)


@commands.add("roll cataclysm", "Gideon rolls a cataclysm", open_mic=True, roll=True, own_dice=True)
def cataclysm(context: Context, *, who: Actor | None = None) -> Outcome:
    """Roll one, as a fumble or a dizzy use does. A hero's second of a kind is a black hole."""
    roll = context.rolling.face(None, 20, "", "cataclysm")
    drawing, mark = (
        drawing_for(context.scene, context.rolling.dice, context.tables),
        HAD_CATACLYSM[roll.total],
    )
    if who and who[mark]:
        spoken = "The same cataclysm again: a black hole!"
        return Outcome(spoken, rolls=[roll], details=[str(roll), _BLACK_HOLE], reading=_BLACK_HOLE)
    drawing.look_up("cataclysms", roll.total)
    return Outcome(
        pointer("Cataclysm, on screen."),
        [CounterSet(who.id, mark, 1)] if who else [],
        [roll],
        undo_as="the cataclysm" if who else None,
        then=[torment.command()] if drawing.draws[0].entry.facts.get("torment") else [],
    ) + recorded(drawing)


def is_neuromancer(hero: Actor) -> bool:
    able = POINTS in hero or any(BOOK.thing(item.name).is_tribute for item in hero.items)
    return able and not (hero.gone or effects.has(hero, Mark.NO_TRIBUTES))


def _invoke(
    scene: Scene,
    rolling: RollContext,
    terms: Terms,
    who: Actor | None,
    tribute: str | None,
    on: Group | None,
) -> Outcome:
    if who and DIZZY in who.conditions:
        return Outcome("Too dizzy!", success=False) + _failed(scene, rolling, who, cataclysmic=True)
    test = d20.challenge(scene, who, TestKind.TRIBUTE, terms).roll(rolling)
    glitch = (test.throw.face or 20) <= effects.amount(who, "cataclysm_up_to")
    if glitch or not test.success:
        verdict = "Glitch!" if glitch and not test.fumble else test.verdict()
        told = replace(test.outcome.saying(verdict), success=False)
        return told + _failed(scene, rolling, who, cataclysmic=glitch or test.fumble)

    allowed = ["On a crit, page 53 allows a cataclysm: roll cataclysm"] if test.critical else []
    works = test.outcome + Outcome(
        joined("Critical!" if test.critical else "", "It works."), details=allowed
    )
    effect = _effect(scene, rolling, who, BOOK.thing(tribute), on) if tribute else Outcome()
    return works + effect + _spent(who, aloud=True)


def _failed(scene: Scene, rolling: RollContext, who: Actor | None, cataclysmic: bool) -> Outcome:
    sequel = Outcome(then=[cataclysm.command(who=who.name if who else None)] if cataclysmic else [])
    if not who:
        return Outcome(f"{_COST_OF_FAILURE} damage, and dizzy.") + sequel
    result = wound(scene, rolling, who, _COST_OF_FAILURE)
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


def _effect(
    scene: Scene, rolling: RollContext, who: Actor | None, tribute: Thing, on: Group | None
) -> Outcome:
    """Its words go on the screen. What it plainly does to those named is done."""
    facts, targets = tribute.facts, on.present if on else ()
    require_up(*targets)
    line = f"{tribute.name} (page {tribute.page}). {tribute.text}"
    outcome = Outcome(details=[line], reading=tribute.text)
    if notation := facts.get("heals") or facts.get("damage"):
        most = "damage" in facts and rolling.claim(Use.MAXIMUM, who, most=1)
        dice = parse(notation)
        roll = (
            at_its_most(dice)
            if most
            else rolling.dice.roll(dice, who.id if who else None, "damage")
        )
        outcome += Outcome(rolls=[roll], details=[str(roll)])
        if not targets:
            return outcome.saying(f"{roll.total} {'healing' if 'heals' in facts else 'damage'}.")
        if "heals" in facts:
            return sum((healed(scene, HIT_POINTS, each, roll.total) for each in targets), outcome)
        return outcome + all_taken(
            [wound(scene, rolling, each, roll.total, who) for each in targets], on or Group(())
        )
    for each in targets:
        if Mark.CURED in marks_in(facts):
            outcome += Outcome(f"{each.name} is clean.", undo_as="the cure") + wurms.expelled(each)
        elif condition := facts.get("condition"):
            outcome += Outcome(
                events=[ConditionSet(each.id, condition, None)], undo_as=tribute.name
            )
    return outcome
