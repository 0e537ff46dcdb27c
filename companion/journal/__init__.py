"""A campaign's SQLite file: every exchange, in order, with the facts that it made."""

from companion.journal.exchange import Exchange, Fate, Source, Status, together
from companion.journal.history import History
from companion.journal.replay import Played, Replay
from companion.journal.sessions import Session
from companion.journal.store import Journal
from companion.journal.talk import Talk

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
