"""What a phrase means."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

Value: TypeAlias = int | str | tuple["Value", ...]

SECRET: Mapping[str, Value] = {"secret": "secret"}
"""A slot that any command may have."""


@dataclass(frozen=True)
class Command:
    """Two wordings of one command are equal."""

    name: str
    slots: Mapping[str, Value] = field(default_factory=dict)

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
