"""A campaign's SQLite file: every exchange, in order, with the facts that it made."""

from companion.journal.exchange import Exchange, Source, Status, together
from companion.journal.store import Journal

__all__ = ["Exchange", "Journal", "Source", "Status", "together"]
