"""Armor, and what damage does to whoever takes it (pp. 41, 47, 57)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.commands.play.health import end_of
from companion.commands.play.secrets import hides_hp
from companion.common.wording import joined
from companion.dice import Dice, Pool, Roll
from companion.games.vast_grimm import effects
from companion.games.vast_grimm.d20 import BLEEDING, OUT_COLD
from companion.games.vast_grimm.favor_uses import Use, reduce_by
from companion.games.vast_grimm.sheet import (
    ARMOR,
    BROKEN_DUE,
    BULK,
    HELMET,
    WAKES_WITH,
    Mark,
    Option,
    is_on,
)
from companion.rules import HitPointRules, Outcome, RollContext
from companion.rules.wounds import Wound
from companion.scene import DEAD, HP, Actor, Scene
from companion.scene.events import ConditionSet, CounterSet, Event

ARMOR_DICE = {1: 2, 2: 4, 3: 6}
SLOW_TO_HEAL = "slow to heal"


@dataclass(frozen=True)
class Blow:
    """Damage that armor has yet to meet. Each bullet meets it separately."""

    amounts: Sequence[int]
    guard: Sequence[Roll] = ()
    """The victim's armor dice, one for each amount."""
    by: Actor | None = None


def tier(actor: Actor) -> int:
    return actor[ARMOR]


def armor_roll(rolling: RollContext, victim: Actor, prompt: str = "") -> list[Roll]:
    """With a `prompt`, a player who rolls their own is asked for it."""
    if not tier(victim):
        return []
    die = Pool(1, ARMOR_DICE[tier(victim)])
    if prompt and victim.role == "hero":
        return [rolling.roll(victim, die, joined(prompt, f"Armor, {die}?"), "armor")]
    return [rolling.dice.roll(die, victim.id, "armor")]


def struck(scene: Scene, rolling: RollContext, victim: Actor, blow: Blow) -> Wound:
    """Our ruling on the order: double, take off armor, halve, and only then drop the tier."""
    shell = effects.amount(victim, "shell")
    skin = [rolling.dice.die(shell, victim.id) for _ in blow.amounts] if shell else []
    helmet, soak = victim[HELMET], effects.amount(victim, "soak")
    lines, net = [], 0
    for index, amount in enumerate(blow.amounts):
        rolls = *blow.guard[index : index + 1], *skin[index : index + 1]
        stops = [(f"armor {roll.working}", roll.total) for roll in rolls]
        stops += [(f"{name} {n}", n) for name, n in (("helmet", helmet), ("suit", soak)) if n]
        through = max(amount - sum(size for _, size in stops), 0)
        lines += [" - ".join([str(amount), *dict(stops)]) + f" = {through}"] if stops else []
        net += through
    if effects.has(victim, Mark.HALF_DAMAGE):
        net //= 2
        lines.append(f"halved by Nerve Jammer = {net}")
    cut = _cut(rolling.dice, victim) if net else Outcome()
    result = wound(scene, rolling, victim, net + (cut.total or 0), blow.by)
    armored = Outcome(rolls=[*blow.guard, *skin], details=lines)
    return replace(
        result,
        effects=armored + cut + result.effects,
        qualifier="after armor" if blow.guard else "",
    )


def wound(
    scene: Scene, rolling: RollContext, victim: Actor, amount: int, by: Actor | None = None
) -> Wound:
    """Exactly 0 is Broken and below it is dead, unless the table plays page 103's way."""
    spared = _spared(rolling, victim, amount) if amount else Outcome()
    amount = max(amount - (spared.total or 0), 0)
    reached, fate = victim.hp - amount, end_of(victim)
    events: list[Event] = [CounterSet(victim.id, HP, max(reached, 0))]
    if victim.role == "hero" and reached <= 0:
        fatal = reached < 0 or (amount > 0 and is_on(scene, Option.DEATH_AT_ZERO))
        fate = "dead" if fatal else "Broken"
        events = death(victim) if fatal else put_at(victim, 0)
    if amount and effects.has(victim, Mark.HALF_DAMAGE) and reached >= 0:
        events.append(ConditionSet(victim.id, SLOW_TO_HEAL, None))
    hp_hidden = hides_hp(scene, victim)
    facts = Outcome(events=events) + spared
    return Wound(victim, amount, max(reached, 0), fate, hp_hidden, facts).recorded(by)


def worn_down(victim: Actor) -> Outcome:
    """By one tier. Below the first it is ruined, and hinders no more."""
    if not tier(victim):
        return Outcome()
    left = tier(victim) - 1
    ruined = [] if left else [CounterSet(victim.id, BULK, 0)]
    return Outcome(
        f"Armor tier {left}." if left else "Armor ruined.",
        [CounterSet(victim.id, ARMOR, left), *ruined],
    )


def put_at(actor: Actor, hp: int) -> list[Event]:
    """Set hit points outright. Any at all end being Broken, and a hero's last one begins it."""
    events: list[Event] = [CounterSet(actor.id, HP, hp)]
    if actor.role != "hero":
        return events
    if not hp:
        return events + ([CounterSet(actor.id, BROKEN_DUE, 1)] if actor.hp else [])
    healed = [SLOW_TO_HEAL] if hp >= actor.max_hp else []
    return events + _ending(actor, DEAD, *healed)


def death(actor: Actor) -> list[Event]:
    marks = [*_ending(actor), ConditionSet(actor.id, DEAD, None)] if actor.role == "hero" else []
    return [CounterSet(actor.id, HP, 0), *marks]


def _ending(actor: Actor, *others: str) -> list[Event]:
    ended = (name for name in (OUT_COLD, BLEEDING, *others) if name in actor.conditions)
    moot = (name for name in (BROKEN_DUE, WAKES_WITH) if actor.counters.get(name))
    return [
        *(ConditionSet(actor.id, name, 0) for name in ended),
        *(CounterSet(actor.id, name, 0) for name in moot),
    ]


def _cut(dice: Dice, victim: Actor) -> Outcome:
    """What a würm adds to a wound. Its total is more damage."""
    outcome = Outcome()
    if sides := effects.amount(victim, "bleeds"):
        more = dice.die(sides, victim.id)
        line = f"blood loss: {more}. Anyone within 5 feet is infected on a 1 on a d8."
        outcome = Outcome(rolls=[more], details=[line], total=more.total)
    if effects.has(victim, Mark.SPURTS):
        spurt = dice.die(4, victim.id)
        sprays = "Blood sprays: even odds of infection, within 5 feet." if spurt.total == 1 else ""
        outcome += Outcome(sprays, rolls=[spurt], details=[f"spurt: {spurt}, on a 1"])
    return outcome


def _spared(rolling: RollContext, victim: Actor, amount: int) -> Outcome:
    """What was given up afterwards to lessen the damage. Its total comes off."""
    if rolling.claim(Use.HELMET, victim):
        return Outcome("The helmet is gone.", [CounterSet(victim.id, HELMET, 0)], total=amount)
    rolls = [rolling.dice.die(6, victim.id) for _ in range(rolling.claim(Use.REDUCE, victim))]
    told = [face for face in range(1, 7) for _ in range(rolling.claim(reduce_by(face), victim))]
    less = sum(roll.total for roll in rolls) + sum(told)
    return Outcome(rolls=rolls, details=[f"Favor: {less} less"] if less else (), total=less)


HIT_POINTS = HitPointRules(
    put_at, death, stays=lambda _, actor: actor.role == "vehicle" and not actor.gone
)
