"""Two scenes in one fold: the true one, and the one that the players know.

A plain event happens in both. A `Hidden` one happens only in the true scene, and a `Believed` one
only in the known scene. All that is spoken, displayed or exported for players comes from the
known scene, so no rule has to remember a secret in order to keep it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from companion.scene.events import Event, Place, without_secrets
from companion.scene.keys import HP
from companion.scene.state import Actor, Item, Scene


@dataclass(frozen=True)
class Hidden(Event):
    """It happened, and the players do not know."""

    event: Event


@dataclass(frozen=True)
class Believed(Event):
    """What the players take to have happened, since they lack a secret."""

    event: Event


@dataclass(frozen=True)
class Disclosed(Event):
    """These are known from now on, as they truly stand."""

    places: tuple[Place, ...]

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        return cls(tuple(Place(*place) for place in fields["places"]))

    def apply(self, scene: Scene) -> Scene:
        actors = (replace(a, items=self._opened(a.items, a.id)) for a in scene.actors)
        return replace(scene, actors=tuple(actors), found=self._opened(scene.found, None))

    def apply_to_known(self, known: Scene, truth: Scene) -> Scene:
        actors = tuple(self._as_disclosed(each, truth.actor(each.id)) for each in known.actors)
        values = _copied(known.values, truth.values, self._names(None, "values"))
        known = replace(known, actors=actors, values=values)
        if any(place.part == "items" for place in self.places):
            known = replace(known, found=without_secrets(truth.found) or known.found)
        return replace(known, draft=truth.draft) if self._names(None, "draft") else known

    def _as_disclosed(self, known: Actor, truth: Actor) -> Actor:
        told = self._names(known.id, "items")
        carried = [item for item in truth.items if item.name in told or item in known.items]
        lost = [item for item in known.items if item.name not in told and item not in carried]
        return replace(
            known,
            counters=_copied(known.counters, truth.counters, self._names(known.id, "counters")),
            labels=_copied(known.labels, truth.labels, self._names(known.id, "labels")),
            tallies=_copied(known.tallies, truth.tallies, self._names(known.id, "tallies")),
            conditions=_copied(
                known.conditions, truth.conditions, self._names(known.id, "conditions")
            ),
            lasting=_copied(known.lasting, truth.lasting, self._names(known.id, "conditions")),
            items=(*carried, *lost),
        )

    def _opened(self, items: tuple[Item, ...], owner: int | None) -> tuple[Item, ...]:
        """With no owner, these are the loot last rolled, which may be anyone's by now."""
        places = (place for place in self.places if owner in (None, place.actor))
        told = {place.name for place in places if place.part == "items"}
        return tuple(replace(item, secret=False) if item.name in told else item for item in items)

    def _names(self, actor: int | None, part: str) -> set[str]:
        return {place.name for place in self.places if (place.actor, place.part) == (actor, part)}


@dataclass(frozen=True)
class WoundsShown(Event):
    """Someone's hit points are known from now on. That they have none left stays a secret."""

    actor: int

    def apply_to_known(self, known: Scene, truth: Scene) -> Scene:
        if not truth.actor(self.actor).hp:
            return known
        return Disclosed((Place(self.actor, "counters", HP),)).apply_to_known(known, truth)


def fold(scene: Scene, events: Iterable[Event]) -> Scene:
    truth, known = replace(scene, known=None) if scene.known else scene, scene.as_known
    for event in events:
        in_step = known is truth
        match event:
            case Hidden(inner):
                truth = inner.apply(truth)
            case Believed(inner):
                known = inner.apply_to_known(known, truth)
            case _ if in_step and not event.holds_a_secret:
                truth = known = event.apply(truth)
            case _:
                truth = event.apply(truth)
                known = event.apply_to_known(known, truth)
    return truth.known_as(known)


def true_events(events: Iterable[Event]) -> list[Event]:
    unwrapped = (each.event if isinstance(each, Hidden) else each for each in events)
    return [event for event in unwrapped if not isinstance(event, Believed)]


def known_events(events: Iterable[Event]) -> list[Event]:
    unwrapped = (each.event if isinstance(each, Believed) else each for each in events)
    return [event for event in unwrapped if not isinstance(event, Hidden)]


def hidden(event: Event) -> Event:
    """The same event kept from the players, if it is of a kind that can be."""
    return Hidden(event) if event.can_be_hidden else event


def _copied(known: Mapping[Any, Any], truth: Mapping[Any, Any], names: set[str]) -> dict[Any, Any]:
    kept = {name: value for name, value in known.items() if name not in names}
    return kept | {name: value for name, value in truth.items() if name in names}
