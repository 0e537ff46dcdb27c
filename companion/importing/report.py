"""What an import made of one file."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from companion.language.words import clean

_MOST_NOTES = 8
_MOST_FAULTS = 20


@dataclass
class Report:
    path: Path
    lines: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """On the file as a whole."""
    faults: list[str] = field(default_factory=list)
    hint: str = ""
    """What to say at the table."""
    version: str = ""
    """The file's, as it was read. One with none, such as a book, is not read again."""
    is_for_the_campaign: bool = False

    @property
    def origin(self) -> str:
        return clean(str(self.path.resolve()))

    @property
    def is_watched(self) -> bool:
        return bool(self.version and self.lines)

    @property
    def findings(self) -> list[str]:
        return [*self.lines, *_at_most(_MOST_NOTES, self.notes if self.lines else ())]

    def add(self, line: str, notes: Iterable[str] = ()) -> None:
        self.lines += [line, *(f"  {note}" for note in _at_most(_MOST_NOTES, notes))]

    def refuse(self, *causes: str) -> None:
        """Puts faults in place of all findings. A cause may open with its place: "line 4: …"."""
        name = clean(str(self.path))
        located = (f"{name}{',' if cause[0].islower() else ':'} {cause}" for cause in causes)
        self.lines, self.notes, self.hint = [], [], ""
        self.faults += _at_most(_MOST_FAULTS, located)


def _at_most(most: int, texts: Iterable[str]) -> list[str]:
    every = list(dict.fromkeys(texts))
    if len(every) <= most:
        return every
    return [*every[:most], f"And {len(every) - most} more."]
