"""Hit points and loot that are kept from the table's ears."""

from collections.abc import Sequence
from dataclasses import replace

from companion.rules import Commands, Outcome
from companion.scene import Actor, Item, Scene
from companion.scene.events import CounterSet, Event, Found, ItemsSet, LabelSet, Switched
from companion.wording import aside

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


def figure(scene: Scene, actor: Actor, words: str) -> str:
    """The part of a reply that says how many hit points someone has."""
    return aside(words, is_veiled(scene, actor))


def veil(before: Scene, after: Scene) -> Outcome:
    """Hit points that a secret roll has moved would give it away, so they go unspoken too."""
    had = {actor.id: actor.hp for actor in before.actors}
    moved = (actor for actor in after.actors if had.get(actor.id, actor.hp) != actor.hp)
    return Outcome(events=[LabelSet(actor.id, _VEILED, "yes") for actor in moved])


def lifted(actor: Actor) -> list[Event]:
    return [LabelSet(actor.id, _VEILED, None)] if _VEILED in actor.labels else []


def unveil(scene: Scene, told: Sequence[Event]) -> Outcome:
    """What these events did has been read out, and is a secret no longer."""
    touched = {event.actor for event in told if isinstance(event, CounterSet)}
    loot = [item for event in told if isinstance(event, Found) for item in event.items]

    def known(items: tuple[Item, ...]) -> tuple[Item, ...]:
        return tuple(replace(item, secret=False) if item in loot else item for item in items)

    events = [event for actor in scene.actors if actor.id in touched for event in lifted(actor)]
    events += [ItemsSet(a.id, known(a.items)) for a in scene.actors if known(a.items) != a.items]
    events += [Found(known(scene.found))] if known(scene.found) != scene.found else []
    return Outcome(events=events, undo_as="reading it out" if events else None)
