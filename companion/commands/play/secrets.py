"""Hit points and loot that are kept from the table's ears."""

from collections.abc import Sequence
from dataclasses import replace

from companion.common.errors import Reason, Refusal
from companion.rules import Commands, Outcome
from companion.scene import Actor, Item, Scene
from companion.scene.events import CounterSet, Event, Found, ItemsSet, LabelSet, Switched

commands = Commands("Secrets")

_FOES_HIDDEN = "foe hit points hidden"
_VEILED = "veiled"


@commands.add("hide foe hit points")
def hide_hit_points() -> Outcome:
    """Speak damage, but not what a foe has left."""
    return Outcome("Hidden.", [Switched(_FOES_HIDDEN, True)])


@commands.add("show foe hit points")
def show_hit_points() -> Outcome:
    """Speak what a foe has left again."""
    return Outcome("Shown.", [Switched(_FOES_HIDDEN, False)])


def is_veiled(scene: Scene, actor: Actor) -> bool:
    """Whether these hit points are for the screen only."""
    return _VEILED in actor.labels or (actor.role == "foe" and _FOES_HIDDEN in scene.switches)


def is_party_veiled(scene: Scene) -> bool:
    """In a list of them all, one hero left out would show whom a secret roll had hurt."""
    return any(is_veiled(scene, hero) for hero in scene.heroes)


def is_hushed(actor: Actor, condition: str) -> bool:
    """Whether a secret brought this condition on."""
    return _hushed(condition) in actor.labels


def _hushed(condition: str) -> str:
    return f"secretly {condition}"


def require_keepable(before: Scene, after: Scene) -> None:
    """Some changes are spoken of at every turn, so they are refused rather than leaked."""

    def in_plain_view(scene: Scene) -> object:
        actors = [(actor.name, actor.conditions, actor.tallies) for actor in scene.actors]
        return actors, scene.name, scene.target, scene.turn

    if in_plain_view(before) != in_plain_view(after):
        raise Refusal(
            Reason.CANNOT_BE_SECRET,
            "That could not be kept secret, so it was not done. Rolls, timers and loot can.",
        )


def veil(before: Scene, after: Scene) -> Outcome:
    """Hit points that a secret has moved would give it away, and so would what it found."""
    events: list[Event] = []
    for actor in after.actors:
        was = next((each for each in before.actors if each.id == actor.id), actor)
        if was.hp != actor.hp:
            events.append(LabelSet(actor.id, _VEILED, "yes"))
        for condition in sorted(actor.conditions.keys() - was.conditions):
            events.append(LabelSet(actor.id, _hushed(condition), "yes"))
        if was.items != actor.items:
            known = {(item.name, item.source) for item in was.items}
            items = (
                item if (item.name, item.source) in known else replace(item, secret=True)
                for item in actor.items
            )
            events.append(ItemsSet(actor.id, tuple(items)))
    return Outcome(events=events)


def forgotten(scene: Scene) -> list[Event]:
    """A condition that has ended is no secret the next time."""
    return [
        LabelSet(actor.id, label, None)
        for actor in scene.actors
        for label in actor.labels
        if label.startswith(_hushed("")) and label not in map(_hushed, actor.conditions)
    ]


def lifted(actor: Actor) -> list[Event]:
    return [LabelSet(actor.id, _VEILED, None)] if _VEILED in actor.labels else []


def unveil(scene: Scene, told: Sequence[Event]) -> Outcome:
    """What these events did has been read out, and is a secret no longer."""
    touched = {event.actor for event in told if isinstance(event, CounterSet)}
    loot = [item for event in told if isinstance(event, Found) for item in event.items]
    loot += [event.items[-1] for event in told if isinstance(event, ItemsSet) and event.items]

    def known(items: tuple[Item, ...]) -> tuple[Item, ...]:
        return tuple(replace(item, secret=False) if item in loot else item for item in items)

    events = [event for actor in scene.actors if actor.id in touched for event in lifted(actor)]
    events += [ItemsSet(a.id, known(a.items)) for a in scene.actors if known(a.items) != a.items]
    events += [Found(known(scene.found))] if known(scene.found) != scene.found else []
    return Outcome(events=events, undo_as="reading it out" if events else None)
