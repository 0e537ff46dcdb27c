"""Which players' dice are still waited for after a command. None is dropped without a word."""

from collections.abc import Mapping, Sequence

from companion.commands.session.context import AnyRule
from companion.language import Command
from companion.rules import Outcome, RollContext
from companion.rules.rolling import REPORTED, reports
from companion.scene import Call, Scene, names
from companion.scene.events import CallsSet, TurnSet


def settled(
    outcome: Outcome, before: Scene, rolling: RollContext, rules: Mapping[str, AnyRule]
) -> Outcome:
    """What has to be added to an outcome, for the scene to list the right calls."""
    after = outcome.after(before)
    here = {actor.id for actor in after.actors}
    turn_moved = any(isinstance(event, TurnSet) for event in outcome.events)
    calls, notices = list(outcome.calls), []
    answered = _answered(before.calls, rolling, rules)
    for place, call in enumerate(before.calls):
        if place == answered or call.actor not in here:
            continue
        roll = _described(after, call)
        if is_owed(call, rules) and _aim_is_gone(after, call):
            notices.append(f"No longer needed: {roll}.")
        elif is_owed(call, rules) and (turn_moved or call in after.calls):
            calls.append(call)
            notices += [f"Still owed: {roll}."] if turn_moved else []
        elif call not in after.calls:
            notices.append(f"Dropped: {roll}.")
        elif not _is_replaced(call, rolling):
            calls.append(call)
    if tuple(calls) == after.calls:
        return Outcome(details=notices)
    return Outcome(events=[CallsSet(tuple(calls))], details=notices, undo_as="the roll")


def _answered(
    calls: Sequence[Call], rolling: RollContext, rules: Mapping[str, AnyRule]
) -> int | None:
    """The place of the roller's first call. One that is owed is answered only by its own sequel."""
    for place, call in enumerate(calls if rolling.answering else ()):
        so_far = reports(Command(call.command, call.slots))
        goes_on = call.command == rolling.command.name and rolling.reported[: len(so_far)] == so_far
        if call.actor in rolling.rollers and (goes_on or not is_owed(call, rules)):
            return place
    return None


def is_owed(call: Call, rules: Mapping[str, AnyRule]) -> bool:
    """Whether something has happened already, such as a hit, and waits only for its size."""
    rule = rules.get(call.command)
    return bool(call.slots.get(REPORTED) or (rule and rule.manners.stays_owed))


def _is_replaced(call: Call, rolling: RollContext) -> bool:
    """Any other open roll of a hero's takes the place of those that they were called for."""
    return call.actor in rolling.rollers and not (rolling.answering or rolling.secret)


def _aim_is_gone(scene: Scene, call: Call) -> bool:
    aim = call.slots.get("on")
    found = names.candidates(scene.as_known, aim) if isinstance(aim, str) else None
    return found is not None and all(actor.gone for actor in found)


def _described(scene: Scene, call: Call) -> str:
    aim = call.slots.get("on")
    roller = scene.actor(call.actor).name
    return f"{roller}'s roll against {aim}" if isinstance(aim, str) else f"{roller}'s roll"
