"""Rules, found by the name that they share with their grammar rule."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from companion.language import Command, Value
from companion.rules.binding import bind
from companion.rules.outcome import Outcome

_Function = TypeVar("_Function", bound=Callable[..., Outcome])


@dataclass(frozen=True)
class Rule:
    """A pure function. Its keyword-only parameters are the command's slots.

    The others name what it needs: `scene`, `dice`, `tables`, `game`, `history` or `rules`.
    """

    function: Callable[..., Outcome]
    topic: str
    examples: tuple[str, ...]
    open_mic: bool
    """Acts when overheard, with no wake word."""
    follow_up: bool
    """Acts when overheard just after a reply."""
    query: bool
    """Only reads something out, so it may be put as a question."""

    @property
    def summary(self) -> str:
        return (inspect.getdoc(self.function) or "").partition("\n")[0]

    @cached_property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        return inspect.signature(self.function).parameters

    def canonical(self, command: Command) -> Command:
        """Drop what goes without saying, so that "timer 4 rounds" equals "timer 4"."""
        slots = {
            name: command.slots[name]
            for name, parameter in self.parameters.items()
            if name in command.slots and not _is_default(command.slots[name], parameter.default)
        }
        return Command(command.name, slots)

    def run(self, command: Command, context: Mapping[str, Any]) -> Outcome:
        needs = [
            context[name]
            for name, parameter in self.parameters.items()
            if parameter.kind is not parameter.KEYWORD_ONLY
        ]
        slots = {
            name: bind(context["scene"], name, value, self.parameters[name].annotation)
            for name, value in command.slots.items()
        }
        return self.function(*needs, **slots)


def _is_default(value: Value, default: object) -> bool:
    # As text, since a default may be dice. Someone may well be called None.
    return default is not None and str(value) == str(default)


class Commands(dict[str, Rule]):
    """The rules of one module, under one heading of the help."""

    def __init__(self, topic: str) -> None:
        super().__init__()
        self._topic = topic

    def add(
        self, *examples: str, open_mic: bool = False, follow_up: bool = False, query: bool = False
    ) -> Callable[[_Function], _Function]:
        def register(function: _Function) -> _Function:
            rule = Rule(function, self._topic, examples, open_mic, follow_up, query)
            self[function.__name__] = rule
            return function

        return register
