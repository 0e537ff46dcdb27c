"""Rules, found by the name that they share with their grammar rule."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, TypeAlias, TypeVar

from companion.language import Command, Value
from companion.rules.binding import bind
from companion.rules.outcome import Outcome, Rerun

_Function = TypeVar("_Function", bound=Callable[..., Outcome | Rerun])
_Usual: TypeAlias = Callable[[Mapping[str, Value]], Mapping[str, Value]]

# Any command may have these. The conversation sees to secrets, and Hands to what was rolled.
_OF_ONE_THROW = ("reported", "boons", "paid")
_COMMON_SLOTS = ("secret", *_OF_ONE_THROW)


class Slots:
    """A dataclass of slots that several commands share, and take as one parameter."""

    OF_ONE_THROW: ClassVar[tuple[str, ...]] = ()


@dataclass(frozen=True)
class Rule:
    """A pure function. Its keyword-only parameters are the command's slots.

    The others are `Slots`, or name what it needs: `scene`, `dice`, `hands`, `tables`, `game`,
    `holdings`, `library`, `stagehand`, `shelf`, `journal`, `archive`, `history`, `deed` or `rules`.
    With `**`, it takes any slots, as they were said.
    """

    function: Callable[..., Outcome | Rerun]
    topic: str
    examples: tuple[str, ...]
    open_mic: bool = False
    """Acts when overheard, with no wake word."""
    follow_up: bool = False
    """Acts when overheard just after a reply."""
    query: bool = False
    """Only reads something out, so it may be put as a question."""
    roll: bool = False
    """May be made again, or for someone else."""
    drastic: bool = False
    """Shouted, it is a battle cry and no command."""
    usual: _Usual | None = None
    """Defaults that depend on the other slots."""

    @property
    def summary(self) -> str:
        return (inspect.getdoc(self.function) or "").partition("\n")[0]

    @property
    def takes_reports(self) -> bool:
        return "rolling" in self._parameters

    @cached_property
    def slots(self) -> Mapping[str, inspect.Parameter]:
        own = {n: each for n, each in self._parameters.items() if each.kind is each.KEYWORD_ONLY}
        shared = (_parameters(bundle) for bundle in self._bundles.values())
        return own | {name: each for bundle in shared for name, each in bundle.items()}

    @property
    def of_one_throw(self) -> tuple[str, ...]:
        """The slots that belong to one throw of the dice, and are no part of the next."""
        return _OF_ONE_THROW + sum((each.OF_ONE_THROW for each in self._bundles.values()), ())

    @cached_property
    def open_ended(self) -> set[str]:
        return {name for name, each in self._parameters.items() if each.kind is each.VAR_KEYWORD}

    def canonical(self, command: Command) -> Command:
        """Drop what goes without saying, so that "timer 4 rounds" equals "timer 4"."""
        if self.open_ended:
            return command
        defaults = {name: parameter.default for name, parameter in self.slots.items()}
        defaults |= self.usual(command.slots) if self.usual else {}
        slots = {
            name: command.slots[name]
            for name in (*self.slots, *_COMMON_SLOTS)
            if name in command.slots and not _is_default(command.slots[name], defaults.get(name))
        }
        return Command(command.name, slots)

    def run(self, command: Command, context: Mapping[str, Any]) -> Outcome | Rerun:
        slots = {
            name: bind(context["scene"], context["named"], name, value, self.slots[name].annotation)
            for name, value in command.slots.items()
            if name in self.slots
        }
        bundles = {
            name: bundle(**{slot: slots.pop(slot) for slot in _parameters(bundle) if slot in slots})
            for name, bundle in self._bundles.items()
        }
        if self.open_ended:
            slots = {name: value for name, value in command.slots.items() if name != "secret"}
        given = {*self.slots, *bundles, *self.open_ended}
        needs = {name: context[name] for name in self._parameters.keys() - given}
        return self.function(**needs, **bundles, **slots)

    @cached_property
    def _parameters(self) -> Mapping[str, inspect.Parameter]:
        return _parameters(self.function)

    @cached_property
    def _bundles(self) -> dict[str, type[Slots]]:
        types = {name: parameter.annotation for name, parameter in self._parameters.items()}
        return {name: each for name, each in types.items() if Slots in getattr(each, "__mro__", ())}


def _parameters(function: Callable[..., object]) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(function).parameters


def _is_default(value: Value, default: object) -> bool:
    # As text, since a default may be dice. Someone may well be called None.
    return default is not None and str(value) == str(default)


class Commands(dict[str, Rule]):
    """The rules of one module, under one heading of the help."""

    def __init__(self, topic: str) -> None:
        super().__init__()
        self._topic = topic

    def add(
        self,
        *examples: str,
        open_mic: bool = False,
        follow_up: bool = False,
        query: bool = False,
        roll: bool = False,
        drastic: bool = False,
        usual: _Usual | None = None,
    ) -> Callable[[_Function], _Function]:
        def register(function: _Function) -> _Function:
            manners = open_mic, follow_up, query, roll, drastic
            self[function.__name__] = Rule(function, self._topic, examples, *manners, usual)
            return function

        return register
