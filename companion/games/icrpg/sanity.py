"""Sanity, for horror games (p. 165). Our ruling: each effect lasts for all lower scores."""

from companion.common.wording import counted, sentence
from companion.dice import Dice, Expression
from companion.rules import Commands, Outcome
from companion.scene import Actor, Group
from companion.scene.events import ConditionSet, TallySet

commands = Commands("Adventure rules")

_SANITY = "sanity"
_FULL = 10
_AFRAID, _TERRIFIED, _SHAKEN, _FROZEN, _FLEEING, _BROKEN = 6, 5, 4, 3, 2, 1
_SCARRED = "scarred"
_EFFECTS = {
    _AFRAID: "Wisdom and charisma are hard, and no attacking the source.",
    _TERRIFIED: "All rolls are hard.",
    _SHAKEN: "Minus 1 to all stats.",
    _FROZEN: "Frozen for a round.",
    _BROKEN: "All rolls are hard for good.",
    0: "Mad.",
}


@commands.add("Krodar loses d4 sanity", "everyone takes 1 sanity damage", open_mic=True)
def shock(dice: Dice, *, who: Group, amount: Expression) -> Outcome:
    """Take sanity off a score that starts at 10. Its effects on rolls then count."""
    return sum((_shock(dice, actor, amount) for actor in who.present), Outcome())


@commands.add("Krodar regains 2 sanity", open_mic=True)
def steady(dice: Dice, *, who: Group, amount: Expression) -> Outcome:
    """Give sanity back."""
    roll = dice.roll(amount)
    changes = (_set(actor, min(_score(actor) + max(roll.total, 0), _FULL)) for actor in who.present)
    return sum(changes, Outcome(rolls=[roll], details=roll.details))


@commands.add("Krodar's sanity", open_mic=True, query=True)
def read_sanity(*, who: Actor) -> Outcome:
    """Read out a hero's sanity."""
    return Outcome(_set(who, _score(who)).spoken)


def makes_hard(who: Actor | None, stat: str) -> bool:
    worst = _AFRAID if stat in ("wis", "cha") else _TERRIFIED
    return who is not None and (_score(who) <= worst or _SCARRED in who.conditions)


def penalty(who: Actor | None) -> int:
    return -1 if who and _score(who) <= _SHAKEN else 0


def _shock(dice: Dice, who: Actor, amount: Expression) -> Outcome:
    roll = dice.roll(amount)
    before, score = _score(who), max(_score(who) - max(roll.total, 0), 0)
    outcome = _set(who, score) + Outcome(rolls=[roll], details=roll.details)
    if score == before:
        return outcome
    if score == _FLEEING:
        rounds = dice.die(4)
        flight = [ConditionSet(who.id, "fleeing", rounds.total)]
        return outcome + Outcome(f"Flees for {counted(rounds.total, 'round')}.", flight, [rounds])
    conditions = [
        *([ConditionSet(who.id, "frozen", 1)] if score == _FROZEN else []),
        *([ConditionSet(who.id, _SCARRED, None)] if score <= _BROKEN else []),
        *([ConditionSet(who.id, "mad", None)] if score == 0 else []),
    ]
    return outcome + Outcome(_EFFECTS.get(score, ""), conditions)


def _set(who: Actor, score: int) -> Outcome:
    change = f"{who.name}, {_SANITY} {score}"
    return Outcome(sentence(f"{change}."), [TallySet(who.id, _SANITY, score)], undo_as=change)


def _score(who: Actor) -> int:
    return who.tallies.get(_SANITY, _FULL)
