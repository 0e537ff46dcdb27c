"""How effects are run in a game that has no rules of its own for them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial

from companion.commands.effects import boosts, harm
from companion.commands.play.health import end_of
from companion.commands.play.secrets import hides_hp
from companion.common.wording import sentence
from companion.effects import Amount, Domain, Rulebook, Situation, Test
from companion.effects.settings import Roll
from companion.rules import Context, EffectRules, Game, Hit, Outcome, RollContext
from companion.rules.effect_rules import Deed
from companion.rules.wounds import Wound
from companion.scene import Actor, Figure, Scene
from companion.scene.events import CounterSet

_D20 = 20


@cache
def effect_rules_of(game: Game) -> EffectRules:
    book = game.rulebook
    return game.effects or EffectRules(
        book,
        partial(_save, book),
        partial(_odds, book),
        partial(_roll_amount, book),
        partial(_wound, game),
        altered,
    )


def altered(context: Context, who: Actor, figure: Figure, by: int) -> Outcome:
    """A figure with no bounds and no consequences, changed for good."""
    rulebook, scene = context.game.rulebook, context.scene
    changed = Outcome(events=[CounterSet(who.id, figure, rulebook.base(scene, who, figure) + by)])
    after = changed.after(scene)
    total = rulebook.figure(after, after.actor(who.id), figure)
    return changed.saying(sentence(f"{who.name}, {figure.spoken} {total}."))


def for_each(deed: Callable[[Context, Actor], Outcome]) -> Deed:
    """A deed that is done to one target after another."""

    def for_all(context: Context, targets: Sequence[Actor]) -> Outcome:
        outcome = Outcome()
        for each in targets:
            now = context.after(outcome)
            outcome += deed(now, now.scene.actor(each.id))
        return outcome

    return for_all


def _needed(book: Rulebook, scene: Scene, who: Actor, test: Test) -> int:
    """The least face of a d20 that passes."""
    bonus = max((book.figure(scene, who, Figure(each)) for each in test.stats), default=0)
    return test.natural or (test.needed or scene.target) - bonus - test.bonus


def _save(
    book: Rulebook, scene: Scene, rolling: RollContext, who: Actor, test: Test, _: Actor | None
) -> Outcome:
    needed = _needed(book, scene, who, test)
    roll = rolling.face(who, _D20, f"{who.name} needs {needed} on the die.")
    success = rolling.dice.verdict(roll.total >= needed)
    verdict = f"{'Success' if success else 'Fail'}, {who.name}."
    return Outcome(verdict, rolls=[roll], details=[str(roll)], total=roll.total, success=success)


def _odds(book: Rulebook, scene: Scene, who: Actor, roll: Roll, _: Situation) -> Fraction:
    needed = _needed(book, scene, who, roll.test)
    return Fraction(sum(face >= needed for face in range(1, _D20 + 1)), _D20)


def _roll_amount(
    book: Rulebook,
    scene: Scene,
    rolling: RollContext,
    who: Actor | None,
    amount: Amount,
    situation: Situation,
) -> Outcome:
    bearing = book.bearing(scene, who, Domain.DEALT, situation)
    roll = rolling.roll(who, book.as_dice(scene, who, amount, situation), "How much?", "damage")
    more = boosts.boosted(book, scene, rolling.dice, who, bearing, situation, max(roll.total, 0))
    return replace(Outcome(rolls=[roll], details=roll.details) + more, total=more.total)


def _wound(game: Game, scene: Scene, rolling: RollContext, victim: Actor, hit: Hit) -> Wound:
    """A hero at 0 hit points is only down. Anyone else is done for."""
    resisted = harm.resisted(game.rulebook, scene, rolling.dice, victim, hit)
    warded = harm.warded(victim, resisted.amount)
    through = harm.past_temporary(victim, warded.amount)
    left = max(victim.hp - through.amount, 0)
    fate = "down" if victim.role == "hero" else end_of(victim)
    facts = Outcome(events=game.hit_points.put_at(victim, left))
    facts += resisted.outcome + warded.outcome + through.outcome
    return Wound(victim, warded.amount, left, fate, hides_hp(scene, victim), facts).recorded(hit.by)
