"""A SQLite file of ours: reading it, writing it in transactions, and naming what goes wrong."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from sqlite_utils import Database, Migrations

from companion.common import files
from companion.common.errors import Trouble

Row: TypeAlias = Mapping[str, Any]

IN_USE = "{} is in use in another window. Close that, and try again."

_CAUSES = {
    sqlite3.SQLITE_FULL: "Can't write to {}: the disk is full. Free some space.",
    sqlite3.SQLITE_IOERR: "Can't use {}: the disk is full, unplugged or failing.",
    sqlite3.SQLITE_READONLY: "Can't write to {}: it or its folder is read-only.",
    sqlite3.SQLITE_CANTOPEN: "Can't open {}: its folder is read-only or missing.",
    sqlite3.SQLITE_BUSY: IN_USE,
}


class SqliteFile:
    """Several processes may share one file. A connection stays on the thread that opened it."""

    KIND: str
    REMEDY: str
    """What to do about a damaged one."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        with self._named_errors():
            self._connect()

    def query(self, sql: str, *values: object) -> list[Row]:
        with self._named_errors():
            cursor = self._db.execute(sql, values)
            names = [column[0] for column in cursor.description or ()]
            return [dict(zip(names, row, strict=True)) for row in cursor]

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        return next((each for row in self.query(sql, *values) for each in row.values()), None)

    def insert(self, table: str, row: Row) -> int:
        """Call this inside a transaction. `Table.insert` would read the schema every time."""
        sql = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self._db.execute(sql, [*row.values()]).lastrowid or 0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Takes the write lock first, so that what is read inside it is the very latest."""
        with self._named_errors():
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._db.commit()
            except BaseException:
                self._db.rollback()
                raise

    @contextmanager
    def all_or_none(self) -> Iterator[None]:
        """Opens a transaction, or a part of one that is open."""
        with (
            self._named_errors(),
            self._db.atomic() if self._db.conn.in_transaction else self.transaction(),
        ):
            yield

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Reports rows that make no sense as damage to the file."""
        try:
            yield
        except (LookupError, TypeError, ValueError) as error:
            raise Trouble(f"{self.path} is damaged, or from a newer companion.") from error

    def copy_to(self, target: Path) -> None:
        """Writes a copy as it stands at one moment, with no trace of any deleted row."""
        query_only = self.value("PRAGMA query_only")
        with files.new(target) as draft, self._named_errors(target):
            self._db.execute("PRAGMA query_only = False")
            try:
                self._db.execute("VACUUM INTO ?", [str(draft)])
            finally:
                self._db.execute(f"PRAGMA query_only = {query_only}")

    def close(self) -> None:
        self._db.close()

    def _connect(self) -> None:
        self._db = Database(sqlite3.connect(self.path or ":memory:"))

    def _refuse_other_formats(self, migrations: Migrations) -> None:
        tables = self._db.table_names()
        if tables and migrations.migrations_table not in tables:
            raise Trouble(f"{self.path} is not a {self.KIND}.")
        known = {step.name for step in migrations.pending(Database(memory=True))}
        applied = {step.name for step in migrations.applied(self._db)} if tables else set()
        if applied - known:
            raise Trouble(f"{self.path} is from a newer companion. Update this one to open it.")
        if tables[1:] and not applied:
            raise Trouble(f"{self.path} is not a {self.KIND}.")
        if self.value("PRAGMA quick_check(1)") != "ok":
            raise self._damaged(self.path)

    def _damaged(self, path: Path | None) -> Trouble:
        return Trouble(f"{path} is damaged. It was left as it is. {self.REMEDY}")

    @contextmanager
    def _named_errors(self, path: Path | None = None) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            kind = getattr(error, "sqlite_errorcode", 0) & 0xFF  # The rest is finer detail.
            if kind in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise self._damaged(path or self.path) from error
            message = _CAUSES.get(kind, "Can't use {}: {}.")
            raise Trouble(message.format(path or self.path, error)) from error
