"""What we ship of the book besides its tables: gear, spells, classes, creatures and rules."""

import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from companion.common.resources import DATA
from companion.games.icrpg.sheet import GearEffect, require_figures
from companion.scene import Figure, Figures, Item
from companion.tables import Entry, Tables

RAPID_FIRE, VOLATILE = "Rapid Fire", "Volatile"
"""The two weapon tags that are rules (p. 29)."""

_FOLDER = DATA / "icrpg"


@dataclass(frozen=True)
class Gear:
    """Anything that a hero can have: an item, a weapon, a spell."""

    name: str
    source: str = ""
    type: str = "item"
    page: int = 0
    text: str = ""
    ours: str = ""
    also: Sequence[str] = ()
    slots: int = 1
    bonuses: Figures = field(default_factory=dict)
    """Those that always count while it is equipped."""
    conditional: Sequence[Figure] = ()
    """The rolls that it may change, if the GM says so."""
    effects: Sequence[GearEffect] = ()
    tags: Sequence[str] = ()
    effort: str | None = None
    """What a weapon deals in place of weapon effort."""
    adds: int = 0
    times: int = 1
    does: Literal["damage", "healing"] | None = None
    """For a spell that is simply magic effort on one target."""
    roll: Literal["hard", "none"] | None = None
    entry: tuple[str, int] | None = None
    """Its table and number, if it is loot."""

    def __post_init__(self) -> None:
        """Check the names that the data gave."""
        require_figures([*self.bonuses, *self.conditional], self.name)
        for effect in self.effects:
            GearEffect(effect)

    @property
    def is_spell(self) -> bool:
        return self.type in ("INT spell", "WIS power")

    @property
    def changes_the_roll(self) -> bool:
        """Whether it is a weapon with more to it than a plain d6."""
        tagged = not {RAPID_FIRE, VOLATILE}.isdisjoint(self.tags)
        return self.type == "weapon" and bool(self.effort or self.adds or self.times > 1 or tagged)

    def item(self, equipped: bool = False) -> Item:
        return Item(self.name, self.source, equipped)


@dataclass(frozen=True)
class HeroClass:
    name: str
    world: str
    page: int
    text: str
    advice: Sequence[str]
    starter: Gear
    milestones: Sequence[Gear]
    quest: Gear


@dataclass(frozen=True)
class Creature:
    name: str
    page: int
    text: str
    per_turn: str
    figures: Figures
    also: Sequence[str] = ()
    hearts: int = 0
    hp: int = 0
    estimated: bool = False
    """The book's hearts are pictures, which our copy has lost."""
    sketch: bool = False
    """The book gives it no stat block."""
    actions: Sequence[Mapping[str, str]] = ()
    traits: Sequence[Mapping[str, str]] = ()
    ours: str = ""
    regains: str = ""
    drops: int | None = None
    chunks: int = 0
    ignores_under: int = 0
    ignores_weapon_under: int = 0
    hard_to_hit: bool = False
    hard_to_hit_physically: bool = False
    unkillable: bool = False
    horde: bool = False

    def __post_init__(self) -> None:
        require_figures(self.figures, self.name)


class _Book:
    """Each part is read when it is first needed."""

    @property
    def tables(self) -> Tables:
        return Tables.read(_FOLDER / "tables")

    @cached_property
    def rules(self) -> list[dict[str, Any]]:
        return list(_read("rules")["rules"])

    @cached_property
    def tags(self) -> list[dict[str, Any]]:
        return list(self._gear_lists["tags"])

    @cached_property
    def creatures(self) -> dict[str, Creature]:
        """By each name that one goes by, in lower case."""
        creatures = [Creature(**fields) for fields in _read("creatures")["creature"]]
        return {name.lower(): each for each in creatures for name in (each.name, *each.also)}

    @cached_property
    def classes(self) -> dict[str, HeroClass]:
        return {fields["name"]: _hero_class(fields) for fields in _read("classes")["class"]}

    @cached_property
    def forms(self) -> dict[str, Entry]:
        return {entry.name: entry for entry in self.tables["bio forms"].entries.values()}

    @cached_property
    def gear(self) -> list[Gear]:
        """Where two share a name, the commoner comes first."""
        lists = {**self._gear_lists, **_read("spells")}
        listed = [
            Gear(**fields, source="spell list" if name == "spells" else "gear list")
            for name, records in lists.items()
            if name != "tags"
            for fields in records
        ]
        rewards = [g for c in self.classes.values() for g in (c.starter, *c.milestones, c.quest)]
        return [*listed, *rewards, *self._loot.values()]

    def named(self, name: str) -> Sequence[Gear]:
        return self._by_name.get(name, ())

    def record(self, item: Item) -> Gear:
        """What the book says of an item. Of the GM's own invention, it says nothing."""
        fitting = (gear for gear in self.named(item.name) if item.source in ("", gear.source))
        return self._loot.get(item.source) or next(fitting, Gear(item.name))

    @cached_property
    def _gear_lists(self) -> dict[str, Any]:
        return _read("gear")

    @cached_property
    def _loot(self) -> dict[str, Gear]:
        entries = {
            (table.name, entry.roll): entry
            for table in self.tables.values()
            for entry in table.entries.values()
            if table.kind == "loot" and not entry.redirect
        }
        loot = (
            Gear(
                e.name,
                f"{table} {roll}",
                e.type,
                e.page,
                e.written,
                e.ours,
                entry=(table, roll),
                **e.facts,
            )
            for (table, roll), e in entries.items()
        )
        return {gear.source: gear for gear in loot}

    @cached_property
    def _by_name(self) -> dict[str, list[Gear]]:
        found = defaultdict(list)
        for gear in self.gear:
            found[gear.name].append(gear)
        return dict(found)


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def _hero_class(fields: dict[str, Any]) -> HeroClass:
    def reward(gear: dict[str, Any]) -> Gear:
        return Gear(**gear, source=fields["name"])

    rewards: dict[str, Any] = {
        "starter": reward(fields["starter"]),
        "milestones": list(map(reward, fields["milestones"])),
        "quest": reward(fields["quest"]),
    }
    return HeroClass(**fields | rewards)


BOOK = _Book()
