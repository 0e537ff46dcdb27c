"""Finds the cheapest parses of a phrase whose words may each be taken in several ways.

Lark's own parsers need one sequence of tokens, and know nothing of cost.
"""

from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple, TypeAlias

from companion.language.command import Value
from companion.language.grammar import Grammar, Node, Production
from companion.language.lattice import Lattice
from companion.language.reach import Reach, Routes
from companion.language.terminals import Terminals
from companion.language.vocabulary import Vocabulary

_MOST_EQUALS = 8
_TERSE = ("terse", "loose")
# Scraps of one command would too easily pass for several terse ones.
_NEVER_TERSE = "_chain"
_SECOND_CHOICE = "second_choice"


class Part(NamedTuple):
    name: str
    children: tuple["Child", ...]


Child: TypeAlias = Part | Value


class Parse(NamedTuple):
    end: int
    cost: int
    children: tuple[Child, ...] = ()
    terse: bool = False
    production: Production | None = None


class Chart:
    def __init__(self, grammar: Grammar, vocabulary: Vocabulary, phrase: Lattice) -> None:
        self._grammar, self._phrase = grammar, phrase
        self._terminals = Terminals(grammar, vocabulary, phrase)
        self._reach = Reach(grammar, self._terminals)

    def cheapest(self) -> list[Parse]:
        end, skips = len(self._phrase.words), self._terminals.skips
        ends = [place for place in self._reach.ends("start", 0) if end in skips(place)]
        whole = [
            parse._replace(cost=parse.cost + skips(parse.end)[end])
            for parse in self._parses("start", 0, ends)
        ]
        least = min((parse.cost for parse in whole), default=0)
        return [parse for parse in whole if parse.cost == least]

    def opening(self, symbol: str) -> int:
        """How many words at the start make this symbol."""
        return max((parse.end for parse in self.parses(symbol, 0)), default=0)

    def parses(self, symbol: str, start: int) -> list[Parse]:
        """Each way that the words from `start` on can begin with this symbol."""
        return self._parses(symbol, start, self._reach.ends(symbol, start))

    def _parses(self, symbol: str, start: int, ends: Collection[int]) -> list[Parse]:
        """The cheapest parses of a symbol from `start` to each of these ends."""
        if not ends:
            return []
        search = _Search(self._grammar, self._terminals, self._reach.routes(symbol, start, ends))
        return [parse for parse in search.symbol(symbol, start) if parse.end in ends]


class _Search:
    """Weighs the routes that are known to get through."""

    def __init__(self, grammar: Grammar, terminals: Terminals, routes: Routes) -> None:
        self._grammar, self._terminals, self._routes = grammar, terminals, routes
        self.symbol, self._rest = cache(self._read_symbol), cache(self._read_rest)

    def _read_symbol(self, symbol: str, index: int) -> list[Parse]:
        if symbol not in self._grammar.rules:
            return self._read_terminal(symbol, index)
        parses = self._rest(self._grammar.rules[symbol], index)
        return _best(_shaped(p) for p in parses if not (p.terse and symbol == _NEVER_TERSE))

    def _read_rest(self, node: Node, index: int) -> list[Parse]:
        """The parses from a point in a rule to its end."""
        found = [Parse(index, 0, production=production) for production in node.endings]
        if worth_reading := self._routes.get((node, index)):
            for symbol, child in node.children.items():
                if symbol in worth_reading:
                    for head in self.symbol(symbol, index):
                        found += (_joined(head, tail) for tail in self._rest(child, head.end))
        return _best(found)

    def _read_terminal(self, terminal: str, index: int) -> list[Parse]:
        return [
            Parse(match.end, padding + match.cost, () if match.value is None else (match.value,))
            for start, padding in self._terminals.skips(index).items()
            for match in self._terminals.matches(terminal, start)
            if match.end > start or start == index
        ]


def _joined(head: Parse, tail: Parse) -> Parse:
    children, terse = head.children + tail.children, head.terse or tail.terse
    return Parse(tail.end, head.cost + tail.cost, children, terse, tail.production)


def _shaped(parse: Parse) -> Parse:
    """A finished rule as its parent sees it, by Lark's conventions."""
    end, cost, children, terse, production = parse
    assert production
    if production.rule in _TERSE:
        return Parse(end, cost, terse=True)
    if production.rule == _SECOND_CHOICE:
        return Parse(end, cost + 1)
    if production.name and not (production.collapses and len(children) == 1):
        children = (Part(production.name, children),)
    return Parse(end, cost, children, terse)


def _best(parses: Iterable[Parse]) -> list[Parse]:
    """Keep the cheapest parses for each end. Those of equal cost may mean different things."""
    best: dict[tuple[int, bool], list[Parse]] = {}
    for parse in parses:
        equals = best.setdefault((parse.end, parse.terse), [parse])
        if parse.cost < equals[0].cost:
            equals[:] = [parse]
        elif parse.cost == equals[0].cost and parse not in equals and len(equals) < _MOST_EQUALS:
            equals.append(parse)
    return [parse for equals in best.values() for parse in equals]
