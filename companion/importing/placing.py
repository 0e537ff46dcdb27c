"""Whether an imported table is new or takes an earlier one's place, and under what name."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeAlias

from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.importing import naming
from companion.importing.renaming import holder, require_usable
from companion.language.words import key
from companion.rules import Game
from companion.tables import Table

Stored: TypeAlias = Mapping[tuple[str, ...], Table]
"""By the key of each one's name."""


@dataclass(frozen=True)
class Wishes:
    name: str | None = None
    """For a file's first table."""
    replace: bool = False
    """It may take the place of a table of that name from another file."""


class Place(NamedTuple):
    name: str
    earlier: Table | None = None
    why: str = ""
    """If the name is not the one that the file gives."""


def as_asked(table: Table, stored: Stored, wishes: Wishes, game: Game) -> Place:
    name = require_usable(wishes.name or "", game)
    if not (earlier := holder(name, stored)):
        return Place(name)
    if wishes.replace or same(earlier, table) or file_of(earlier).name == file_of(table).name:
        return Place(earlier.name, earlier)
    raise Refusal(Reason.BAD_NAME, f"{_taken_by(earlier)} Choose another --name, or add --replace.")


def by_its_title(table: Table, stored: Stored, spoken_for: Collection[str]) -> Place:
    """Those `spoken_for` have just been given to others of its file."""
    if earlier := _earlier(
        table, [each for each in stored.values() if each.name not in spoken_for]
    ):
        return Place(earlier.name, earlier)
    if not (other := holder(table.name, stored)):
        return Place(table.name)
    names = chain(_after_its_file(table, other), naming.alternatives([table.name]))
    return Place(next(each for each in names if not holder(each, stored)), why=_taken_by(other))


def file_of(table: Table) -> Path:
    return Path(table.origin.file if table.origin else "")


def same(one: Table, other: Table) -> bool:
    return (one.die, one.rows) == (other.die, other.rows)


def _earlier(table: Table, stored: Sequence[Table]) -> Table | None:
    """What an earlier import made of it. A scratch file may have held some other table then."""
    assert table.origin
    texts, file = {row.name for row in table.rows}, file_of(table)

    def shared(other: Table) -> int:
        return len(texts & {row.name for row in other.rows})

    def is_earlier(other: Table) -> bool:
        if file_of(other) == file:
            return key(other.name) == key(table.name) or shared(other) > 0
        if file_of(other).name == file.name and not file_of(other).exists():  # It has moved.
            return 2 * shared(other) >= len(other.rows)
        return key(other.name) == key(table.name) and same(other, table)

    alike = (each for each in stored if each.origin and each.origin.title == table.origin.title)
    return max(filter(is_earlier, alike), key=shared, default=None)


def _after_its_file(table: Table, other: Table) -> Iterator[str]:
    """Such as "desert beasts", by whatever tells the two files apart."""
    file = file_of(table)
    for part in (file.stem, file.parent.name):
        place = "" if part in file_of(other).parts else naming.from_text(part)
        name = f"{place} {table.name}"
        if place and key(place) != key(table.name) and len(name) <= limits.NAME_CHARACTERS:
            yield name


def _taken_by(table: Table) -> str:
    return f"You have a table called {table.name} already, from {file_of(table)}."
