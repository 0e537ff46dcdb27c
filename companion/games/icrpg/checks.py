"""The room's target, and pass-or-fail rolls against it (pp. 12-14)."""

from collections.abc import Sequence

from companion.dice import Dice, Expression
from companion.errors import Refusal
from companion.games.icrpg.d20 import Check, roll_check, room_target
from companion.games.icrpg.health import Wound, require_up, roll_amount
from companion.rules import Commands, Outcome
from companion.scene import Actor, Group, Scene
from companion.scene.events import ValueSet
from companion.wording import joined, listed, sentence

commands = Commands("Target and checks")

_TARGETS = range(1, 100)


@commands.add("target 14", open_mic=True)
def set_target(*, target: int) -> Outcome:
    """Set the number to beat in this room."""
    if target not in _TARGETS:
        raise Refusal(f"The target runs from {_TARGETS[0]} to {_TARGETS[-1]}.")
    return Outcome(f"Target {target}.", [ValueSet("target", target)], undo_as=f"target {target}")


@commands.add("target up 2", "target down 1", open_mic=True)
def move_target(scene: Scene, *, way: str, by: int) -> Outcome:
    """Raise or lower the target."""
    return set_target(target=room_target(scene) + (by if way == "up" else -by))


@commands.add("what's the target", open_mic=True, query=True)
def read_target(scene: Scene) -> Outcome:
    """Read out the target."""
    return Outcome(f"{room_target(scene)}.")


@commands.add(
    "strength check",
    "Krodar hard constitution check",
    "Reyna dexterity check plus 3",
    "Krodar and Reyna wisdom check",
    "everyone dexterity check or take 2",
    open_mic=True,
)
def check(
    scene: Scene,
    dice: Dice,
    *,
    stat: str,
    who: Group | None = None,
    difficulty: str = "normal",
    bonus: int = 0,
    or_take: Expression | None = None,
) -> Outcome:
    """Roll d20 plus a stat against the target. With no name, it is for whoever is up."""
    checks, wounds, rolls, details, costs = [], [], [], [], []
    for roller in _rollers(scene, who):
        result = roll_check(dice, roller, stat, room_target(scene), difficulty, bonus)
        checks.append(result)
        rolls.append(result.roll)
        details.append(str(result))
        if or_take and not result.success:
            harm = roll_amount(dice, or_take)
            rolls.append(harm)
            details += [f"damage: {harm}"] if harm.faces else []
            if roller:
                wounds.append(Wound(roller, harm.total))
            costs.append(wounds[-1].taken if roller else f"Take {harm.total}.")

    alone = checks[0] if len(checks) == 1 else None
    return Outcome(
        joined(
            verdict(alone, bare=not alone.who and not bonus) if alone else _tally(checks), *costs
        ),
        [event for wound in wounds for event in wound.events],
        rolls,
        details,
        undo_as=listed(wound.summary for wound in wounds) if wounds else None,
        total=alone.total if alone else None,
        success=alone.success if alone else None,
    )


@commands.add("Krodar versus ogre strength", open_mic=True)
def opposed(dice: Dice, *, who: Actor, rival: Actor, stat: str) -> Outcome:
    """Both roll, and the higher total wins. A tie changes nothing."""
    if who == rival:
        raise Refusal("An opposed roll needs two sides.")
    require_up(who, rival)
    first, second = (roll_check(dice, actor, stat, target=0) for actor in (who, rival))
    tied, won = first.total == second.total, first.total > second.total
    high, low = sorted((first.total, second.total), reverse=True)
    winner = who if won else rival
    return Outcome(
        f"A tie, {high} each." if tied else sentence(f"{winner.name} wins, {high} to {low}."),
        rolls=[first.roll, second.roll],
        details=[first.sum, second.sum],
        total=first.total,
        success=None if tied else won,
    )


def verdict(
    result: Check,
    words: tuple[str, str] = ("Success", "Fail"),
    *,
    with_total: bool = True,
    bare: bool = False,
) -> str:
    """Verdict first, then who, then one number."""
    name = [result.who.name] if result.who else []
    if result.critical:
        return ", ".join(["Critical", *name]) + "!"
    if result.fumble:
        return ", ".join([words[1], *name, "natural 1."])
    parts = [words[0] if result.success else words[1], *name]
    if with_total or not result.success:
        parts.append(str(result.total))
    if result.difficulty != "normal" and not result.success:
        parts.append(f"needed {result.needed}")
    elif bare:
        parts.append("no bonus")
    return ", ".join(parts) + "."


def _rollers(scene: Scene, who: Group | None) -> Sequence[Actor | None]:
    if who is None or not who.members:
        return [scene.hero_up]
    require_up(*who.present)
    conscious = [actor for actor in who.present if actor.hp > 0 or not who.crowd]
    if not conscious:
        raise Refusal("Nobody is conscious.")
    return conscious


def _tally(checks: Sequence[Check]) -> str:
    """A group's results in one breath, naming the smaller side."""
    passed = [each.who.name for each in checks if each.who and each.success]
    failed = [each.who.name for each in checks if each.who and not each.success]
    if not passed or not failed:
        return f"{'Both' if len(checks) == 2 else 'All'} {'pass' if passed else 'fail'}."
    if len(checks) == 2:
        return joined(sentence(f"{failed[0]} fails."), sentence(f"{passed[0]} passes."))
    if len(failed) <= len(passed):
        return sentence(f"{listed(failed)} {'fail' if failed[1:] else 'fails'}. The rest pass.")
    return sentence(f"{listed(passed)} {'pass' if passed[1:] else 'passes'}. The rest fail.")
