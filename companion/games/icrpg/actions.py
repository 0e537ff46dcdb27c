"""An attempt from the d20 to the wound. Attacks, spells and chests are all of this shape."""

import math
from dataclasses import dataclass, replace

from companion.commands.play.health import healed
from companion.commands.play.wounds import Wound
from companion.common.wording import joined, sentence
from companion.dice import Pool
from companion.games.icrpg import d20, effort, figures, gear, magic, streaks
from companion.games.icrpg.book import RAPID_FIRE, VOLATILE, Gear
from companion.games.icrpg.d20 import Terms
from companion.games.icrpg.effort import Work
from companion.games.icrpg.sheet import (
    ARMOR,
    CHUNKS,
    FURY,
    HARD_TO_HIT,
    HARD_TO_HIT_PHYSICALLY,
    HORDE,
    IGNORES_UNDER,
    IGNORES_WEAPON_UNDER,
    MAGIC,
    WEAPON,
    GearEffect,
    Option,
    is_on,
)
from companion.games.icrpg.wounds import HIT_POINTS, Hit, wound
from companion.rules import Awaited, Outcome, RollContext, Slots
from companion.scene import Actor, Figure, Scene

HIT_OR_MISS = ("Hit", "Miss")

_TANK_IGNORES = 4


@dataclass(frozen=True)
class Action:
    stat: Figure
    work: Work
    terms: d20.Terms
    on: Actor | None = None
    words: tuple[str, str] = ("Success", "Fail")
    against_armor: bool = False
    casting: bool = False
    healing: bool = False
    weapon: Gear | None = None
    chunk: int | None = None

    @property
    def who(self) -> Actor | None:
        return self.work.who


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    wound: Wound | None = None

    def after(self, earlier: Outcome) -> "Result":
        return replace(self, outcome=earlier + self.outcome)


def challenge(scene: Scene, action: Action) -> d20.Challenge:
    who, on, target = action.who, action.on, None
    if on and action.against_armor and not _is_horde(who):
        # Our ruling, unless the option says otherwise: a tie with armor hits.
        target = figures.figure(on, ARMOR) + is_on(scene, Option.ARMOR_TIES)
    physical = action.work.kind != MAGIC
    elusive = (
        on and not action.healing and (on[HARD_TO_HIT] or (physical and on[HARD_TO_HIT_PHYSICALLY]))
    )
    return d20.challenge(scene, who, action.stat, action.terms, target).made_hard(bool(elusive))


def act(scene: Scene, rolling: RollContext, action: Action) -> Result:
    if action.casting and not action.terms.judged:
        magic.require_able(action.who)
    check = challenge(scene, action).roll(rolling)
    sequel = (
        Outcome() if action.terms.judged else consequences(scene, rolling, check, action.casting)
    )
    sequel += _weapon_tags(check, action)
    verdict = check.verdict(action.words)
    if not check.success:
        return Result(check.outcome.saying(verdict) + sequel)

    try:
        landed = _follow_through(scene, rolling, action, check)
    except Awaited as awaited:
        fury = dict(check.challenge.bonuses)[FURY]
        waiting = rolling.wait(awaited, judged=1, bonus=action.terms.bonus + fury)
        verdict = "" if action.terms.judged else verdict
        return Result(check.outcome.saying(verdict) + waiting + sequel)

    if action.terms.judged:
        verdict = ""
    elif landed.wound and landed.wound.victim.role == "hero" and not check.throw.given:
        verdict = "Critical!" if check.critical else f"{action.words[0]}."
    elif action.on or action.words == HIT_OR_MISS:
        # After "hit", a bare number would be taken for the damage.
        verdict = check.verdict(action.words, briefly=True)
    return replace(landed, outcome=check.outcome.saying(verdict) + landed.outcome + sequel)


def consequences(scene: Scene, rolling: RollContext, check: d20.Check, casting: bool) -> Outcome:
    """Our ruling: one mishap to a roll, so a backfire takes the place of a blunder."""
    outcome = streaks.after(scene, rolling, check, casting and magic.backfires(scene, check.who))
    return outcome + (magic.after(scene, check) if casting else Outcome())


def apply_effort(scene: Scene, rolling: RollContext, action: Action) -> Result:
    """Roll the effort, and put it on whatever was aimed at."""
    rolled = effort.roll(scene, rolling, action.work)
    taken = sentence(f"{rolled.as_taken}.") if rolled.as_taken else ""
    facts = replace(rolled.outcome, total=rolled.total)
    if not action.on:
        total = "" if rolled.was_a_total else f"{rolled.total} effort."
        return Result(facts.saying(joined(taken, total)))

    facts = replace(facts.saying(taken), undo_as=None)  # Undo goes by the wound's name.
    if action.healing:
        return Result(facts + healed(scene, HIT_POINTS, action.on, rolled.total))
    amount, reason = _softened(action, action.on, rolled.total)
    landed = _land(scene, rolling, action, amount, plainly=bool(taken) and not reason)
    return landed.after(facts + Outcome(details=[reason] if reason else ()))


def _follow_through(scene: Scene, rolling: RollContext, action: Action, check: d20.Check) -> Result:
    on, action = action.on, replace(action, work=replace(action.work, critical=check.critical))
    if _is_horde(action.who) and on:  # A d4 for each point beyond the target (p. 157)
        over = max(check.total - check.challenge.needed, 0)
        rolls = [rolling.dice.roll(Pool(over, 4))] if over else []
        landed = _land(scene, rolling, action, sum(roll.total for roll in rolls))
        return landed.after(Outcome(rolls=rolls, details=list(map(str, rolls))))
    if is_on(scene, Option.SIMPLE_EFFORT) and not action.healing and not (on and on.role == "hero"):
        # Half for a success and all for a natural 20 (p. 77). Our ruling: two halves always do.
        if not on:
            return Result(Outcome("All done." if check.critical else "Half done."))
        return _land(scene, rolling, action, on.hp if check.critical else math.ceil(on.max_hp / 2))
    return apply_effort(scene, rolling, action)


def _land(
    scene: Scene, rolling: RollContext, action: Action, amount: int, plainly: bool = False
) -> Result:
    assert action.on
    hit = Hit(amount, action.who, action.work.critical, action.chunk)
    result = wound(scene, rolling.dice, action.on, hit)
    told = result.standing if plainly else result.dealt
    return Result(result.taken if action.on.role == "hero" else told, result)


def _softened(action: Action, on: Actor, amount: int) -> tuple[int, str]:
    """What gets through, and why if that is not what was rolled."""
    from_vehicle = bool(action.who and CHUNKS in action.who)
    on_vehicle = CHUNKS in on
    reason = ""
    if from_vehicle and not on_vehicle and on.role != "obstacle":
        amount, reason = amount * 2, "Doubled: a vehicle against someone on foot."
    elif on_vehicle and not from_vehicle:
        amount, reason = amount // 2, "Halved: on foot against a vehicle."
    least = max(
        on[IGNORES_UNDER],
        on[IGNORES_WEAPON_UNDER] if action.work.kind == WEAPON else 0,
        _TANK_IGNORES + 1 if figures.has_effect(on, GearEffect.IGNORES_UP_TO_4) else 0,
    )
    if amount < least:
        return 0, joined(reason, sentence(f"{on.name} ignores a hit under {least}."))
    return amount, reason


def _weapon_tags(check: d20.Check, action: Action) -> Outcome:
    """The two tags that are rules (p. 29), and the armor that depends on the moment."""
    tags = action.weapon.tags if action.weapon and not action.terms.judged else ()
    return Outcome(
        joined(
            "Rapid fire: attack again." if check.critical and RAPID_FIRE in tags else "",
            "The weapon explodes!" if check.fumble and VOLATILE in tags else "",
        ),
        details=figures.reminders(action.on, ARMOR) if action.against_armor else (),
    )


def _is_horde(actor: Actor | None) -> bool:
    return bool(actor and actor[HORDE])


@dataclass(frozen=True)
class Aim(Slots):
    """What the effort goes on, and what it is done with."""

    on: Actor | None = None
    chunk: int | None = None
    using: str | None = None
    times: int = 1
    coin: str | None = None

    def action(self, stat: Figure, work: Work, terms: Terms) -> Action:
        weapon = gear.known_to(work.who, self.using) if self.using else None
        work = replace(work, times=self.times, coin=bool(self.coin)).with_weapon(weapon)
        return Action(stat, work, terms, self.on, weapon=weapon, chunk=self.chunk)
