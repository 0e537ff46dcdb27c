"""Attacks by the heroes, and by anyone on anyone but a hero (p. 57)."""

from dataclasses import dataclass, field, replace
from functools import partial

from companion.commands.effects import boosts, spending, triggers
from companion.commands.effects.engine import left_to_the_gm
from companion.commands.play.health import require_up
from companion.commands.play.opponents import against, only_target
from companion.commands.play.weapons import WeaponWords, restated
from companion.common.errors import Reason, Refusal
from companion.dice import Expression, Number
from companion.dice.notation import Operation
from companion.effects import Bearing, Change, Domain, Effect, Feature, Quantity
from companion.effects.settings import Costs
from companion.games.vast_grimm import arms, infection, wurms
from companion.games.vast_grimm.arms import Aim
from companion.games.vast_grimm.d20 import Terms, Test
from companion.games.vast_grimm.defense import defend
from companion.games.vast_grimm.favor_uses import Use
from companion.games.vast_grimm.party import in_turn, rollers
from companion.games.vast_grimm.rulebook import RULEBOOK
from companion.games.vast_grimm.wounds import Blow, armor_roll, struck, worn_down
from companion.language import Command
from companion.rules import Awaited, Commands, Context, Outcome, Rerun, RollContext, Slots
from companion.scene import Actor, Group, Scene

commands = Commands[Context]("Combat")

_HIT_OR_MISS = ("Hit", "Miss")
_MISHAPS = "The weapon is dropped, unless you have it jam, break or go missing (page 57)."
_MOST_TIMES = 10


@dataclass(frozen=True)
class Manner(Slots):
    style: str = "melee"
    times: int = 1


@commands.add(
    "Mara attacks raider 1",
    "Jinx shoots raider 2",
    "Jinx shoots the scientist with the blaster at 150 feet",
    "Mara attacks raider 1 twice",
    "Mara rolled 14 to hit raider 1",
    open_mic=True,
    roll=True,
    own_dice=True,
)
def attack(
    context: Context,
    terms: Terms,
    aim: Aim,
    manner: Manner,
    words: WeaponWords,
    *,
    who: Group | None = None,
) -> Outcome | Rerun:
    """Test strength, or presence at range, and roll the weapon less the target's armor."""
    scene, rolling = context.scene, context.rolling
    require_up(aim.on)

    def one(scene: Scene, attacker: Actor | None) -> Outcome:
        now = replace(aim, on=aim.on and scene.actor(aim.on.id))
        if now.on and (now.on.gone or now.on == attacker):
            return Outcome()
        action = partial(_attack, scene, rolling, attacker, terms, now, manner)
        return wurms.unless_seized(scene, rolling, attacker, action)

    attackers = rollers(scene, who)
    if words:
        return restated(context, aim.using or arms.meant(scene, attackers[0], manner.style, words))
    if not aim.on and (foe := only_target(scene, attackers)):
        return against(context, foe)
    if aim.on and list(attackers) == [aim.on]:
        raise Refusal(Reason.AMBIGUOUS, "Who attacks? Name them both.")
    if not 1 <= manner.times <= _MOST_TIMES:
        raise Refusal(Reason.OUT_OF_RANGE, f"That takes 1 to {_MOST_TIMES} attacks each.")
    if aim.on and aim.on.role == "ally" and who and all(a.role == "foe" for a in who.present):
        said = rolling.command.without("style", "feet").given({"who": aim.on.name})
        return Rerun(Command(defend.name, {**said.slots, "on": rolling.command.slots["who"]}))
    swings = [each for each in attackers for _ in range(_swings(scene, rolling, each, aim, manner))]
    armed = [(each, _weapon(scene, each, aim, manner)) for each in attackers if each]
    limited = [(each, weapon) for each, weapon in armed if weapon.limit]
    # A waiting roll belongs to a use that was spent as it was called for.
    is_called = any(call.command == attack.name for call in scene.calls) and rolling.answering
    for each, weapon in () if is_called else limited:
        spending.require_ready(RULEBOOK, scene, each, weapon)
    outcome = in_turn(scene, rolling, swings, one, times=1)
    for each, weapon in () if is_called else limited:
        after = outcome.after(scene)
        holder = after.actor(each.id)
        outcome += spending.one_use_of(
            RULEBOOK, after, holder, weapon, spending.item_of(holder, weapon)
        )
    return outcome


@dataclass(frozen=True)
class _Landed:
    outcome: Outcome = field(default_factory=Outcome)
    bearing: Bearing = field(default_factory=Bearing)
    """The modifiers that its damage had."""
    dealt: int = 0


def _weapon(scene: Scene, who: Actor | None, aim: Aim, manner: Manner) -> Feature:
    return arms.chosen(scene, who, "ranged" if aim.feet else manner.style, aim.using)


def _swings(scene: Scene, rolling: RollContext, who: Actor | None, aim: Aim, manner: Manner) -> int:
    """A number that the GM gives outranks the weapon's, and a die that is reported is one."""
    is_said = "times" in rolling.command.slots or rolling.reported
    return manner.times if is_said else _weapon(scene, who, aim, manner).times


def _attack(
    scene: Scene, rolling: RollContext, who: Actor | None, terms: Terms, aim: Aim, manner: Manner
) -> Outcome:
    weapon = _weapon(scene, who, aim, manner)
    # Ammunition goes with each attack, hit or miss. A limited use covers them all.
    spending.require_ready(RULEBOOK, scene, who, replace(weapon, effect=_costs_of(weapon)))
    test = arms.to_hit(scene, who, weapon, aim, terms).roll(rolling)
    name = "" if aim.using else arms.announced(scene, who, weapon)
    outcome = test.facts.saying(name, test.verdict(_HIT_OR_MISS, briefly=test.success))
    landed = _Landed(Outcome("Weapon trouble.", details=[_MISHAPS]) if test.fumble else Outcome())
    if test.success:
        try:
            landed = _hit(scene, rolling, test, weapon, aim.on)
        except Awaited as awaited:
            return outcome + rolling.wait(awaited, who=awaited.actor.name)
    outcome += landed.outcome
    outcome += spending.drawn_on(
        RULEBOOK, outcome.after(scene), test.challenge.bearing + landed.bearing
    )
    if who:
        after, ammunition = outcome.after(scene), replace(weapon, effect=_costs_of(weapon))
        outcome += spending.paid_for(RULEBOOK, after, rolling.dice, after.actor(who.id), ammunition)
    if who and aim.on and not weapon.is_ranged:
        outcome += infection.exposed(scene, who, aim.on, wounded=False)
    situation = test.situation.knowing({Quantity.DEALT: landed.dealt})
    blow = triggers.Blow(who, situation, test.success, test.critical, test.fumble)
    outcome += triggers.after_blow(
        RULEBOOK, outcome.after(scene), blow, arms.shots_of(weapon).riders
    )
    return outcome + (left_to_the_gm(weapon).saying() if test.success else Outcome())


def _costs_of(weapon: Feature) -> Effect:
    return Effect.of(*weapon.effect.every(Costs))


def _hit(
    scene: Scene, rolling: RollContext, test: Test, weapon: Feature, target: Actor | None
) -> _Landed:
    who, shots, situation = test.challenge.who, arms.shots_of(weapon), test.situation
    if not shots.damage:
        return _Landed()
    bearing = RULEBOOK.bearing(scene, who, Domain.DEALT, situation)
    swaps = [each.modifier.amount for each in bearing.of(Change.REPLACE)]
    amount = [shots.damage.amount, *swaps][-1]
    dice = boosts.thrown_as(RULEBOOK.as_dice(scene, who, amount, situation), bearing)
    is_most = bearing.has(Change.MAXIMUM) or bool(rolling.claim(Use.MAXIMUM, who, most=1))
    factor = 2 if test.critical else 1
    if test.critical and not is_most and shots.count == 1 and _is_doubled_already(rolling, dice):
        dice, factor = Operation(dice, "*", Number(factor)), 1

    prompts = ["Damage?", *["Next bullet?"] * (shots.count - 1)]
    rolls = [
        boosts.at_its_most(dice) if is_most else rolling.roll(who, dice, prompt, "damage")
        for prompt in prompts
    ]
    times = f", times {factor}" if factor > 1 else ""
    lines = [f"{weapon.name or 'weapon'}: {roll}{times}" for roll in rolls]
    outcome = Outcome("Unarmed." if weapon is arms.FISTS else "", rolls=rolls, details=lines)
    first, *others = (max(roll.total, 0) * factor for roll in rolls)
    # Our ruling: what adds to a hit adds to its first bullet.
    boosted = boosts.boosted(RULEBOOK, scene, rolling.dice, who, bearing, situation, first)
    outcome, amounts = outcome + replace(boosted, total=None), [boosted.total or 0, *others]
    if not target:
        return _Landed(outcome + Outcome(f"{sum(amounts)} damage."), bearing, sum(amounts))

    guard = [roll for _ in amounts for roll in armor_roll(rolling, target)]
    result = struck(scene, rolling, target, Blow(amounts, guard, who, situation.tags))
    outcome += result.dealt + (worn_down(target) if test.critical and result.left else Outcome())
    return _Landed(outcome, bearing, result.amount)


def _is_doubled_already(rolling: RollContext, dice: Expression) -> bool:
    """Whether a player's total for the damage is more than the weapon's dice can show."""
    if len(rolling.reported) < 2:
        return False
    kind, number = rolling.reported[-1]
    return kind == "total" and number > boosts.at_its_most(dice).total
