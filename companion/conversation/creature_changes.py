"""Keeps the library in step with the journal, so that undo reaches a creature too."""

from collections.abc import Sequence

from companion.rules import Creature, Game
from companion.scene.events import CreatureKept, Event
from companion.storage.journal import Exchange, History
from companion.storage.library import Library


def keep(library: Library, game: Game, changes: Sequence[CreatureKept]) -> None:
    with library.changing():
        for change in changes:
            if change.after is None:
                library.drop_creature(game, change.name)
            else:
                library.keep_creature(game, Creature(change.name, change.after))


def changes_by(exchange: Exchange, history: History) -> list[CreatureKept]:
    """For an exchange that the history has yet to take in."""
    if exchange.rewind == "undo":
        undone = reversed(_among(history.done[-1].events))
        return [CreatureKept(each.name, before=each.after, after=each.before) for each in undone]
    return _among(history.undone[-1].events if exchange.rewind == "redo" else exchange.events)


def _among(events: Sequence[Event]) -> list[CreatureKept]:
    return [event for event in events if isinstance(event, CreatureKept)]
