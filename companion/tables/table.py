"""A table, and the folder of TOML files that a game's tables are kept in."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

from companion.wording import sentence


@dataclass(frozen=True)
class Entry:
    roll: int
    name: str
    page: int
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
    facts: Mapping[str, Any] = field(default_factory=dict)
    """Figures for a game's own rules, such as an item's bonuses."""

    @property
    def written(self) -> str:
        """The text with its dice not rolled."""
        return self.text.replace("{", "").replace("}", "").replace("|", ", ")

    @property
    def faces(self) -> range:
        return range(self.roll, (self.to or self.roll) + 1)


@dataclass(frozen=True)
class Table:
    name: str
    kind: Literal["loot", "prose", "list"]
    die: str
    entries: Mapping[int, Entry]
    ours: str = ""
    where: str = ""
    """Where the book has it, if not on a numbered page."""
    command: str = ""
    """The game's own command for rolling on it, where that does more than draw an entry."""

    @property
    def title(self) -> str:
        return sentence(self.name)


class Tables(dict[str, Table]):
    @classmethod
    @cache
    def read(cls, folder: Path) -> "Tables":
        tables = cls()
        for path in sorted(folder.glob("*.toml")):
            fields = tomllib.loads(path.read_text(encoding="utf-8"))
            rows = [Entry(**entry) for entry in fields.pop("entries")]
            entries = {face: entry for entry in rows for face in entry.faces}
            tables[fields["name"]] = Table(entries=entries, **fields)
        return tables
