"""A campaign's SQLite file: every exchange, in order, with the facts that it made."""

from companion.storage.journal.exchange import Exchange, Fate, Source, Status, together
from companion.storage.journal.history import History
from companion.storage.journal.replay import Played, Replay
from companion.storage.journal.sessions import Session
from companion.storage.journal.store import Journal
from companion.storage.journal.talk import Talk

__all__ = [
    "Exchange",
    "Fate",
    "History",
    "Journal",
    "Played",
    "Replay",
    "Session",
    "Source",
    "Status",
    "Talk",
    "together",
]
