"""What a phrase means."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Self, TypeAlias

Value: TypeAlias = int | str | tuple["Value", ...]

SECRET: Mapping[str, Value] = {"secret": "secret"}
"""A slot that any command may have."""


ASIDES = frozenset(
    {"dealer", "damage_kind", "activity", "at_range", "by_choice", "swallowed", "by_verb"}
)
"""Slots for what is said in passing. A rule may heed them, but they make it no other command."""


class Implying(str):
    """A listed phrase's value that fills a second slot too: "stealth" is DEX, and is sneaking."""

    slot: str
    implied: str

    def __new__(cls, value: str, slot: str = "", implied: str = "") -> Self:
        word = super().__new__(cls, value)
        word.slot, word.implied = slot, implied
        return word


@dataclass(frozen=True, eq=False)
class Command:
    """Two wordings of one command are equal."""

    name: str
    slots: Mapping[str, Value] = field(default_factory=dict)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Command):
            return NotImplemented
        return (self.name, self.meaning) == (other.name, other.meaning)

    @property
    def meaning(self) -> Mapping[str, Value]:
        return {name: value for name, value in self.slots.items() if name not in ASIDES}

    @property
    def is_secret(self) -> bool:
        return "secret" in self.slots

    @property
    def secretly(self) -> "Command":
        return self.given(SECRET)

    @property
    def openly(self) -> "Command":
        return self.without(*SECRET)

    def without(self, *slots: str) -> "Command":
        return Command(self.name, {k: v for k, v in self.slots.items() if k not in slots})

    def given(self, slots: Mapping[str, Value]) -> "Command":
        return Command(self.name, {**self.slots, **slots})


@dataclass(frozen=True)
class Clause:
    """A command as it was said."""

    command: Command
    mend: Mapping[str, Value] = field(default_factory=dict)
    """What was changed in the same breath: "takes 4, sorry, 6"."""
    idle: str = field(default="", compare=False)
    """The words that it did without."""


@dataclass(frozen=True)
class Reading:
    """One way to understand a phrase."""

    clauses: tuple[Clause, ...]
    terse: bool = False


def words_in(values: Iterable[Value]) -> Iterator[str]:
    """Each name, word and number in some slots' values, however they are nested."""
    for value in values:
        yield from words_in(value) if isinstance(value, tuple) else [str(value)]
