"""The file itself: opening it safely, writing in transactions, copying it and renaming it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from companion import files
from companion.errors import Trouble
from companion.journal import rows
from companion.journal.migrations import migrations

_DAMAGED = "{} is damaged. It was left as it is. To bring back a backup, run: companion restore"
_CAUSES = {
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_FULL: "Can't write to {}: the disk is full. Free some space.",
    sqlite3.SQLITE_IOERR: "Can't use {}: the disk is full, unplugged or failing.",
    sqlite3.SQLITE_READONLY: "Can't write to {}: it or its folder is read-only.",
    sqlite3.SQLITE_CANTOPEN: "Can't open {}: its folder is read-only or missing.",
    sqlite3.SQLITE_BUSY: "{} is in use in another window. Close that, and try again.",
}


class CampaignFile:
    """Several processes may share one file. A connection stays on the thread that opened it."""

    def __init__(self, path: Path | None, game: str, reading: bool) -> None:
        self.path, self._reading = path, reading
        self.is_live = path is not None
        """Whether we see what other processes go on to write."""
        with self._named_errors():
            self._connect()
        try:
            with self._named_errors():
                self._refuse_other_formats()
                if migrations.pending(self._db):
                    if reading:
                        self._detach()
                    self._migrate(game)
                self._configure()
        except Trouble:
            self.close()
            raise

    def query(self, sql: str, *values: object) -> list[rows.Row]:
        with self._named_errors():
            cursor = self._db.execute(sql, values)
            names = [column[0] for column in cursor.description or ()]
            return [dict(zip(names, row, strict=True)) for row in cursor]

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        return next((each for row in self.query(sql, *values) for each in row.values()), None)

    def insert(self, table: str, row: rows.Row) -> int:
        """Call this inside a transaction. `Table.insert` would read the schema every time."""
        sql = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self._db.execute(sql, [*row.values()]).lastrowid or 0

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

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """For making sense of rows."""
        try:
            yield
        except (LookupError, TypeError, ValueError) as error:
            raise Trouble(f"{self.path} is damaged, or from a newer companion.") from error

    def copy_to(self, target: Path) -> None:
        """As it stands at one moment, even while it is being written to."""
        with files.new(target) as draft, self._named_errors(target):
            self._db.execute("PRAGMA query_only = False")
            try:
                self._db.execute("VACUUM INTO ?", [str(draft)])
            finally:
                self._db.execute(f"PRAGMA query_only = {self._reading}")

    def rename(self, target: Path) -> None:
        assert self.path
        # This fails if anyone else has it open. They would write on to a log of the old name.
        self.query("PRAGMA journal_mode = DELETE")
        self.close()
        try:
            with files.named_errors(target):
                self.path = self.path.rename(target)
        finally:
            with self._named_errors():
                self._connect()
                self._configure()

    def scrub(self) -> None:
        """Leave no trace of deleted rows, in the file's free space or in its log."""
        self.query("VACUUM")
        if self.value("PRAGMA wal_checkpoint(TRUNCATE)"):
            raise Trouble(_CAUSES[sqlite3.SQLITE_BUSY].format(self.path))

    def close(self) -> None:
        self._db.close()

    def _connect(self) -> None:
        self._db = Database(sqlite3.connect(self.path or ":memory:"))

    def _configure(self) -> None:
        if not self._reading:
            self._db.enable_wal()
        self._db.execute("PRAGMA foreign_keys = ON")
        self._db.execute(f"PRAGMA query_only = {self._reading}")

    def _detach(self) -> None:
        """Go on with a copy in memory, since a reader must not upgrade the file."""
        copy = sqlite3.connect(":memory:")
        self._db.conn.backup(copy)
        self.close()
        self._db, self.is_live = Database(copy), False

    def _migrate(self, game: str) -> None:
        with self.transaction(), self.decoding():
            migrations.apply(self._db)
            if not self._db.table("campaign").count:
                self._db.table("campaign").insert({"game": game})
            for row in self._db.query("SELECT * FROM events"):  # Or it is left as it was.
                rows.read_event(row)

    def _refuse_other_formats(self) -> None:
        tables = self._db.table_names()
        if tables and migrations.migrations_table not in tables:
            raise Trouble(f"{self.path} is not a campaign.")
        known = {step.name for step in migrations.pending(Database(memory=True))}
        if tables and {step.name for step in migrations.applied(self._db)} - known:
            raise Trouble(f"{self.path} is from a newer companion. Update this one to open it.")
        if self.value("PRAGMA quick_check(1)") != "ok":
            raise Trouble(_DAMAGED.format(self.path))

    @contextmanager
    def _named_errors(self, path: Path | None = None) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            kind = getattr(error, "sqlite_errorcode", 0) & 0xFF  # The rest is finer detail.
            message = _CAUSES.get(kind, "Can't use {}: {}.")
            raise Trouble(message.format(path or self.path, error)) from error
