"""Takes files' tables into the library: as new ones, or in place of what they held before."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from companion import limits
from companion.errors import Refusal
from companion.importing import naming, numbering
from companion.importing.listing import Listing, Unclear, quoted
from companion.importing.renaming import explained, holder, named, require_usable
from companion.importing.report import Report
from companion.importing.sources import Source
from companion.language.words import clean, key
from companion.library import Library
from companion.library.holdings import called, tables_of
from companion.rules import Game
from companion.tables import Origin, Table, Tables, by_face, cues
from companion.tables.loops import loop_in
from companion.tables.showing import summary


@dataclass
class Found:
    """The tables of one file, as it calls them."""

    report: Report
    tables: list[Table] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)

    @classmethod
    def of(cls, source: Source, report: Report, listings: Sequence[Listing]) -> "Found":
        path, found = report.path, cls(report, listings=list(listings))
        if len(listings) > limits.TABLES:
            raise Unclear(_TOO_MANY)
        for listing, title in zip(listings, naming.titles(listings, path.stem), strict=True):
            die, entries = numbering.numbered(listing)
            labels = [title, *listing.titles, *listing.labels]
            labels += [f"{path.stem}#{label}" for label in listing.labels]
            labels += [
                text.partition(":")[0] for text in listing.titles if text[:5].lower() == "table"
            ]
            labels += [] if found.tables else [path.stem]
            origin = Origin(source.origin, title, [*map(clean, dict.fromkeys(labels))])
            found.tables.append(Table(title, "prose", die, by_face(entries), origin=origin))
        return found


@dataclass(frozen=True)
class Wishes:
    name: str | None = None
    """For the first table."""
    replace: bool = False
    """It may take the place of a table of that name from another file."""


_TOO_MANY = f"You can have {limits.TABLES:,} tables at most."


class Intake:
    """Use it inside `Library.changing`."""

    def __init__(self, library: Library, game: Game, games: Sequence[Game]) -> None:
        self._library, self._game, self._games = library, game, games

    def take(self, files: Sequence[Found], wishes: Wishes) -> None:
        """A file that is at fault is left out whole, and the rest are taken."""
        stored, files = self._library.tables(), list(files)
        while files:
            shelf = {key(table.name): table for table in stored}
            try:
                placed = [list(self._placed(file, shelf, wishes)) for file in files]
                _refuse_loops(shelf, files, placed)
            except _AtFault as fault:
                for file, cause in fault.args[0]:
                    file.report.refuse(cause)
                files = [file for file in files if not file.report.faults]
            else:
                self._keep(files, placed, shelf)
                return

    def _placed(
        self, file: Found, shelf: dict[tuple[str, ...], Table], wishes: Wishes
    ) -> Iterator[tuple[Table, list[str]]]:
        """Each table under the name that it will have, with what to say of that."""
        mine: set[str] = set()
        for place, table in enumerate(file.tables):
            others = [each for each in shelf.values() if each.name not in mine]
            try:
                if wishes.name is not None and not place:
                    name, earlier, notes = self._as_asked(table, shelf, wishes)
                elif earlier := _earlier(table, others):
                    name, notes = earlier.name, []
                else:
                    name, notes = _free_name(table, shelf)
            except Refusal as refusal:
                raise _AtFault([(file, str(refusal))]) from None
            kept = named(
                replace(table, kind=earlier.kind if earlier else table.kind),
                name,
                self._games,
                earlier,
            )
            mine.add(name)
            shelf[key(name)] = kept
            change = "" if not earlier else ", as before" if _same(earlier, kept) else ", updated"
            yield kept, [change, *notes]
        if len(shelf) > limits.TABLES:
            raise _AtFault([(file, _TOO_MANY)])

    def _as_asked(
        self, table: Table, shelf: dict[tuple[str, ...], Table], wishes: Wishes
    ) -> tuple[str, Table | None, list[str]]:
        name = require_usable(wishes.name or "", self._game)
        earlier = holder(name, shelf)
        if earlier and not (
            wishes.replace or _same(earlier, table) or _file(earlier).name == _file(table).name
        ):
            raise Refusal(
                f"You have a table called {earlier.name} already, from {_file(earlier)}. "
                "Choose another --name, or add --replace."
            )
        return earlier.name if earlier else name, earlier, []

    def _keep(
        self,
        files: Sequence[Found],
        placed: Sequence[Sequence[tuple[Table, list[str]]]],
        shelf: dict[tuple[str, ...], Table],
    ) -> None:
        everything = tables_of(self._game, shelf.values(), {})
        for file, tables in zip(files, placed, strict=True):
            for (table, (change, *notes)), listing in zip(tables, file.listings, strict=True):
                self._library.keep_table(table)
                here = replace(table, name=called(table, self._game))
                notes += [
                    *explained(table, self._games),
                    *listing.notes,
                    *_loose_ends(here, everything),
                ]
                file.report.add(summary(here) + change, notes)
                file.report.hint = file.report.hint or how_to_roll(here)
            names = {table.name for table, _ in tables}
            for table in shelf.values():
                if table.name not in names and _file(table) == _file(tables[0][0]):
                    file.report.add(
                        f"{table.name} came from this file before, and is kept as it was."
                    )


class _AtFault(Exception):
    """Files, each with its cause."""


def how_to_roll(table: Table) -> str:
    look_up = f"companion, {table.name} {table.rows[-1].roll}"
    return f'Say "roll on {table.name}", or "{look_up}" for a die that you threw.'


def _file(table: Table) -> Path:
    return Path(table.origin.file if table.origin else "")


def _same(one: Table, other: Table) -> bool:
    return (one.die, one.rows) == (other.die, other.rows)


def _earlier(table: Table, stored: Sequence[Table]) -> Table | None:
    """What an earlier import made of it. A scratch file may have held some other table then."""
    assert table.origin
    texts, file = {row.name for row in table.rows}, _file(table)

    def shared(other: Table) -> int:
        return len(texts & {row.name for row in other.rows})

    def is_earlier(other: Table) -> bool:
        if _file(other) == file:
            return key(other.name) == key(table.name) or shared(other) > 0
        if _file(other).name == file.name and not _file(other).exists():  # It has moved.
            return 2 * shared(other) >= len(other.rows)
        return key(other.name) == key(table.name) and _same(other, table)

    alike = (each for each in stored if each.origin and each.origin.title == table.origin.title)
    return max(filter(is_earlier, alike), key=shared, default=None)


def _free_name(table: Table, shelf: dict[tuple[str, ...], Table]) -> tuple[str, list[str]]:
    if not (other := holder(table.name, shelf)):
        return table.name, []
    file = _file(table)
    places = (
        naming.from_text(each)
        for each in (file.stem, file.parent.name)
        if each not in _file(other).parts
    )
    longer = [
        f"{place} {table.name}" for place in places if place and key(place) != key(table.name)
    ]
    fitting = (each for each in longer if len(each) <= limits.NAME_CHARACTERS)
    name = next(
        each
        for each in chain(fitting, naming.alternatives([table.name]))
        if not holder(each, shelf)
    )
    return name, [f"You have a table called {other.name} already, from {_file(other)}."]


def _refuse_loops(
    shelf: dict[tuple[str, ...], Table],
    files: Sequence[Found],
    placed: Sequence[Sequence[tuple[Table, list[str]]]],
) -> None:
    loop, cause = loop_in(list(shelf.values()))
    guilty = [
        (file, f"{listing.place}: {cause}" if listing.place else cause)
        for file, tables in zip(files, placed, strict=True)
        for listing in [
            next(
                (li for (t, _), li in zip(tables, file.listings, strict=True) if t.name in loop),
                None,
            )
        ]
        if listing
    ]
    if guilty:
        raise _AtFault(guilty)


def _loose_ends(table: Table, tables: Tables) -> list[str]:
    missing = {
        name: row.numbers
        for row in reversed(table.rows)
        for name, other in cues.targets(row, table, tables)
        if not other
        and (f"[[{name}]]" in f"{row.name}{row.text}" or row.name.lower().startswith("roll"))
    }
    return [
        f"Row {row} rolls on {quoted(name)}. Until you import that, it is only text."
        for name, row in reversed(missing.items())
    ]
