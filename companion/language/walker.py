"""Steps through a grammar one terminal at a time."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TypeAlias

from companion.language.grammar import Grammar, Node

Stack: TypeAlias = tuple[Node, ...]
"""The rules that one way of reading the phrase is inside, innermost first."""
Position: TypeAlias = frozenset[Stack]

_MOST_POSITIONS = 512


class Walker:
    """Tells which terminals may come next, from the start of one rule."""

    def __init__(self, grammar: Grammar, rule: str = "start") -> None:
        self._grammar = grammar
        self.start: Position = frozenset({(grammar.rules[rule],)})
        self.steps = lru_cache(_MOST_POSITIONS)(self._steps)
        self._entered = cache(self._enter)

    def can_end(self, position: Position) -> bool:
        return any(all(map(self._grammar.can_finish, stack)) for stack in position)

    def _steps(self, position: Position) -> dict[str, Position]:
        """Each terminal that may come next, and the position after it."""
        following: dict[str, set[Stack]] = {}
        for stack in position:
            for depth, node in enumerate(stack):
                for terminal, inner in self._entered(node):
                    following.setdefault(terminal, set()).add(inner + stack[depth + 1 :])
                if not self._grammar.can_finish(node):
                    break
        return {terminal: frozenset(stacks) for terminal, stacks in following.items()}

    def _enter(self, node: Node) -> frozenset[tuple[str, Stack]]:
        return frozenset(self._descents(node))

    def _descents(self, node: Node) -> Iterator[tuple[str, Stack]]:
        for symbol, child in node.children.items():
            # A rule with nothing left is left off, so that a loop comes back to one position.
            rest = (child,) if child.children else ()
            if symbol not in self._grammar.rules:
                yield symbol, rest
                continue
            for terminal, inner in self._entered(self._grammar.rules[symbol]):
                yield terminal, inner + rest
            if self._grammar.may_be_empty(symbol):
                yield from self._entered(child)


@lru_cache(maxsize=4)
def walker_of(grammar: Grammar) -> Walker:
    return Walker(grammar)
