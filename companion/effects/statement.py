"""The base of every record that an effect is made of."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import TypeVar

_Wanted = TypeVar("_Wanted", bound="Statement")


@dataclass(frozen=True)
class Statement:
    wording: str = field(default="", kw_only=True, compare=False)
    """As it was written. A campaign stores an effect as its wording, as it stores dice."""

    def within(self, wanted: type[_Wanted]) -> Iterator[_Wanted]:
        """Every record of that type, however deeply it is nested in this one."""
        if isinstance(self, wanted):
            yield self
        for value in (getattr(self, each.name) for each in fields(self)):
            for part in value if isinstance(value, tuple) else (value,):
                if isinstance(part, Statement):
                    yield from part.within(wanted)


@dataclass(frozen=True)
class Step(Statement):
    """Something that happens, to whomever the effect is aimed at."""
