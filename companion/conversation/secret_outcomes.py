"""An outcome that is secret as a whole: it is not spoken, and the known scene stays as it was."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from companion.commands.play.secrets import HIT_POINTS_IN_DOUBT
from companion.common.errors import Reason, Refusal
from companion.rules import Outcome
from companion.rules.outcome import A_SECRET
from companion.scene import Scene
from companion.scene.events import Event, ItemsSet, LabelSet


def as_secret(outcome: Outcome, before: Scene, in_doubt: Iterable[int] = ()) -> Outcome:
    """`in_doubt` are the ids of those whose hit points are not to be spoken from now on."""
    marked = outcome + Outcome(events=list(_new_items_marked(before, outcome.after(before))))
    doubts = [LabelSet(actor, HIT_POINTS_IN_DOUBT, "yes") for actor in sorted(in_doubt)]
    # A miss can be undone as a hit can, or "undo" would tell the table which it was.
    doubted = Outcome(events=doubts, undo_as=A_SECRET if doubts else None)
    return replace(marked.concealed() + doubted, secret=True)


def hit_points_moved(before: Scene, after: Scene) -> set[int]:
    was = {actor.id: actor.hp for actor in before.actors}
    return {actor.id for actor in after.actors if actor.hp != was.get(actor.id, actor.hp)}


def require_keepable(before: Scene, after: Scene) -> None:
    """Some changes are on the players' display, or spoken of at every turn."""

    def in_plain_view(scene: Scene) -> object:
        names = [actor.name for actor in scene.actors]
        return names, scene.name, scene.target, scene.turn, scene.order

    open_timer_moved = any(not (each.secret or each in before.timers) for each in after.timers)
    if open_timer_moved or in_plain_view(before) != in_plain_view(after):
        raise Refusal(
            Reason.CANNOT_BE_SECRET,
            "That could not be kept secret, so it was not done.",
            ["Rolls, new timers, loot, wounds, conditions and counters can."],
        )


def _new_items_marked(before: Scene, after: Scene) -> Iterator[Event]:
    """The mark goes with an item, so that handing it on is secret too."""
    had = {(actor.id, item.name, item.source) for actor in before.actors for item in actor.items}
    for actor in after.actors:
        items = tuple(
            item if (actor.id, item.name, item.source) in had else replace(item, secret=True)
            for item in actor.items
        )
        if items != actor.items:
            yield ItemsSet(actor.id, items)
