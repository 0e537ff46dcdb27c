"""Attacks by the heroes, and by anyone on anyone but a hero (p. 57)."""

from dataclasses import dataclass, replace
from functools import partial

from companion.commands.play.health import healed, require_up
from companion.commands.play.opponents import against, only_target
from companion.commands.play.weapons import WeaponWords, restated
from companion.common.errors import Reason, Refusal
from companion.common.wording import joined
from companion.dice import Roll
from companion.games.vast_grimm import arms, effects, infection, wurms
from companion.games.vast_grimm.arms import Aim, Weapon
from companion.games.vast_grimm.d20 import Terms, Test
from companion.games.vast_grimm.favor_uses import Use
from companion.games.vast_grimm.party import in_turn, rollers
from companion.games.vast_grimm.sheet import CHARGES, FEEDS_ON_ENERGY, FIRST_ATTACK, RAGE, Mark
from companion.games.vast_grimm.wounds import HIT_POINTS, Blow, armor_roll, struck, worn_down
from companion.rules import Awaited, Commands, Context, Outcome, Rerun, RollContext, Slots
from companion.scene import Actor, Group, Scene

commands = Commands[Context]("Combat")

_HIT_OR_MISS = ("Hit", "Miss")
_MISHAPS = "The weapon is dropped, unless you have it jam, break or go missing (page 57)."
_WELL_OVER = 5
_MOST_TIMES = 10


@dataclass(frozen=True)
class Manner(Slots):
    style: str = "melee"
    blood_rage: str | None = None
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
        return wurms.unless_seized(rolling, attacker, action)

    attackers = rollers(scene, who)
    if words:
        return restated(context, aim.using or arms.meant(attackers[0], manner.style, words))
    if not aim.on and (foe := only_target(scene, attackers)):
        return against(context, foe)
    if aim.on and list(attackers) == [aim.on]:
        raise Refusal(Reason.AMBIGUOUS, "Who attacks? Name them both.")
    if not 1 <= manner.times <= _MOST_TIMES:
        raise Refusal(Reason.OUT_OF_RANGE, f"That takes 1 to {_MOST_TIMES} attacks each.")
    swings = [each for each in attackers for _ in range(manner.times)]
    return in_turn(scene, rolling, swings, one, times=1)


def _attack(
    scene: Scene, rolling: RollContext, who: Actor | None, terms: Terms, aim: Aim, manner: Manner
) -> Outcome:
    weapon = arms.chosen(who, "ranged" if aim.feet else manner.style, aim.using)
    if manner.blood_rage and not (
        effects.has(who, Mark.BLOOD_RAGE) and arms.unused(scene, who, RAGE)
    ):
        raise Refusal(Reason.NOT_ALLOWED, "Blood Rage is the Cruor's Pleasure, once a fight.")
    costs = arms.spend(who, weapon)
    test = arms.to_hit(scene, who, weapon, aim, terms).roll(rolling)

    outcome = test.outcome.saying(test.verdict(_HIT_OR_MISS, briefly=test.success))
    if test.fumble:
        outcome += Outcome("Weapon trouble.", details=[_MISHAPS])
    elif test.success:
        try:
            outcome += _hit(scene, rolling, test, weapon, aim.on, raging=bool(manner.blood_rage))
        except Awaited as awaited:
            return outcome + rolling.wait(awaited, who=awaited.actor.name)
    if who and arms.surprises(scene, who):
        costs += arms.used(scene, who, FIRST_ATTACK)
    if who and aim.on and not weapon.ranged:
        costs += infection.exposed(who, aim.on, wounded=False)
    reminders = Outcome(details=[*filter(None, [weapon.reminder]), *effects.named(who, "reminder")])
    return outcome + costs + _opening(rolling, who, weapon) + reminders


def _hit(
    scene: Scene,
    rolling: RollContext,
    test: Test,
    weapon: Weapon,
    target: Actor | None,
    raging: bool,
) -> Outcome:
    who, outcome = test.challenge.who, Outcome()
    surprise = arms.surprises(scene, who) and test.total >= test.challenge.needed + _WELL_OVER
    factor = (1 + test.critical) * (1 + surprise)
    if who and raging:
        rage = rolling.dice.die(8, who.id)
        factor *= 1 + (rage.total > 4)
        outcome = arms.used(scene, who, RAGE) + Outcome(rolls=[rage], details=[f"rage: {rage}"])
    most = raging or bool(rolling.claim(Use.MAXIMUM, who, most=1))
    if factor > 1 and not most and _is_multiplied_already(rolling, weapon):
        weapon, factor = replace(weapon, damage=f"({weapon.damage}) * {factor}"), 1
    rolls = _damage(rolling, who, weapon, most)
    amounts = [max(roll.total, 0) * factor for roll in rolls]
    times = f", times {factor}" if factor > 1 else ""
    lines = [joined(f"{weapon.name or 'weapon'}:", f"{roll}{times}") for roll in rolls]
    outcome += Outcome("Unarmed." if weapon is arms.FISTS else "", rolls=rolls, details=lines)
    if not target:
        return outcome + Outcome(f"{sum(amounts)} damage.")

    if target[FEEDS_ON_ENERGY] and weapon.ranged and weapon.spends == CHARGES:
        return outcome + healed(scene, HIT_POINTS, target, sum(amounts))
    guard = [roll for _ in amounts for roll in armor_roll(rolling, target)]
    result = struck(scene, rolling, target, Blow(amounts, guard, who))
    outcome += result.dealt
    if test.critical and result.left:
        outcome += worn_down(target) + Outcome(weapon.on_crit)
    return outcome


def _is_multiplied_already(rolling: RollContext, weapon: Weapon) -> bool:
    """Whether a player's total for the damage is more than the weapon's dice can show."""
    if len(rolling.reported) < 2 or weapon.shots > 1:
        return False
    kind, number = rolling.reported[-1]
    return kind == "total" and number > arms.at_its_most(weapon.dice).total


def _damage(rolling: RollContext, who: Actor | None, weapon: Weapon, most: bool) -> list[Roll]:
    if most:
        return [arms.at_its_most(weapon.dice)] * weapon.shots
    prompts = ["Damage?", *["Next bullet?"] * (weapon.shots - 1)]
    return [rolling.roll(who, weapon.dice, prompt, "damage") for prompt in prompts]


def _opening(rolling: RollContext, who: Actor | None, weapon: Weapon) -> Outcome:
    if not (who and weapon.opening):
        return Outcome()
    roll = rolling.dice.die(8, who.id)
    spoken = "The foe gets a free attack." if roll.total <= weapon.opening else ""
    return Outcome(spoken, rolls=[roll], details=[f"opening: {roll}, on 1 to {weapon.opening}"])
