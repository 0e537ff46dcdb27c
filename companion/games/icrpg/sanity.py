"""Sanity, for horror games (p. 165). Our ruling: each effect lasts for all lower scores."""

from companion.commands.effects import lasting
from companion.common.wording import counted, sentence
from companion.dice import Dice, Expression
from companion.games.icrpg.rulebook import RULEBOOK
from companion.games.icrpg.sheet import CHA, SANITY, WIS
from companion.rules import Commands, Context, Outcome
from companion.scene import Actor, Figure, Group, Scene
from companion.scene.events import ConditionSet, CounterSet

commands = Commands[Context]("Adventure rules")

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


@commands.add(
    "Krodar loses d4 sanity", "everyone takes 1 sanity damage", open_mic=True, hideable=True
)
def shock(context: Context, *, who: Group, amount: Expression) -> Outcome:
    """Take sanity off a score that starts at 10. Its effects on rolls then count."""
    return sum(
        (_shock(context.scene, context.dice, actor, amount) for actor in who.present), Outcome()
    )


@commands.add("Krodar regains 2 sanity", open_mic=True, hideable=True)
def steady(context: Context, *, who: Group, amount: Expression) -> Outcome:
    """Give sanity back."""
    roll = context.dice.roll(amount)
    changes = (
        _set(actor, min(actor[SANITY] + max(roll.total, 0), SANITY.default))
        for actor in who.present
    )
    return sum(changes, Outcome(rolls=[roll], details=roll.details))


@commands.add("Krodar's sanity", open_mic=True, query=True)
def read_sanity(context: Context, *, who: Actor) -> Outcome:
    """Read out a hero's sanity."""
    return Outcome(_set(who, who[SANITY]).words)


def makes_hard(who: Actor | None, stat: Figure) -> bool:
    worst = _AFRAID if stat in (WIS, CHA) else _TERRIFIED
    return who is not None and (who[SANITY] <= worst or _SCARRED in who.conditions)


def penalty(who: Actor | None) -> int:
    return -1 if who and who[SANITY] <= _SHAKEN else 0


def _shock(scene: Scene, dice: Dice, who: Actor, amount: Expression) -> Outcome:
    roll = dice.roll(amount)
    before, score = who[SANITY], max(who[SANITY] - max(roll.total, 0), 0)
    outcome = _set(who, score) + Outcome(rolls=[roll], details=roll.details)
    if score == before:
        return outcome
    if score == _FLEEING and not RULEBOOK.is_immune(scene, who, "fleeing"):
        rounds = dice.die(4)
        flight = lasting.put_on(scene, who, "fleeing", rounds.total)
        return outcome + Outcome(f"Flees for {counted(rounds.total, 'round')}.", flight, [rounds])
    conditions = [
        *(lasting.put_on(scene, who, "frozen", 1) if score == _FROZEN else []),
        *([ConditionSet(who.id, _SCARRED, None)] if score <= _BROKEN else []),
        *([ConditionSet(who.id, "mad", None)] if score == 0 else []),
    ]
    return outcome + Outcome(_EFFECTS.get(score, ""), conditions)


def _set(who: Actor, score: int) -> Outcome:
    change = f"{who.name}, {SANITY} {score}"
    return Outcome(sentence(f"{change}."), [CounterSet(who.id, SANITY, score)], undo_as=change)
