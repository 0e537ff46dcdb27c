"""Keeps the library in step with the journal, so that undo reaches creatures and wordings too."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from companion.rules import Creature, Game
from companion.scene.events import CreatureKept, Event, WordingTaught
from companion.storage.journal import Exchange, History
from companion.storage.library import Library

LibraryChange: TypeAlias = CreatureKept | WordingTaught


def keep(library: Library, game: Game, changes: Sequence[LibraryChange]) -> None:
    with library.changing():
        for change in changes:
            if isinstance(change, WordingTaught):
                library.set_taught(game, change.wording, change.after)
            elif change.after is None:
                library.drop_creature(game, change.name)
            else:
                library.keep_creature(game, Creature(change.name, change.after, change.actions))


def changes_by(exchange: Exchange, history: History) -> list[LibraryChange]:
    """For an exchange that the history has yet to take in."""
    if exchange.rewind == "undo":
        return [_opposite(each) for each in reversed(_among(history.done[-1].events))]
    return _among(history.undone[-1].events if exchange.rewind == "redo" else exchange.events)


def _opposite(change: LibraryChange) -> LibraryChange:
    if isinstance(change, WordingTaught):
        return WordingTaught(change.wording, before=change.after, after=change.before)
    return replace(change, before=change.after, after=change.before)


def _among(events: Sequence[Event]) -> list[LibraryChange]:
    return [event for event in events if isinstance(event, LibraryChange)]
