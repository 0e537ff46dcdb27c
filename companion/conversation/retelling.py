"""Joins what a command truly came to with what it comes to in the scene that the players know.

The GM's screen and the sheets get the first. The voice and the players' version get the second,
which was worked out without any secret, and so cannot give one away.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from companion.rules import Outcome, Reply, Signal
from companion.rules.outcome import A_SECRET
from companion.rules.reply import FOR_PLAYERS, SAID, Audience, Kind
from companion.scene import Scene
from companion.scene.events import Drawn, Event, Rolled
from companion.scene.knowledge import Believed, Hidden, known_events

_FOR_THE_TABLE = SAID | {Kind.RECORD, Kind.WORKING, Kind.READING}


def can_stand_in(told: Outcome, truth: Outcome, before: Scene) -> bool:
    """Whether the players' telling may be given. Its figures may differ, but not its upshot."""
    felled = _standing(before.as_known) - _standing(told.after(before.as_known))
    drawn = [event for event in told.events if isinstance(event, Drawn)]
    return (
        told.success == truth.success
        and _in_plain_view(told) == _in_plain_view(truth)
        and all(each in truth.events for each in drawn)
        and felled.isdisjoint(_standing(truth.after(before)))
    )


def joined_with(truth: Outcome, told: Outcome) -> Outcome:
    events = _woven(with_rolls(truth), known_events(with_rolls(told)))
    reply = truth.reply
    if reply.only(_FOR_THE_TABLE, FOR_PLAYERS) != told.reply.only(_FOR_THE_TABLE, FOR_PLAYERS):
        reply = (
            reply.without({Kind.READING, Kind.WORKING}).to(Audience.GM)
            + _secret_reading(truth, told, events)
            + told.reply.only(_FOR_THE_TABLE, FOR_PLAYERS).to(Audience.PLAYERS)
        )
    return replace(
        truth,
        reply=reply,
        events=events,
        rolls=(),
        undo_as=told.undo_as or (truth.undo_as and A_SECRET),
        signal=tone_of(told),
    )


def tone_of(outcome: Outcome) -> Signal | None:
    """A reply with words, and none for the table, gets the same tone whatever came of it."""
    withheld = outcome.words and not outcome.reply.only(SAID, FOR_PLAYERS)
    return "secret" if outcome.secret or withheld else outcome.signal


def with_rolls(outcome: Outcome) -> list[Event]:
    """Its events, led by one for each roll."""
    events: list[Event] = []
    for roll in outcome.rolls:
        if roll.faces or roll.purpose:
            fact = Rolled(
                roll.notation,
                roll.faces,
                roll.total,
                roll.sides,
                roll.by,
                roll.purpose,
                roll.in_the_open,
            )
            events.append(Hidden(fact) if roll.secret else fact)
    return [*events, *outcome.events]


def _standing(scene: Scene) -> set[int]:
    return {actor.id for actor in scene.actors if actor.hp}


def _in_plain_view(outcome: Outcome) -> list[Event]:
    events = known_events(outcome.events)
    return [event for event in events if not (event.can_be_hidden or event.holds_a_secret)]


def _woven(truth: Sequence[Event], told: Sequence[Event]) -> list[Event]:
    """One list that folds to the true scene and to the known one, with each side in its order."""
    woven: list[Event] = []
    waiting = deque(told)
    for event in truth:
        if event in waiting:
            while (other := waiting.popleft()) != event:
                woven.append(Believed(other))
            woven.append(event)
        else:
            woven.append(event if isinstance(event, Hidden) else Hidden(event))
    return [*woven, *map(Believed, waiting)]


def _secret_reading(truth: Outcome, told: Outcome, events: Sequence[Event]) -> Reply:
    """For "read it out": the true news, where a secret changed a sheet and the table missed it."""
    news = truth.reply.only({Kind.NEWS}, FOR_PLAYERS)
    missed = news != told.reply.only({Kind.NEWS}, FOR_PLAYERS)
    on_a_sheet = any(isinstance(e, Hidden) and e.event.changes_a_sheet for e in events)
    reading = news.as_kind(Kind.READING) if missed and on_a_sheet else Reply()
    return (reading + truth.reply.only({Kind.READING}, {Audience.GM})).to(Audience.GM)
