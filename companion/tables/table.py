"""A table, and a set of them by name. A game's own are kept in a folder of TOML files."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal, TypeAlias

from companion.common.errors import Reason, Refusal
from companion.common.wording import sentence

Kind: TypeAlias = Literal["loot", "prose", "list"]
"""Loot is spoken and can be handed out, a list is spoken, and prose stays on the screen."""


@dataclass(frozen=True)
class Entry:
    roll: int
    name: str
    page: int = 0
    to: int | None = None
    """The last face, if the entry covers several."""
    type: str = ""
    text: str = ""
    """Dice in braces are rolled when it is drawn: "{d4} rats", or "{d4: rats|bats}" to choose."""
    draws: Sequence[str] = ()
    """Tables to roll on next."""
    skip: Sequence[int] = ()
    """Faces that are rolled again on those draws."""
    redirect: bool = False
    """Only points to its draws, and is no result by itself."""
    world: str | None = None
    """In any other world, the table is rolled again."""
    ours: str = ""
    """Says which part is our ruling and not the book's."""
    does: str = ""
    """The wording of its effect, in a table whose entries have one."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """Figures for a game's own rules, such as an item's price."""
    wording: str = ""
    """From the GM's copy of the book. It is shown in place of the name and the text."""
    or_more: bool = False
    or_less: bool = False
    secret: str = ""
    """Shown to the GM, and never read out. An entry that is all secret has no name."""

    @property
    def written(self) -> str:
        """The text with its dice not rolled."""
        return self.text.replace("{", "").replace("}", "").replace("|", ", ")

    @property
    def faces(self) -> range:
        return range(self.roll, (self.roll if self.to is None else self.to) + 1)

    @property
    def numbers(self) -> str:
        """'7', '1–3', '12+' or '2 or less'."""
        if self.or_more != self.or_less:
            return f"{self.roll}+" if self.or_more else f"{self.faces[-1]} or less"
        if len(self.faces) == 1:
            return str(self.roll)
        return f"{self.roll} to {self.to}" if self.roll < 0 else f"{self.roll}–{self.to}"


@dataclass(frozen=True)
class Origin:
    """Where one of the GM's own tables came from."""

    file: str
    title: str
    """What the file calls it."""
    labels: Sequence[str] = ()
    """What else another table's entry may call it."""
    clashes: Sequence[str] = ()
    """The games in which its name means something else."""


@dataclass(frozen=True)
class Table:
    name: str
    kind: Kind
    die: str
    entries: Mapping[int, Entry]
    ours: str = ""
    where: str = ""
    """Where the book has it, if not on a numbered page."""
    numbered_by_us: bool = False
    """The book lists its entries with no numbers."""
    command: str = ""
    """The game's own command for rolling on it, where that does more than draw an entry."""
    origin: Origin | None = None
    repeats: bool = True
    """If not, an entry that has been drawn is passed over until they all have been."""

    @property
    def title(self) -> str:
        return sentence(self.name)

    @cached_property
    def rows(self) -> Sequence[Entry]:
        return list({entry.roll: entry for entry in self.entries.values()}.values())

    def text_of(self, entry: Entry) -> str:
        """Returns its text with no dice rolled. Braces in the GM's own text stay."""
        return entry.text if self.origin else entry.written

    def entry_at(self, number: int) -> Entry | None:
        if number in self.entries:
            return self.entries[number]
        lowest, highest = self.entries[min(self.entries)], self.entries[max(self.entries)]
        if number < lowest.roll:
            return lowest if lowest.or_less else None
        return highest if highest.or_more and number > highest.roll else None


def with_sides(sides: int) -> str:
    """Returns the die with that many sides. Plain "d66" would be read as tens and ones."""
    return "d6*11+d11-11" if sides == 66 else f"d{sides}"


def by_face(rows: Iterable[Entry]) -> dict[int, Entry]:
    return {face: entry for entry in rows for face in entry.faces}


@lru_cache(maxsize=2**14)
def as_label(name: str) -> str:
    """What "the Road_Encounters table" and "road encounters" have in common."""
    words = " ".join(re.findall(r"[^\W_]+|#", name.casefold()))
    return words.removeprefix("the ").removesuffix(" table")


class Tables(dict[str, Table]):
    @classmethod
    @cache
    def read(cls, folder: Path) -> "Tables":
        tables = cls()
        for path in sorted(folder.glob("*.toml")):
            fields = tomllib.loads(path.read_text(encoding="utf-8"))
            entries = by_face(Entry(**entry) for entry in fields.pop("entries"))
            tables[fields["name"]] = Table(entries=entries, **fields)
        return tables

    def __missing__(self, name: str) -> Table:
        """One of the GM's may have been removed since "again" had a use for it."""
        raise Refusal(Reason.NOT_FOUND, f"There is no table called {name}.")

    def meant(self, name: str, by: Table) -> Table | None:
        """The table that an entry names. One from the same file comes first, and ours last."""
        wanted = as_label(name)
        if wanted not in self._by_label:
            return None
        return self._nearest(wanted, by.origin.file if by.origin else None)

    def may_begin_a_name(self, word: str) -> bool:
        """A quick test, for text that says "roll on" far more often than it names a table."""
        first = as_label(word).partition(" ")[0]
        return first in ("", "the") or first in self._first_words

    def _nearest(self, label: str, file: str | None) -> Table:
        def distance(table: Table) -> tuple[bool, bool, bool]:
            near = table.origin and table.origin.file == file
            return not near, not table.origin, as_label(table.name) != label

        if (label, file) not in self._found:
            self._found[label, file] = min(self._by_label[label], key=distance)
        return self._found[label, file]

    @cached_property
    def _found(self) -> dict[tuple[str, str | None], Table]:
        return {}

    @cached_property
    def _first_words(self) -> set[str]:
        return {label.partition(" ")[0] for label in self._by_label}

    @cached_property
    def _by_label(self) -> Mapping[str, list[Table]]:
        found = defaultdict(list)
        for table in self.values():
            for name in (table.name, *(table.origin.labels if table.origin else ())):
                found[as_label(name)].append(table)
        return found
