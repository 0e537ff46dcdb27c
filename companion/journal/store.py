"""Appending to a campaign's file, and reading it back."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlite_utils import Database

from companion.errors import Trouble
from companion.journal import rows
from companion.journal.exchange import Exchange
from companion.journal.migrations import migrations


class Journal:
    """Several processes may share one file. A connection stays on the thread that opened it."""

    def __init__(self, path: Path | None, game: str) -> None:
        """Open a campaign, or start one of `game`. With no path, nothing is kept."""
        self.path = path
        with self._named_errors():
            self._db = Database(sqlite3.connect(path or ":memory:"))
            self._refuse_other_formats()
            self._db.execute("PRAGMA foreign_keys = ON")
            if migrations.pending(self._db):
                self._db.enable_wal()
                self._migrate(game)

    @property
    def game(self) -> str:
        with self._named_errors():
            return str(self._db.execute("SELECT game FROM campaign").fetchone()[0])

    def adopt(self, game: str) -> bool:
        """Become a campaign of this game, if nothing has been played here yet."""
        played = "SELECT 1 FROM events WHERE type NOT IN ('SettingChosen', 'Switched')"
        with self.transaction():
            query = f"UPDATE campaign SET game = ? WHERE NOT EXISTS ({played})"
            return self._db.execute(query, [game]).rowcount > 0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Takes the write lock first, so a command is judged on the very latest scene."""
        with self._named_errors():
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._db.commit()
            except BaseException:
                self._db.rollback()
                raise

    def append(self, exchange: Exchange) -> None:
        """Call this inside a transaction."""
        number = self._db.table("exchanges").insert(rows.exchange_row(exchange)).last_pk
        self._db.table("events").insert_all(
            {"exchange": number, "position": position} | rows.event_row(event)
            for position, event in enumerate(exchange.events)
        )

    def after(self, number: int = 0) -> list[tuple[int, Exchange]]:
        """The exchanges later than `number`, each with its id."""
        with self._named_errors():
            found = list(
                self._db.query("SELECT * FROM exchanges WHERE id > ? ORDER BY id", [number])
            )
            events = defaultdict(list)
            query = "SELECT * FROM events WHERE exchange > ? ORDER BY exchange, position"
            for event in self._db.query(query, [number]):
                events[event["exchange"]].append(event)
        try:
            return [(row["id"], rows.read_exchange(row, events[row["id"]])) for row in found]
        except (KeyError, TypeError, ValueError) as error:
            raise Trouble(f"{self.path} is damaged, or from a newer companion.") from error

    def close(self) -> None:
        self._db.close()

    def _migrate(self, game: str) -> None:
        with self.transaction():
            migrations.apply(self._db)
            if not self._db.table("campaign").count:
                self._db.table("campaign").insert({"game": game})

    def _refuse_other_formats(self) -> None:
        tables = self._db.table_names()
        if tables and migrations.migrations_table not in tables:
            raise Trouble(f"{self.path} is not a campaign.")
        known = {step.name for step in migrations.pending(Database(memory=True))}
        if tables and {step.name for step in migrations.applied(self._db)} - known:
            raise Trouble(f"{self.path} is from a newer companion. Update this one to open it.")

    @contextmanager
    def _named_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise Trouble(f"Can't use {self.path}: {error}.") from error
