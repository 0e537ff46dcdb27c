"""The library's file, and its format. A step that has shipped never changes."""

import json
from pathlib import Path

from sqlite_utils import Database, Migrations

from companion.common.errors import Trouble
from companion.storage.database import SqliteFile
from companion.storage.library import old_secrets

migrations = Migrations("library")


@migrations()
def tables_prep_creatures_and_books(db: Database) -> None:
    texts = ("name", "die", "kind", "file", "title", "labels", "clashes", "entries")
    db.table("tables").create(dict.fromkeys(texts, str), pk="name", not_null=set(texts))
    for name, columns, key in (
        ("adventures", {"game": str, "title": str, "file": str, "sections": str}, "title"),
        ("creatures", {"game": str, "name": str, "counters": str}, "name"),
    ):
        db.table(name).create(columns, pk=("game", key), not_null=set(columns))
    db.table("books").create({"game": str, "file": str, "pages": int}, pk="game")
    db.table("wordings").create(
        {"game": str, "name": str, "roll": int, "text": str}, pk=("game", "name", "roll")
    )
    db.execute(
        """CREATE VIRTUAL TABLE passages USING fts5(
            heading, text, game UNINDEXED, first_page UNINDEXED, last_page UNINDEXED,
            tokenize = 'porter unicode61 remove_diacritics 2'
        )"""
    )


@migrations()
def secrets_apart_from_text(db: Database) -> None:
    for name, file, stored in db.execute("SELECT name, file, entries FROM tables").fetchall():
        entries = old_secrets.moved(json.loads(stored), Path(file))
        db.execute(
            "UPDATE tables SET entries = ? WHERE name = ?",
            [json.dumps(entries, ensure_ascii=False), name],
        )


@migrations()
def taught_wordings(db: Database) -> None:
    columns = ("game", "wording", "meaning")
    db.table("taught").create(
        dict.fromkeys(columns, str), pk=("game", "wording"), not_null=set(columns)
    )


@migrations()
def stat_blocks_and_watched_files(db: Database) -> None:
    db.execute("ALTER TABLE tables ADD COLUMN repeats INTEGER NOT NULL DEFAULT 1")
    db.execute("ALTER TABLE creatures ADD COLUMN actions TEXT NOT NULL DEFAULT '[]'")
    columns = {"path": str, "version": str, "kind": str, "campaign": str}
    db.table("files").create(columns, pk="path", not_null=set(columns))
    # With no version to go by, each is taken to be as it was imported.
    db.execute(
        "INSERT INTO files SELECT file, '', '', '' FROM tables UNION "
        "SELECT file, '', '', '' FROM adventures"
    )


class LibraryFile(SqliteFile):
    KIND = "library"
    REMEDY = "Move it elsewhere, and import your files again."

    def __init__(self, path: Path | None) -> None:
        super().__init__(path)
        try:
            with self._named_errors():
                self._refuse_other_formats(migrations)
                if migrations.pending(self._db):
                    with self.transaction(), self.decoding():
                        migrations.apply(self._db)
                self._db.enable_wal()
        except Trouble:
            self.close()
            raise
