"""Takes files' tables into the library, each file whole or not at all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.common import limits
from companion.common.errors import Refusal
from companion.common.wording import counted, listed
from companion.importing import naming, numbering
from companion.importing.listing import Listing, Unclear, quoted
from companion.importing.placing import Place, Stored, Wishes, as_asked, by_its_title, file_of, same
from companion.importing.renaming import explained, named
from companion.importing.report import Report
from companion.importing.sources import Source
from companion.language.words import clean, key
from companion.rules import Game
from companion.storage.library import Library
from companion.storage.library.contents import called, tables_of
from companion.tables import Origin, Table, Tables, by_face, cues
from companion.tables.loops import loop_in
from companion.tables.showing import summary

_TOO_MANY = f"You can have {limits.TABLES:,} tables at most."


@dataclass(frozen=True)
class FileTables:
    """The tables of one file, as it calls them."""

    report: Report
    tables: Sequence[tuple[Table, Listing]]

    @classmethod
    def of(cls, source: Source, report: Report, listings: Sequence[Listing]) -> "FileTables":
        if len(listings) > limits.TABLES:
            raise Unclear(_TOO_MANY)
        stem, tables = source.path.stem, list[tuple[Table, Listing]]()
        for listing, title in zip(listings, naming.titles(listings, stem), strict=True):
            die, entries = numbering.numbered(listing)
            origin = Origin(source.origin, title, _labels(listing, title, stem, first=not tables))
            tables.append((Table(title, "prose", die, by_face(entries), origin=origin), listing))
        return cls(report, tables)


@dataclass(frozen=True)
class _Placed:
    table: Table
    listing: Listing
    place: Place
    report: Report


class TableImporter:
    """Names tables and stores them. Use it inside `Library.changing`."""

    def __init__(self, library: Library, game: Game, games: Sequence[Game], wishes: Wishes) -> None:
        self._library, self._game, self._games, self._wishes = library, game, games, wishes

    def take(self, files: Sequence[FileTables]) -> None:
        """Once a file has been found at fault, the others are placed afresh without it."""
        before = {key(table.name): table for table in self._library.tables()}
        while files:
            stored = dict(before)
            placed = [each for file in files for each in self._placed(file, stored)]
            if not any(file.report.faults for file in files):
                _refuse_any_loop(stored, placed)
            if not any(file.report.faults for file in files):
                self._keep(placed, stored)
                return
            files = [file for file in files if not file.report.faults]

    def _placed(self, file: FileTables, stored: dict[tuple[str, ...], Table]) -> Iterator[_Placed]:
        """Adds each of its tables to those `stored`, under the name that it is to have."""
        names: set[str] = set()
        for table, listing in file.tables:
            try:
                if self._wishes.name is not None and not names:
                    place = as_asked(table, stored, self._wishes, self._game)
                else:
                    place = by_its_title(table, stored, names)
            except Refusal as refusal:
                file.report.refuse(str(refusal))
                return
            table = replace(table, kind=(place.earlier or table).kind)
            stored[key(place.name)] = table = named(table, place.name, self._games, place.earlier)
            names.add(place.name)
            yield _Placed(table, listing, place, file.report)
        if len(stored) > limits.TABLES:
            file.report.refuse(_TOO_MANY)

    def _keep(self, placed: Sequence[_Placed], stored: Stored) -> None:
        everything = tables_of(self._game, stored.values(), {})
        for each in placed:
            self._library.keep_table(each.table)
            table, earlier = everything[called(each.table, self._game)], each.place.earlier
            change = "" if not earlier else ", as before" if same(earlier, table) else ", updated"
            notes = [
                _secrets_note(table, each.listing),
                each.place.why,
                *explained(each.table, self._games),
                *each.listing.notes,
            ]
            each.report.add(
                summary(table) + change, [*filter(None, notes), *_missing_tables(table, everything)]
            )
            each.report.hint = each.report.hint or _how_to_roll(table)

        reports = {file_of(each.table): each.report for each in placed}
        fresh = {each.table.name for each in placed}
        for table in stored.values():
            if table.name not in fresh and (report := reports.get(file_of(table))):
                report.add(f"{table.name} came from this file before, and is kept as it was.")


def _labels(listing: Listing, title: str, stem: str, first: bool) -> list[str]:
    """A link may give a heading, a block's id, the note with either, or "Table B"."""
    letters = (text.partition(":")[0] for text in listing.titles if text[:5].lower() == "table")
    in_the_note = (f"{stem}#{label}" for label in listing.labels)
    labels = [title, *listing.titles, *listing.labels, *in_the_note, *letters]
    if first:
        labels.append(stem)
    return list(dict.fromkeys(map(clean, labels)))


def _refuse_any_loop(stored: Stored, placed: Sequence[_Placed]) -> None:
    loop, cause = loop_in(stored.values())
    for each in placed:
        if each.table.name in loop and not each.report.faults:
            each.report.refuse(str(Unclear(cause, each.listing.place)))


def _secrets_note(table: Table, listing: Listing) -> str:
    if headings := [quoted(each) for each in dict.fromkeys(listing.secret_columns)]:
        columns = "column" if len(headings) == 1 else "columns"
        return f"For your screen only, and never read out: the {columns} {listed(headings)}."
    if rows := sum(bool(row.secret) for row in table.rows):
        return f"For your screen only, and never read out: the secret in {counted(rows, 'row')}."
    return ""


def _how_to_roll(table: Table) -> str:
    look_up = f"companion, {table.name} {table.rows[-1].roll}"
    return f'Say "roll on {table.name}", or "{look_up}" for a die that you threw.'


def _missing_tables(table: Table, tables: Tables) -> Iterator[str]:
    """Yields a note for each roll on a table that is not there. Prose may also say "roll on"."""
    for row in table.rows:
        for name, other in cues.targets(row, table, tables):
            meant = f"[[{name}]]" in f"{row.name}{row.text}{row.secret}"
            meant = meant or any(part.lower().startswith("roll") for part in (row.name, row.secret))
            if meant and not other:
                lead = f"Row {row.numbers} rolls on {quoted(name)}."
                yield f"{lead} Until you import that, it is only text."
