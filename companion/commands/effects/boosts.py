"""What a dealer's modifiers add to damage or effort that has been rolled."""

import math
from dataclasses import replace

from companion.dice import Dice, Expression, Operation, Pool, Roll
from companion.dice.notation import Modifier
from companion.dice.odds import bounds_of
from companion.effects import Bearing, Change, Rulebook, Situation
from companion.rules import Outcome
from companion.scene import Actor, Scene


def boosted(
    rulebook: Rulebook,
    scene: Scene,
    dice: Dice,
    who: Actor | None,
    bearing: Bearing,
    situation: Situation,
    total: int,
) -> Outcome:
    """Multiples come before bonuses. The outcome has the new total."""
    outcome = Outcome()
    for each in (*bearing.of(Change.MULTIPLY), *bearing.of(Change.ADD)):
        amount = each.modifier.amount
        roll = dice.roll(rulebook.as_dice(scene, who, amount, situation), who.id if who else None)
        value = each.value_given(roll.total)
        is_multiple = each.modifier.change is Change.MULTIPLY
        was, total = total, max(math.floor(total * value if is_multiple else total + value), 0)
        line = f"{each.source.name}{f', {roll}' if roll.faces else ''}: {was} becomes {total}"
        outcome += Outcome(rolls=[roll], details=[line])
    return replace(outcome + Outcome(details=bearing.reminders), total=total)


def thrown_as(dice: Expression, bearing: Bearing) -> Expression:
    """The same dice, rolled again when low or exploding, if a modifier says so."""
    if isinstance(dice, Operation):
        return replace(dice, left=thrown_as(dice.left, bearing))
    if not isinstance(dice, Pool) or dice.modifiers or dice.sides == 1:
        return dice
    least = min(max(bearing.numbers(Change.REROLL_UNDER), default=0), dice.sides)
    again = [Modifier("ro", least, "<")] if least > 1 else []
    more = [Modifier("!")] if bearing.has(Change.EXPLODING) else []
    return replace(dice, modifiers=(*again, *more))


def at_its_most(dice: Expression) -> Roll:
    _, highest = bounds_of(dice)
    return Roll(str(dice), (), highest, f"{dice} at its most, {highest}")
