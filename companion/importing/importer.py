"""Works out what each file holds, and takes all of it or none."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal, TypeAlias

from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.conversation import Conversation
from companion.importing import book, party, prep, rules
from companion.importing.forms import markdown
from companion.importing.listing import Unclear
from companion.importing.placing import Wishes
from companion.importing.prep_trial import PrepTrial
from companion.importing.report import Report
from companion.importing.sources import KNOWN, SHEETS, Source
from companion.importing.tables import FileTables, TableImporter
from companion.rules import Game
from companion.storage.campaign_store import CampaignStore
from companion.storage.library import heroes

FileKind: TypeAlias = Literal["tables", "prep", "rules", "book"]

_NO_TABLES = ("readme", "license", "licence", "copying", "changelog")


@dataclass(frozen=True)
class Importer:
    store: CampaignStore
    table: Conversation
    """A dry run of the campaign in hand, which gives the game and the heroes."""
    open_campaign: Callable[[Game], Conversation]
    """The same campaign, to write to. If it is new, it is of that game."""
    wishes: Wishes
    file_kind: FileKind | None
    """What the GM says that the files hold."""

    def run(self, paths: Sequence[Path]) -> list[Report]:
        named = [(file, path.is_dir()) for path in paths for file in _files(path)]
        if self.wishes.name is not None and len(named) > 1:
            raise Refusal(Reason.NOT_ALLOWED, "--name is for one file at a time.")
        reports, tables, others = [], [], []
        for path, in_a_folder in named:
            reports.append(report := Report(path))
            with _reporting(report):
                source = Source.read(path)
                if take := self._other_than_tables(source, report):
                    others.append((report, take))
                else:
                    tables += self._tables(source, report, sure=not in_a_folder)
        if tables:  # Together, and first, since the rest may roll on them.
            with self.table.library.changing():
                self._table_importer(self.table.game).take(tables)
        for report, take in others:
            with _reporting(report):
                take()
        return reports

    @property
    def _games(self) -> list[Game]:
        """Returns every game, with the campaign's own first."""
        return sorted(self.store.games.values(), key=lambda game: game is not self.table.game)

    def _table_importer(self, game: Game) -> TableImporter:
        return TableImporter(self.table.library, game, self._games, self.wishes)

    def _other_than_tables(self, source: Source, report: Report) -> Callable[[], None] | None:
        if heroes.are_in(source.data):
            return lambda: self._heroes(source, report)
        is_text = source.data is None and source.suffix not in SHEETS
        may_be_a_book = self.file_kind == "book" or (is_text and not self.file_kind)
        if may_be_a_book and (game := book.game_of(source.text, self._games, bool(self.file_kind))):
            return lambda: self._book(source, report, game)
        is_unsorted = is_text and source.suffix != ".pdf" and not self.file_kind
        if self.file_kind == "rules" or (is_unsorted and rules.are_in(source)):
            return lambda: rules.take(source, self.table, self.open_campaign, self._games, report)
        if self.file_kind == "prep" or (is_unsorted and prep.is_prep(source, self._games)):
            return lambda: self._prep(source, report)
        return None

    def _tables(self, source: Source, report: Report, sure: bool) -> list[FileTables]:
        listings, notes = source.listings(sure)
        if not listings and sure:
            raise Unclear("I found no table in it." if source.text.strip() else "It is empty.")
        report.notes += notes
        return [FileTables.of(source, report, listings)] if listings else []

    def _heroes(self, source: Source, report: Report) -> None:
        assert isinstance(source.data, dict)
        games, name = self.store.games, self.wishes.name
        party.take(source.data, self.table, self.open_campaign, games, report, name)

    def _book(self, source: Source, report: Report, game: Game) -> None:
        with self.table.library.changing():
            book.take(source, game, self.table.library, report)

    def _prep(self, source: Source, report: Report) -> None:
        """Keeps it for the game that it names, or else for the first in which it can be played."""
        adventure, rest = prep.parted(source)
        library, tries = self.table.library, list[list[str]]()
        for game in prep.games_for(adventure, self._games):
            scene = self.table.scene if game is self.table.game else game.opening
            trial = PrepTrial(self.store, library, game, scene)
            with suppress(_Faults), library.changing():
                if listings := markdown.listings(rest.lines)[0]:
                    self._table_importer(game).take([FileTables.of(source, report, listings)])
                    if report.faults:
                        return
                played = trial.play(adventure)
                if trial.faults:
                    tries.append(trial.faults)
                    report.lines.clear()
                    raise _Faults
                for creature in trial.creatures:
                    report.add(f"Creature for {game.titles[0]}. {creature}")
                if played.sections:
                    prep.keep(played, library, report, game)
                elif not report.lines:
                    raise Unclear("I found no phrases in it.")
                return
        report.refuse(*min(tries, key=len))


class _Faults(Exception):
    """Undoes what a trial has kept."""


@contextmanager
def _reporting(report: Report) -> Iterator[None]:
    try:
        yield
    except (Unclear, Refusal) as fault:
        report.refuse(str(fault))


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    wanted = (
        file
        for file in path.rglob("*")
        if file.suffix.lower() in KNOWN
        and file.stem.lower() not in _NO_TABLES
        and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
        and file.is_file()
    )
    found = sorted(islice(wanted, limits.FOLDER_FILES + 1))
    if len(found) > limits.FOLDER_FILES:
        raise Refusal(
            Reason.OUT_OF_RANGE,
            f"A folder can have {limits.FOLDER_FILES:,} files at most. Choose one inside it.",
        )
    if not found:
        raise Refusal(
            Reason.BAD_FILE, f"{path} has no Markdown, CSV, TSV, text, JSON or PDF files."
        )
    return found
