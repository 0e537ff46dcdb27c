"""A rule: a pure function that shares its name with a rule of the grammar."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Concatenate, Generic, ParamSpec, TypeAlias, TypeVar

from companion.language import Command, Value
from companion.rules.binding import bind
from companion.rules.context import Context
from companion.rules.results import Result
from companion.rules.rolling import ACTIVITY, COUNTING, OF_ONE_THROW

_Context = TypeVar("_Context", bound=Context, contravariant=True)
_Slots = ParamSpec("_Slots")
_Result = TypeVar("_Result", bound=Result, covariant=True)
_Usual: TypeAlias = Callable[[Mapping[str, Value]], Mapping[str, Value]]

DEALER, DAMAGE_KIND, BY_CHOICE = "dealer", "damage_kind", "by_choice"
COMMON_SLOTS = ("secret", COUNTING, ACTIVITY, DEALER, DAMAGE_KIND, BY_CHOICE, *OF_ONE_THROW)
"""Any command may have these. The conversation sees to secrets, and `RollContext` to the rest."""


class Slots:
    """A dataclass of slots that several commands share, and take as one parameter."""

    OF_ONE_THROW: ClassVar[tuple[str, ...]] = ()


@dataclass(frozen=True)
class Manners:
    """When a command acts, and how the conversation is to treat it."""

    open_mic: bool = False
    """It acts when overheard, with no wake word."""
    follow_up: bool = False
    """It acts when overheard just after a reply."""
    keeps: bool = False
    """From the GM, it is a follow-up however long ago the reply was."""
    tells_secrets: bool = False
    """Even the GM needs the wake word for it."""
    defines: bool = False
    """It changes what things do, and sounds like narration, so even the GM needs the wake word."""
    wakes: bool = False
    """After the wake word, it acts even while nothing else is listened to."""
    brisk: bool = False
    """Nothing said after it could make it a secret or mere talk, so the ears do not wait."""
    drastic: bool = False
    """Shouted, it is a battle cry and no command."""
    query: bool = False
    """It only reads something out, so it may be put as a question."""
    quotes: bool = False
    """It shows what is kept elsewhere, so a search passes over it."""
    roll: bool = False
    """It may be made again, or for someone else."""
    own_dice: bool = False
    """It takes the dice that a player reads out."""
    stays_owed: bool = False
    """The die that it waits for is still owed once the turn has moved on."""
    hideable: bool = False
    """Like a roll, it is kept secret wherever that may have been wished."""
    final: bool = False
    """There is no undoing it."""
    adds_a_hero: bool = False
    """In prep, it is passed over for a hero who is in the campaign already."""
    sets_up: bool = False
    """Lines of it mark a file as prep."""


@dataclass(frozen=True, eq=False)
class Rule(Generic[_Context, _Slots, _Result]):
    """Its function takes a context, then any `Slots`, then the other slots by keyword.

    With `**`, it takes any slots, as they were said.
    """

    function: Callable[Concatenate[_Context, _Slots], _Result]
    topic: str
    examples: tuple[str, ...]
    manners: Manners
    usual: _Usual | None = None
    """Defaults that depend on the other slots."""

    def __call__(self, context: _Context, *args: _Slots.args, **slots: _Slots.kwargs) -> _Result:
        return self.function(context, *args, **slots)

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def summary(self) -> str:
        return (inspect.getdoc(self.function) or "").partition("\n")[0]

    def command(self, **slots: Value | None) -> Command:
        """A command for this rule, as if it had been said. A slot of None is left out."""
        if unknown := slots.keys() - self.slots.keys() - set(COMMON_SLOTS):
            raise TypeError(f"{self.name} has no slot called {min(unknown)}")
        return Command(self.name, {slot: each for slot, each in slots.items() if each is not None})

    def matches(self, command: Command | None) -> bool:
        return command is not None and command.name == self.name

    @cached_property
    def slots(self) -> Mapping[str, inspect.Parameter]:
        own = {n: each for n, each in self._parameters.items() if each.kind is each.KEYWORD_ONLY}
        shared = (_parameters(bundle) for bundle in self._bundles.values())
        return own | {name: each for bundle in shared for name, each in bundle.items()}

    @property
    def of_one_throw(self) -> tuple[str, ...]:
        """The slots that belong to one throw of the dice, and are no part of the next."""
        bundled = (name for each in self._bundles.values() for name in each.OF_ONE_THROW)
        return (COUNTING, *OF_ONE_THROW, *bundled)

    @cached_property
    def takes_any_slots(self) -> bool:
        return any(each.kind is each.VAR_KEYWORD for each in self._parameters.values())

    def canonical(self, command: Command) -> Command:
        """Drop what goes without saying, so that "timer 4 rounds" equals "timer 4"."""
        if self.takes_any_slots:
            return command
        defaults = {name: parameter.default for name, parameter in self.slots.items()}
        if self.usual:
            defaults |= self.usual(command.slots)
        slots = {
            name: command.slots[name]
            for name in (*self.slots, *COMMON_SLOTS)
            if name in command.slots and not _is_default(command.slots[name], defaults.get(name))
        }
        return Command(command.name, slots)

    def run(self, context: _Context, command: Command) -> _Result:
        """Call the function, with each slot as the type that its parameter asks for."""
        function: Callable[..., _Result] = self.function
        if self.takes_any_slots:
            return function(context, **command.openly.slots)
        slots = {
            name: bind(context, name, value, self.slots[name].annotation)
            for name, value in command.slots.items()
            if name in self.slots
        }
        bundles = {
            name: bundle(**{slot: slots.pop(slot) for slot in _parameters(bundle) if slot in slots})
            for name, bundle in self._bundles.items()
        }
        return function(context, **bundles, **slots)

    @cached_property
    def _parameters(self) -> Mapping[str, inspect.Parameter]:
        return _parameters(self.function)

    @cached_property
    def _bundles(self) -> dict[str, type[Slots]]:
        types = {name: parameter.annotation for name, parameter in self._parameters.items()}
        return {name: each for name, each in types.items() if Slots in getattr(each, "__mro__", ())}


PlayRule: TypeAlias = Rule[Context, ..., Result]


class Commands(Generic[_Context]):
    """The rules of one module, under one heading of the help."""

    def __init__(self, topic: str) -> None:
        self._topic = topic
        self.rules: list[Rule[_Context, ..., Result]] = []

    def add(
        self, *examples: str, usual: _Usual | None = None, **manners: bool
    ) -> Callable[
        [Callable[Concatenate[_Context, _Slots], _Result]], Rule[_Context, _Slots, _Result]
    ]:
        """`manners` are the fields of `Manners`."""

        def register(
            function: Callable[Concatenate[_Context, _Slots], _Result],
        ) -> Rule[_Context, _Slots, _Result]:
            rule = Rule(function, self._topic, examples, Manners(**manners), usual)
            self.rules.append(rule)
            return rule

        return register


def _parameters(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(function).parameters


def _is_default(value: Value, default: object) -> bool:
    # As text, since a default may be dice. Someone may well be called None.
    return default is not None and str(value) == str(default)
