"""What stands between a hit and someone's hit points, in any game."""

import math
from dataclasses import dataclass, replace

from companion.commands.effects import lasting, spending
from companion.commands.play.health import heal
from companion.common.wording import sentence
from companion.dice import Dice
from companion.effects import Bearing, Change, Domain, Rulebook, Situation, Tag
from companion.effects.bearing import Applied
from companion.rules import Hit, Outcome
from companion.scene import TEMPORARY_HP, Actor, Scene
from companion.scene.events import CounterSet, LastingSet

_WHOLLY = (Change.NO, Change.ABSORB)


@dataclass(frozen=True)
class Lessened:
    amount: int
    outcome: Outcome


def resisted(rulebook: Rulebook, scene: Scene, dice: Dice, victim: Actor, hit: Hit) -> Lessened:
    """After the victim's modifiers. What takes off comes first, then multiples, then what adds."""
    if not hit.amount or Tag.UNSTOPPABLE in hit.tags:
        return Lessened(hit.amount, Outcome())
    bearing = rulebook.bearing(scene, victim, Domain.TAKEN, Situation(hit.tags, hit.by))
    counting = [each for each in bearing.applied if not hit.stated or _holds_if_stated(each)]
    exact = [each.source.name for each in bearing.applied if each not in counting]
    notes = [f"Not counted: {name}, as stated damage is exact." for name in dict.fromkeys(exact)]
    amount, outcome, heeded = hit.amount, Outcome(details=[*notes, *bearing.reminders]), []
    for each in sorted(counting, key=_order):
        if amount:
            heeded.append(each)
            roll = dice.roll(rulebook.as_dice(scene, victim, each.modifier.amount), victim.id)
            was, amount = amount, _changed(amount, each, roll.total)
            line = f"{each.source.name}{f', {roll}' if roll.faces else ''}: {was} becomes {amount}"
            outcome += Outcome(rolls=[roll], details=[line] if amount != was or roll.faces else ())
            if each.modifier.change is Change.ABSORB:
                outcome += Outcome(then=[heal.command(who=victim.name, amount=was)])
    return Lessened(amount, outcome + spending.drawn_on(rulebook, scene, Bearing(tuple(heeded))))


def warded(victim: Actor, amount: int) -> Lessened:
    """After any wards, the oldest first."""
    outcome = Outcome()
    for name, record in victim.lasting.items():
        if soaked := min(record.ward, amount):
            amount, left = amount - soaked, record.ward - soaked
            kept = [LastingSet(victim.id, name, replace(record, ward=left))]
            news = f"{name} soaks {soaked}{'' if left else ', and ends'}."
            outcome += Outcome(sentence(news), kept if left else lasting.taken_off(victim, name))
    return Lessened(amount, outcome)


def past_temporary(victim: Actor, amount: int) -> Lessened:
    """What is left for the real hit points, once the temporary ones are gone."""
    if not (spare := victim[TEMPORARY_HP]):
        return Lessened(amount, Outcome())
    lost = CounterSet(victim.id, TEMPORARY_HP, max(spare - amount, 0) or None)
    return Lessened(max(amount - spare, 0), Outcome(events=[lost]))


def _holds_if_stated(applied: Applied) -> bool:
    """One for a kind of damage does, since the GM has then named that kind.

    An immunity to all but magic would stop every stated hit, as few are said to be magic.
    """
    modifier = applied.modifier
    is_immunity = modifier.change in _WHOLLY and not modifier.filter.barred
    return is_immunity or bool(modifier.circumstances or modifier.filter.required)


def _order(applied: Applied) -> int:
    modifier = applied.modifier
    if modifier.change is Change.ADD:
        return 2 if modifier.amount.times < 0 else 4
    return {Change.IGNORE_UNDER: 1, Change.MULTIPLY: 3}.get(modifier.change, 0)


def _changed(amount: int, applied: Applied, rolled: int) -> int:
    value = applied.value_given(rolled)
    match applied.modifier.change:
        case Change.ADD:
            return max(amount + math.floor(value), 0)
        case Change.MULTIPLY:
            return max(math.floor(amount * value), 0)
        case Change.IGNORE_UNDER:
            return amount if amount >= value else 0
    return 0
