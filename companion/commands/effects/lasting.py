"""Conditions with what goes with them: putting them on, taking them off, and wording them."""

from collections.abc import Sequence
from dataclasses import replace

from companion.common.wording import counted, listed, sentence
from companion.scene import GM, HOURS_OF, Actor, Lasting, Scene
from companion.scene.events import ConditionSet, CounterSet, Event, LastingSet

HOURS_A_DAY = 24
_PLAIN = Lasting()


def put_on(
    scene: Scene,
    actor: Actor,
    name: str,
    rounds: int | None = None,
    *,
    hours: int = 0,
    lasting: Lasting = _PLAIN,
) -> list[Event]:
    events: list[Event] = [ConditionSet(actor.id, name, rounds)]
    if rounds or lasting != _PLAIN or name in actor.lasting:
        began = replace(lasting, began_in_round=scene.rounds_played, began_in_turn=scene.turn.seat)
        events.append(LastingSet(actor.id, name, began))
    if hours or actor[HOURS_OF[name]]:
        events.append(CounterSet(actor.id, HOURS_OF[name], hours or None))
    return events


def taken_off(actor: Actor, name: str) -> list[Event]:
    timed = [CounterSet(actor.id, HOURS_OF[name], None)] if HOURS_OF[name] in actor else []
    return [ConditionSet(actor.id, name, 0), *timed]


def counting_seat(scene: Scene, actor: Actor, name: str) -> int:
    """On whose turn a condition fires, and at whose turn's end it loses a round."""
    seats = actor.lasting.get(name, _PLAIN).seat, actor.seat
    return next((seat for seat in seats if seat is not None and seat in scene.seats), GM)


def describe(actor: Actor) -> dict[str, str]:
    """Each condition with what it has left: 'stunned, 2 rounds'."""
    return {name: ", ".join([name, *left_of(actor, name)]) for name in actor.conditions}


def left_of(actor: Actor, name: str) -> list[str]:
    rounds, lasting = actor.conditions[name], actor.lasting.get(name, _PLAIN)
    days, hours = divmod(actor[HOURS_OF[name]], HOURS_A_DAY)
    counts = (rounds, "round"), (days, "day"), (hours, "hour"), (lasting.uses, "use")
    parts = [counted(count, unit) for count, unit in counts if count]
    return [*parts, f"{lasting.ward} to soak"] if lasting.ward else parts


def began(bearers: Sequence[Actor], name: str) -> str:
    """'Reyna is stunned, 2 rounds.' or 'Iron Skin on Tobin, 3 rounds.'"""
    whom, verb = listed(each.name for each in bearers), "are" if len(bearers) > 1 else "is"
    news = f"{name} on {whom}" if _is_a_title(name) else f"{whom} {verb} {name}"
    return sentence(", ".join([news, *left_of(bearers[0], name)]) + ".")


def ended(bearer: Actor, name: str) -> str:
    if _is_a_title(name):
        return f"{name} ends on {bearer.name}."
    return sentence(f"{bearer.name} is no longer {name}.")


def _is_a_title(name: str) -> bool:
    return name[:1].isupper()
