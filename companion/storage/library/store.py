"""Reading and changing the library, which another window may be changing too."""

import json
from collections import UserDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, astuple
from functools import cached_property
from pathlib import Path

from companion.common import files
from companion.common.errors import Trouble
from companion.prep.adventure import Adventure, Section
from companion.rules import Creature, Game, LibraryContents
from companion.scene import Definition
from companion.storage.library.books import Books
from companion.storage.library.contents import tables_of
from companion.storage.library.file import LibraryFile
from companion.storage.library.watched import WatchedFile
from companion.tables import Entry, Origin, Table, by_face

_ENTRY_FIELDS = ("roll", "to", "name", "text", "or_more", "or_less", "secret")


class Library:
    """There is no file until something is kept. Make every change inside `changing`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._opened: LibraryFile | None = None
        self._cached: dict[Game, LibraryContents] = {}
        self._version: object = None

    def contents(self, game: Game) -> LibraryContents:
        """Returns the same object until something changes. A game can do without the file."""
        if not self._cached:
            self.refresh()  # Or the next one would take all that is read here for out of date.
        if game not in self._cached:
            try:
                self._cached[game] = (
                    self._read(game) if self._exists else LibraryContents(game.tables)
                )
            except Trouble as trouble:
                self._cached[game] = LibraryContents(game.tables, trouble=str(trouble))
        return self._cached[game]

    def refresh(self) -> None:
        """Notice what other windows have done."""
        try:
            version = self._file.value("PRAGMA data_version") if self._exists else None
        except Trouble as trouble:
            version = str(trouble)
        if version != self._version:
            self._version, self._cached = version, {}

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Keeps all of the changes made inside it, or none. It may be nested."""
        if not self._exists:
            # Made whole first, since an open table looks at it as soon as it is there.
            with files.new(self._path) as draft:
                LibraryFile(draft).close()
        try:
            with self._file.all_or_none():
                yield
        finally:
            self._cached = {}

    @contextmanager
    def on_a_copy(self, path: Path) -> Iterator[None]:
        """Inside it, all is read from and written to a copy that is made there."""
        if self._exists:
            self._file.query("VACUUM INTO ?", str(path))
        real, self._path, self._cached = self._path, path, {}
        try:
            yield
        finally:
            self.close()
            self._path, self._cached = real, {}

    def close(self) -> None:
        if self._opened:
            self._opened.close()
        self._opened = None

    @property
    def books(self) -> Books:
        return Books(self._file)

    def tables(self) -> list[Table]:
        with self._file.decoding():
            return [
                Table(
                    row["name"],
                    row["kind"],
                    row["die"],
                    _StoredEntries(row["entries"]),
                    origin=Origin(
                        row["file"], row["title"], *map(json.loads, (row["labels"], row["clashes"]))
                    ),
                    repeats=bool(row["repeats"]),
                )
                for row in self._file.query("SELECT * FROM tables ORDER BY lower(name)")
            ]

    def keep_table(self, table: Table) -> None:
        assert table.origin
        self.drop_table(table.name)
        entries = [{part: getattr(row, part) for part in _ENTRY_FIELDS} for row in table.rows]
        lists = {"labels": table.origin.labels, "clashes": table.origin.clashes, "entries": entries}
        self._file.insert(
            "tables",
            {"name": table.name, "die": table.die, "kind": table.kind, "repeats": table.repeats}
            | {"file": table.origin.file, "title": table.origin.title}
            | {name: _dump(values) for name, values in lists.items()},
        )

    def drop_table(self, name: str) -> None:
        self._file.query("DELETE FROM tables WHERE name = ?", name)
        self._cached = {}  # Prep is tried out on its own tables before the change is over.

    def remove_table(self, table: Table) -> None:
        """At the GM's wish, and not to make way for a newer one."""
        self.drop_table(table.name)
        if table.origin:
            self.stop_watching_if_unused(table.origin.file)

    def adventures(self) -> list[Adventure]:
        """Returns them all, with the one imported last first."""
        with self._file.decoding():
            return [
                Adventure(
                    row["title"],
                    tuple(map(Section.read, json.loads(row["sections"]))),
                    row["game"],
                    row["file"],
                )
                for row in self._file.query("SELECT * FROM adventures ORDER BY rowid DESC")
            ]

    def keep_adventure(self, adventure: Adventure) -> None:
        self.drop_adventure(adventure)
        sections = _dump(list(map(asdict, adventure.sections)))
        row = {"game": adventure.game, "title": adventure.title, "file": adventure.file}
        self._file.insert("adventures", row | {"sections": sections})

    def drop_adventure(self, adventure: Adventure) -> None:
        query = "DELETE FROM adventures WHERE game = ? AND title = ?"
        self._file.query(query, adventure.game, adventure.title)

    def creatures(self, game: Game) -> list[Creature]:
        rows = self._file.query(
            "SELECT * FROM creatures WHERE game = ? ORDER BY lower(name)", game.id
        )
        with self._file.decoding():
            return [
                Creature(
                    row["name"],
                    json.loads(row["counters"]),
                    [Definition(**each) for each in json.loads(row["actions"])],
                )
                for row in rows
            ]

    def keep_creature(self, game: Game, creature: Creature) -> None:
        """Given no actions, it keeps any that it had."""
        self._file.query(
            "INSERT INTO creatures (game, name, counters) VALUES (?, ?, ?) "
            "ON CONFLICT DO UPDATE SET counters = excluded.counters",
            game.id,
            creature.name,
            _dump(creature.counters),
        )
        if creature.actions:
            self.keep_actions(game, creature.name, creature.actions)

    def keep_actions(self, game: Game, creature: str, actions: Sequence[Definition]) -> None:
        query = "UPDATE creatures SET actions = ? WHERE game = ? AND name = ?"
        self._file.query(query, _dump(list(map(asdict, actions))), game.id, creature)
        self._cached = {}

    def drop_creature(self, game: Game, name: str) -> None:
        self._file.query("DELETE FROM creatures WHERE game = ? AND name = ?", game.id, name)

    def watched(self) -> list[WatchedFile]:
        return [WatchedFile(**row) for row in self._file.query("SELECT * FROM files")]

    def watch(self, file: WatchedFile) -> None:
        self._file.query("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)", *astuple(file))

    def stop_watching(self, path: str) -> None:
        self._file.query("DELETE FROM files WHERE path = ?", path)

    def stop_watching_if_unused(self, path: str) -> None:
        """Or else saving the file would bring back what the GM has removed."""
        in_use = {each.file for each in self.adventures()}
        if path not in in_use | {each.origin.file for each in self.tables() if each.origin}:
            self.stop_watching(path)

    def taught(self, game: Game) -> dict[str, str]:
        """The GM's own wordings, each with the phrase that it stands for."""
        query = "SELECT * FROM taught WHERE game = ? ORDER BY lower(wording)"
        return {row["wording"]: row["meaning"] for row in self._file.query(query, game.id)}

    def set_taught(self, game: Game, wording: str, meaning: str | None) -> None:
        """With no meaning, the wording is forgotten."""
        self._file.query("DELETE FROM taught WHERE game = ? AND wording = ?", game.id, wording)
        if meaning is not None:
            self._file.insert("taught", {"game": game.id, "wording": wording, "meaning": meaning})

    @property
    def _exists(self) -> bool:
        return self._path.exists()

    @property
    def _file(self) -> LibraryFile:
        """An empty one in memory stands in for a file that is not there."""
        wanted = self._path if self._exists else None
        if not self._opened or self._opened.path != wanted:
            self.close()
            self._opened = LibraryFile(wanted)
        return self._opened

    def _read(self, game: Game) -> LibraryContents:
        with self._file.decoding():
            return LibraryContents(
                tables_of(game, self.tables(), self.books.wordings(game.id)),
                [each for each in self.adventures() if each.game == game.id],
                self.creatures(game),
                game.id in self.books.listed(),
                taught=self.taught(game),
            )


class _StoredEntries(UserDict[int, Entry]):
    """Read when first needed, as an evening uses few of a GM's hundreds of tables."""

    def __init__(self, stored: str) -> None:
        self._stored = stored

    @cached_property
    def data(self) -> dict[int, Entry]:  # type: ignore[override]
        return by_face(Entry(**fields) for fields in json.loads(self._stored))


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
