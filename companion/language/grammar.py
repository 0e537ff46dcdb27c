"""A Lark grammar as a tree of alternatives for each rule, so that shared openings are read once."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from companion.language.expansion import expanded


@dataclass(frozen=True)
class Production:
    rule: str
    symbols: tuple[str, ...]
    name: str | None
    """What its part of the parse is called. None leaves its children to the rule above."""
    collapses: bool = False
    """A `?rule`, which gives way to an only child."""


@dataclass(eq=False)
class Node:
    """A point part-way through a rule."""

    children: dict[str, "Node"] = field(default_factory=dict)
    endings: list[Production] = field(default_factory=list)


class Grammar:
    """The rules and keywords. It holds no names, so one serves however the scene changes."""

    def __init__(self, productions: Iterable[Production], keywords: Mapping[str, str]) -> None:
        self.productions, self.keywords = list(productions), keywords
        self.terminals = {word: terminal for terminal, word in keywords.items()}
        self.rules: dict[str, Node] = {}
        for production in self.productions:
            node = self.rules.setdefault(production.rule, Node())
            for symbol in production.symbols:
                node = node.children.setdefault(symbol, Node())
            node.endings.append(production)
        symbols = {symbol for production in self.productions for symbol in production.symbols}
        self.declared = sorted(symbols - self.rules.keys() - keywords.keys())
        self.can_finish = cache(self._can_finish)
        self.first = cache(self._first)
        self.limited_to = cache(self._limited_to)

    def may_be_empty(self, symbol: str) -> bool:
        return symbol in self.rules and self.can_finish(self.rules[symbol])

    def openers(self, symbol: str) -> Collection[str]:
        """The terminals that a symbol can begin with."""
        return self.first(self.rules[symbol]) if symbol in self.rules else (symbol,)

    def _can_finish(self, node: Node) -> bool:
        """Whether the rule can end here with no more words."""
        return bool(node.endings) or any(
            self.may_be_empty(symbol) and self.can_finish(child)
            for symbol, child in node.children.items()
        )

    def _first(self, node: Node) -> frozenset[str]:
        """The terminals that can come next within the rule."""
        found: set[str] = set()
        for symbol, child in node.children.items():
            found.update(
                self.openers(symbol), self.first(child) if self.may_be_empty(symbol) else ()
            )
        return frozenset(found)

    def _limited_to(self, declared: frozenset[str], without: str = "") -> "Grammar":
        """The part of the grammar that needs only keywords and `declared`, and not `without`."""
        sayable, size = {*self.keywords, *declared}, 0
        while len(sayable) > size:
            size = len(sayable)
            sayable |= {each.rule for each in self.productions if sayable.issuperset(each.symbols)}
            sayable.discard(without)
        kept = (each for each in self.productions if sayable.issuperset(each.symbols))
        return Grammar(kept, self.keywords)


@cache
def compiled(source: str) -> Grammar:
    rules, keywords = expanded(source)
    productions = (
        Production(
            rule, tuple(symbols), None if rule[0] == "_" else alias or rule, inline and not alias
        )
        for rule, symbols, alias, inline in rules
    )
    return Grammar(_without_left_recursion(productions), keywords)


def _without_left_recursion(productions: Iterable[Production]) -> Iterator[Production]:
    # Lark writes `x+` as `a: x | a x`, which would unfold for ever. This makes it `a: x | x a`.
    rules = defaultdict(list)
    for production in productions:
        rules[production.rule].append(production)
    for rule, alternatives in rules.items():
        once = [each for each in alternatives if each.symbols[:1] != (rule,)]
        yield from once
        if len(once) < len(alternatives):
            yield from (replace(each, symbols=(*each.symbols, rule)) for each in once)
