"""The books' adventures, which we ship as prep in our own words."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from companion.common.resources import DATA
from companion.language.words import key
from companion.prep.adventure import Adventure, Line, Section


@dataclass(frozen=True)
class Title:
    """What is known of an adventure without reading its file."""

    game: str
    file: str
    title: str
    about: str
    page: int
    also: Sequence[str] = field(default=(), hash=False)

    @property
    def names(self) -> list[str]:
        return [self.title, *self.also]

    def answers_to(self, name: str) -> bool:
        return any(same_title(name, each) for each in self.names)


@dataclass(frozen=True)
class Shipped:
    adventure: Adventure
    notes: Sequence[str]
    """What holds for the whole of it."""
    headings: Mapping[str, str]
    """By the name of each room, the words that it begins with in the book."""
    other_headings: Sequence[str]
    """Those on the same pages that begin something other than a room."""


@dataclass(frozen=True)
class _Room:
    name: str
    page: int
    heading: str
    notes: Sequence[str]
    phrases: Sequence[str] = ()
    number: str = ""
    """Or its letter."""
    also: Sequence[str] = ()
    ours: str = ""
    """The figures that the book leaves open, and that we chose."""

    def section(self, line_numbers: Iterator[int]) -> Section:
        also = list(self.also)
        if self.number:
            also += [self.number, f"Room {self.number}"]
        source = f"Page {self.page}."
        if self.ours:
            source += f" Ours, not the book's: {self.ours}."
        return Section(
            self.name,
            next(line_numbers),
            phrases=[Line(next(line_numbers), phrase) for phrase in self.phrases],
            notes=[*self.notes, source],
            also=also,
            page=self.page,
        )


@cache
def titles_of(game: str) -> Sequence[Title]:
    """Returns the game's adventures in the book's order."""
    index = _path(game, "titles")
    if not index.exists():
        return ()
    return tuple(Title(game, file, **fields) for file, fields in _read(index).items())


@cache
def load(title: Title) -> Shipped:
    fields = _read(_path(title.game, title.file))
    rooms, line_numbers = [_Room(**each) for each in fields["room"]], count(1)
    sections = [room.section(line_numbers) for room in rooms]
    return Shipped(
        Adventure(title.title, sections, title.game, tables=fields.get("tables", {})),
        fields["notes"],
        {room.name: room.heading for room in rooms},
        fields.get("other_headings", ()),
    )


def shipped_as(game: str, title: str) -> Shipped | None:
    """Returns the one with exactly that title, and reads no other."""
    return next((load(each) for each in titles_of(game) if each.title == title), None)


def same_title(one: str, other: str) -> bool:
    """Compares them without capitals, punctuation or a leading "the"."""
    return _without_the(one) == _without_the(other)


def _without_the(title: str) -> tuple[str, ...]:
    words = key(title)
    return words[1:] if words[:1] == ("the",) else words


def _path(game: str, name: str) -> Path:
    return DATA / game / "adventures" / f"{name}.toml"


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))
