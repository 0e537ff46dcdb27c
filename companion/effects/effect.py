"""An effect: a list of statements, some of which hold effects of their own."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from companion.effects.modifiers import Filter, Modifier, Occasion
from companion.effects.settings import Aim, Reach
from companion.effects.statement import Statement, Step

_Wanted = TypeVar("_Wanted", bound=Statement)


@dataclass(frozen=True)
class Effect(Statement):
    statements: tuple[Statement, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.statements)

    def every(self, wanted: type[_Wanted]) -> list[_Wanted]:
        """Its own statements of that type, and none from the effects inside them."""
        return [each for each in self.statements if isinstance(each, wanted)]

    def first(self, wanted: type[_Wanted]) -> _Wanted | None:
        return next(iter(self.every(wanted)), None)

    @cached_property
    def steps(self) -> list[Step]:
        return self.every(Step)

    @cached_property
    def modifiers(self) -> list[Modifier]:
        return self.every(Modifier)

    @cached_property
    def triggers(self) -> list["Trigger"]:
        return self.every(Trigger)

    @cached_property
    def auras(self) -> list["Aura"]:
        return self.every(Aura)

    @property
    def reach(self) -> Reach:
        aim = self.first(Aim)
        return aim.reach if aim else Reach.ONE

    def with_statement(self, statement: Statement) -> "Effect":
        """It comes before any other of its kind."""
        return replace(self, statements=(statement, *self.statements))

    @classmethod
    def of(cls, *statements: Statement) -> "Effect":
        return cls(statements, wording="; ".join(each.wording for each in statements))


NOTHING = Effect()


@dataclass(frozen=True)
class Trigger(Statement):
    occasion: Occasion
    filter: Filter
    effect: Effect


@dataclass(frozen=True)
class Way(Statement):
    """One of several things that its user chooses among."""

    name: str
    effect: Effect


@dataclass(frozen=True)
class Arms(Statement):
    """A weapon that its bearer has. With no name, it goes by that of the whole."""

    name: str
    effect: Effect


@dataclass(frozen=True)
class Aura(Statement):
    """Modifiers and triggers for everyone else on its bearer's side."""

    effect: Effect
