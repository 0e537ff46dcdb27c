"""A roll to resist an effect."""

from dataclasses import replace

from companion.effects import Test
from companion.games.icrpg import d20, figures, streaks
from companion.games.icrpg.sheet import ALL_ROLLS
from companion.rules import Outcome, RollContext
from companion.scene import Actor, Figure, Scene


def save(
    scene: Scene, rolling: RollContext, who: Actor, test: Test, rival: Actor | None
) -> Outcome:
    """Against a rival, a tie changes nothing, so whoever resists keeps it."""
    terms = d20.Terms().within(replace(test, bonus=0))
    challenge = d20.challenge(scene, who, stat_for(scene, who, test), terms, test.needed)
    if test.natural:
        throw = challenge.throw(rolling, f"{who.name} needs a natural {test.natural}.").throw
        success = rolling.dice.verdict((throw.face or 0) >= test.natural)
        verdict = f"{'Success' if success else 'Fail'}, {who.name}."
        return Outcome(verdict, rolls=[throw.roll], details=[str(throw.roll)], success=success)
    if not rival:
        check = replace(challenge, bonuses=(*challenge.bonuses, ("", test.bonus))).roll(rolling)
        return check.outcome.saying(check.verdict()) + streaks.after(scene, rolling, check)
    # A bonus that the effect gives is the whole of the rival's.
    other = None if rival == who else rival
    theirs = d20.challenge(scene, other, stat_for(scene, other, test), d20.Terms(judged=1))
    theirs = replace(theirs, bonuses=(("", test.bonus),)) if test.bonus else theirs
    return _contest(rolling, challenge, theirs)


def stat_for(scene: Scene, who: Actor | None, test: Test, usual: Figure = ALL_ROLLS) -> Figure:
    stats = [each for each in test.stats if isinstance(each, Figure)]
    return figures.best(scene, who, *stats) if stats else usual


def _contest(rolling: RollContext, ours: d20.Challenge, theirs: d20.Challenge) -> Outcome:
    # A player's die is waited for first, so that ours is not seen before it.
    sides = sorted((theirs, ours), key=lambda side: not rolling.own(side.who))
    checks = [side.throw(rolling, f"{side.who and side.who.name}, your roll.") for side in sides]
    resisted, pressed = checks if sides[0] is ours else reversed(checks)
    success = rolling.dice.verdict(resisted.total >= pressed.total)
    name = resisted.who.name if resisted.who else ""
    return Outcome(
        f"{'Success' if success else 'Fail'}, {name}.",
        [fact for each in checks for fact in each.throw.judged(each.who, False, False)],
        [each.throw.roll for each in checks],
        [each.sum for each in checks],
        total=resisted.total,
        success=success,
    )
