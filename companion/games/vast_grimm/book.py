"""The game's data files, as values."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from companion.common.resources import DATA
from companion.common.wording import plural
from companion.games.vast_grimm.sheet import marks_in
from companion.scene import Figure, Item
from companion.tables import Entry, Tables

Facts = Mapping[str, Any]

TRIBUTE_TABLES = ("hacked tributes", "encrypted tributes")

_FOLDER = DATA / "vast-grimm"


@dataclass(frozen=True)
class Thing:
    """Anything that a hero can have or buy."""

    name: str
    source: str = ""
    page: int = 0
    text: str = ""
    ours: str = ""
    also: Sequence[str] = ()
    credits: int | None = None
    facts: Facts = field(default_factory=dict)
    entry: tuple[str, int] | None = None
    """Its table and number, unless it is only in the shop."""

    @property
    def is_tribute(self) -> bool:
        return self.source.startswith(TRIBUTE_TABLES)

    @property
    def is_drug(self) -> bool:
        return self.source.startswith("pharmaceuticals")

    @property
    def item(self) -> Item:
        return Item(self.name, self.source)


@dataclass(frozen=True)
class Creature:
    name: str
    page: int
    hp: str
    text: str
    attacks: Sequence[Facts]
    traits: Sequence[Mapping[str, str]] = ()
    also: Sequence[str] = ()
    morale: int | None = None
    armor: int = 0
    carrier: Mapping[str, int] | None = None
    hit_dr: int | None = None
    is_grimm: bool = False
    feeds_on_energy: bool = False
    ours: str = ""


class _Book:
    @cached_property
    def tables(self) -> Tables:
        tables = Tables.read(_FOLDER / "tables")
        for entry in (entry for table in tables.values() for entry in table.rows):
            marks_in(entry.facts)  # So that a mistyped mark fails now, and not in play.
        return tables

    def entries(self, table: str) -> Sequence[Entry]:
        return self.tables[table].rows

    @cached_property
    def classes(self) -> dict[str, Entry]:
        return {entry.name: entry for entry in self.entries("classes")}

    @cached_property
    def skillz(self) -> dict[str, Entry]:
        tables = (name for name in self.tables if name.endswith(" skillz"))
        return {entry.name: entry for table in tables for entry in self.entries(table)}

    @cached_property
    def symptoms(self) -> dict[Figure, Entry]:
        """Every Pain and Pleasure, by the figure that holds the days that it has left."""
        tables = (name for name in self.tables if name.endswith((" pains", " pleasures")))
        return {symptom(table, e.roll): e for table in tables for e in self.entries(table)}

    @cached_property
    def things(self) -> dict[str, Thing]:
        """By name, in lower case. Where two share a name, the one in the shop is meant."""
        loot = [table.name for table in self.tables.values() if table.kind == "loot"]
        listed = [
            _thing(table, entry)
            for table in (*loot, "armor types", "ships")
            for entry in self.entries(table)
            if not entry.redirect
        ]
        goods = [Thing(source="shop", **each) for each in _read("shop")["goods"]]
        return {thing.name.lower(): thing for thing in (*listed, *goods)}

    def thing(self, name: str) -> Thing:
        return self.things.get(name.lower()) or Thing(name)

    @cached_property
    def conditions(self) -> dict[str, Facts]:
        drugs = (thing for thing in self.things.values() if thing.is_drug)
        return _read("conditions") | {f"on {drug.name}": drug.facts for drug in drugs}

    @cached_property
    def creatures(self) -> dict[str, Creature]:
        """By each of their names, in lower case."""
        creatures = [Creature(**fields) for fields in _read("creatures")["creature"]]
        return {name.lower(): each for each in creatures for name in (each.name, *each.also)}

    @cached_property
    def rules(self) -> Sequence[Facts]:
        return list(_read("rules")["rules"])


def symptom(table: str, roll: int) -> Figure:
    return Figure(f"{table} {roll}")


def several(name: str) -> str:
    """Some things, such as Flares, are several already."""
    return name if name.endswith("s") else plural(name)


def _thing(table: str, entry: Entry) -> Thing:
    also, credits = entry.facts.get("also", ()), entry.facts.get("credits")
    source = f"{table} {entry.roll}"
    return Thing(
        entry.name,
        source,
        entry.page,
        entry.written,
        entry.ours,
        also,
        credits,
        entry.facts,
        (table, entry.roll),
    )


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


BOOK = _Book()
