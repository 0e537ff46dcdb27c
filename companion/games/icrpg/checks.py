"""The room's target, and pass-or-fail rolls against it (pp. 12-14)."""

from collections.abc import Sequence
from dataclasses import replace

from companion.dice import Expression
from companion.errors import Refusal
from companion.games.icrpg import d20, streaks
from companion.games.icrpg.d20 import Check, Terms, room_target
from companion.games.icrpg.wounds import Hit, require_up, roll_amount, wound
from companion.rules import Awaited, Commands, Hands, Outcome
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
    "Krodar and Reyna wisdom check with help",
    "everyone dexterity check or take 2",
    "Krodar rolled 14 on a strength check",
    "secret Reyna wisdom check",
    open_mic=True,
    roll=True,
)
def check(
    scene: Scene,
    hands: Hands,
    terms: Terms,
    *,
    stat: str,
    who: Group | None = None,
    or_take: Expression | None = None,
) -> Outcome:
    """Roll d20 plus a stat against the target. With no name, it is for whoever is up."""
    rollers = _rollers(scene, who)
    if hands.reported and rollers[1:]:
        raise Refusal("One die is one hero's roll.")
    checks, facts, calls, needs = [], Outcome(), Outcome(), {}
    for roller in rollers:
        challenge = d20.challenge(scene, roller, stat, terms)
        try:
            checks.append(result := challenge.roll(hands))
        except Awaited as awaited:
            calls += hands.wait(awaited, who=awaited.actor.name)
            needs[awaited.actor.name] = challenge.needed
            continue
        cost = _cost(scene, hands, roller, or_take) if or_take and not result.success else Outcome()
        sequel = streaks.after(scene, hands, result)
        facts += result.outcome + cost + (sequel.saying("") if rollers[1:] else sequel)

    if len(needs) > 1 and len(set(needs.values())) == 1:
        calls = calls.saying(f"{listed(needs)} need {max(needs.values())}.")
    if not checks:
        return calls
    if rollers[1:]:
        return Outcome(_tally(checks)) + facts + calls
    [alone] = checks
    return replace(
        Outcome(alone.verdict(plain=True)) + facts, total=alone.total, success=alone.success
    )


def _cost(scene: Scene, hands: Hands, roller: Actor | None, amount: Expression) -> Outcome:
    harm = roll_amount(hands.dice, amount)
    rolled = Outcome(rolls=[harm], details=[f"damage: {harm}"] if harm.faces else ())
    if not roller:
        return rolled.saying(f"Take {harm.total}.")
    return rolled + wound(scene, hands.dice, roller, Hit(harm.total)).taken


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
    if len(checks) == 1:
        return checks[0].verdict()
    passed = [each.who.name for each in checks if each.who and each.success]
    failed = [each.who.name for each in checks if each.who and not each.success]
    if not passed or not failed:
        return f"{'Both' if len(checks) == 2 else 'All'} {'pass' if passed else 'fail'}."
    if len(checks) == 2:
        return joined(sentence(f"{failed[0]} fails."), sentence(f"{passed[0]} passes."))
    if len(failed) <= len(passed):
        return sentence(f"{listed(failed)} {'fail' if failed[1:] else 'fails'}. The rest pass.")
    return sentence(f"{listed(passed)} {'pass' if passed[1:] else 'passes'}. The rest fail.")
