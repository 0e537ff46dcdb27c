"""What a correction does, besides running the changed command in place of the last."""

from collections.abc import Mapping
from dataclasses import replace

from companion.commands.play.secrets import hides_hp
from companion.common.wording import joined, sentence
from companion.conversation.secret_outcomes import hit_points_moved
from companion.language import Command, Value
from companion.rules import LastAction, Outcome
from companion.rules.rolling import REPORTED
from companion.scene import HP, Call, Scene
from companion.scene.events import CallsSet, CounterSet


def as_correction(
    outcome: Outcome, command: Command, corrected: LastAction, before: Scene, now: Scene
) -> Outcome:
    """`now` is the scene with the mistake in it, and `before` the scene without."""
    changed = outcome.undo_as or corrected.undoable
    if corrected.command:
        outcome += _for_the_rest(outcome.after(before), corrected.command, command)
    outcome += Outcome(_put_back(now, outcome.after(before), outcome))
    return replace(outcome, undo_as="the correction" if changed else None)


def _for_the_rest(scene: Scene, was: Command, now: Command) -> Outcome:
    """A correction to one hero's part of a group's roll holds for those still to report."""

    def shared(slots: Mapping[str, Value]) -> dict[str, Value]:
        return {name: value for name, value in slots.items() if name not in ("who", REPORTED)}

    def corrected(call: Call) -> Call:
        untouched = call.slots.keys() - shared(call.slots) == {"who"}
        if untouched and shared(call.slots) == shared(was.slots):
            return replace(call, slots={**shared(now.slots), "who": call.slots["who"]})
        return call

    calls = tuple(map(corrected, scene.calls))
    return Outcome(events=[CallsSet(calls)] if calls != scene.calls else ())


def _put_back(now: Scene, after: Scene, outcome: Outcome) -> str:
    """Says whose hit points the correction restores, so that the GM hears that it has."""
    counters = (event for event in outcome.events if isinstance(event, CounterSet))
    spoken_of = {event.actor for event in counters if event.name == HP}
    news = []
    for actor in after.actors:
        if actor.id in hit_points_moved(now, after) - spoken_of:
            state = "as before" if hides_hp(after, actor) else f"back to {actor.hp}"
            news.append(sentence(f"{actor.name} is {state}."))
    return joined(*news)
