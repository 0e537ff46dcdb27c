"""A compiled Lark grammar: it parses tokens, and says which terminals may come next."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias

from lark import Lark, Token, Tree
from lark.lexer import Lexer

Stack: TypeAlias = tuple[str, ...]
"""The symbols still owed by one way of reading the phrase so far."""
Position: TypeAlias = frozenset[Stack]


class _ReadyMade(Lexer):
    """Lets Lark parse tokens that were matched against the names in play beforehand."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, tokens: Any) -> Iterator[Token]:  # type: ignore[override]
        yield from tokens


class Grammar:
    """Knows no names, so it is compiled once however the scene changes."""

    def __init__(self, source: str) -> None:
        self._lark = Lark(source, parser="earley", lexer=_ReadyMade, ambiguity="explicit")
        self.keywords = {terminal.name: terminal.pattern.value for terminal in self._lark.terminals}
        self._rules = self._rules_without_left_recursion()
        self._steps: dict[Position, dict[str, Position]] = {}
        self._unfolded: dict[Stack, Position] = {}
        self.start = self._unfold(("start",))

    def parse(self, tokens: Sequence[Token]) -> Tree[Token]:
        return self._lark.parse(tokens)

    def steps(self, position: Position) -> Mapping[str, Position]:
        """Each terminal that may come next, and the position after it."""
        if position not in self._steps:
            following: defaultdict[str, set[Stack]] = defaultdict(set)
            for stack in filter(None, position):
                following[stack[0]] |= self._unfold(stack[1:])
            self._steps[position] = {name: frozenset(following[name]) for name in sorted(following)}
        return self._steps[position]

    @staticmethod
    def can_end(position: Position) -> bool:
        return () in position

    def _unfold(self, stack: Stack) -> Position:
        """Expand rules until every alternative starts with a terminal, or is finished."""
        if not stack or stack[0] not in self._rules:
            return frozenset({stack})
        if stack not in self._unfolded:
            alternatives = (self._unfold(body + stack[1:]) for body in self._rules[stack[0]])
            self._unfolded[stack] = frozenset().union(*alternatives)
        return self._unfolded[stack]

    def _rules_without_left_recursion(self) -> dict[str, list[Stack]]:
        # Lark writes `x+` as `a: x | a x`, which would unfold for ever.
        written: defaultdict[str, list[Stack]] = defaultdict(list)
        for rule in self._lark.rules:
            written[rule.origin.name].append(tuple(symbol.name for symbol in rule.expansion))
        rules = dict(written)
        for name, bodies in written.items():
            if repeats := [body[1:] for body in bodies if body[:1] == (name,)]:
                more = f"{name} again"
                rules[name] = [(*body, more) for body in bodies if body[:1] != (name,)]
                rules[more] = [(), *((*body, more) for body in repeats)]
        return rules


@cache
def compiled(source: str) -> Grammar:
    return Grammar(source)
