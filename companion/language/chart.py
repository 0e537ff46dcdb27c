"""Finds the cheapest parses of a phrase whose words may each be taken in several ways.

Lark's own parsers need one sequence of tokens, and know nothing of cost.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

from companion.common import limits
from companion.language.command import Value
from companion.language.free_words import FREE_TERMINALS
from companion.language.grammar import Grammar, Node, Production
from companion.language.lattice import Lattice
from companion.language.vocabulary import SPOKEN_NUMBERS, Branch, Vocabulary

_MOST_EQUALS = 8
_TERSE = ("terse", "loose")
# Scraps of one command would too easily pass for several terse ones.
_NEVER_TERSE = "_chain"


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
    def __init__(
        self,
        grammar: Grammar,
        vocabulary: Vocabulary,
        phrase: Lattice,
        most_words: int = limits.COMMAND_WORDS,
    ) -> None:
        self._most_words = most_words
        self._grammar, self._vocabulary, self._phrase = grammar, vocabulary, phrase
        self._symbol, self._rest = cache(self._read_symbol), cache(self._read_rest)
        self._terminals, self._skips = cache(self._read_terminals), cache(self._pass_padding)
        self._matches = cache(lambda index: list(self._match(index)))

    def cheapest(self) -> list[Parse]:
        end = len(self._phrase.words)
        whole = [
            parse._replace(cost=parse.cost + self._skips(parse.end)[end])
            for parse in self._symbol("start", 0)
            if end in self._skips(parse.end)
        ]
        least = min((parse.cost for parse in whole), default=0)
        return [parse for parse in whole if parse.cost == least]

    def opening(self, symbol: str) -> int:
        """How many words at the start make this symbol."""
        return max((parse.end for parse in self._symbol(symbol, 0)), default=0)

    def parses(self, symbol: str, index: int) -> list[Parse]:
        """Each way that the words from `index` on can begin with this symbol."""
        return self._symbol(symbol, index)

    def _read_symbol(self, symbol: str, index: int) -> list[Parse]:
        if symbol not in self._grammar.rules:
            return self._terminals(index).get(symbol, [])
        parses = self._rest(self._grammar.rules[symbol], index)
        return _best(_shaped(p) for p in parses if not (p.terse and symbol == _NEVER_TERSE))

    def _read_rest(self, node: Node, index: int) -> list[Parse]:
        """The parses from a point in a rule to its end."""
        found = [Parse(index, 0, production=production) for production in node.endings]
        here = self._terminals(index).keys()
        for symbol, child in node.children.items():
            if self._grammar.may_be_empty(symbol) or not here.isdisjoint(
                self._grammar.openers(symbol)
            ):
                for head in self._symbol(symbol, index):
                    found += (_joined(head, tail) for tail in self._rest(child, head.end))
        return _best(found)

    def _read_terminals(self, index: int) -> dict[str, list[Parse]]:
        if index >= self._most_words:
            return {}
        found = defaultdict(list)
        for start, padding in self._skips(index).items():
            for terminal, end, cost, value in self._matches(start):
                if end > start or start == index:
                    children = () if value is None else (value,)
                    found[terminal].append(Parse(end, padding + cost, children))
        return dict(found)

    def _pass_padding(self, index: int) -> dict[int, int]:
        """Where the next word that counts may start, and the cost of getting there."""
        starts = {index: 0}
        for start in range(index, min(len(self._phrase.words), self._most_words)):
            if start not in starts:
                continue
            for edge in self._phrase.edges_from(start):
                if edge.word is None:
                    cost = starts[start] + edge.cost
                    starts[edge.end] = min(starts.get(edge.end, cost), cost)
        return starts

    def _match(self, index: int) -> Iterator[tuple[str, int, int, Value | None]]:
        """Each terminal that can start here, with its end, its cost and its value."""
        for edge in self._phrase.edges_from(index):
            word = edge.word
            if not word or edge.in_name_only:
                continue
            if word in self._grammar.terminals:
                yield self._grammar.terminals[word], edge.end, edge.cost, None
            if word.isdecimal():
                yield from ((each, edge.end, edge.cost, int(word)) for each in SPOKEN_NUMBERS)
        for terminal, free in FREE_TERMINALS.items():
            for end, value in free.matches(self._phrase, index):
                yield terminal, end, free.cost + free.per_word * (end - index), value
        for terminal in self._vocabulary.lists:
            for end, cost, value in self._listed(self._vocabulary.tree(terminal), index):
                yield terminal, end, cost, value

    def _listed(self, branch: Branch, index: int) -> Iterator[tuple[int, int, Value]]:
        for edge in self._phrase.edges_from(index):
            if child := branch.children.get(edge.word or ""):
                if child.value is not None:
                    yield edge.end, edge.cost, child.value
                for end, cost, value in self._listed(child, edge.end):
                    yield end, edge.cost + cost, value


def _joined(head: Parse, tail: Parse) -> Parse:
    children, terse = head.children + tail.children, head.terse or tail.terse
    return Parse(tail.end, head.cost + tail.cost, children, terse, tail.production)


def _shaped(parse: Parse) -> Parse:
    """A finished rule as its parent sees it, by Lark's conventions."""
    end, cost, children, terse, production = parse
    assert production
    if production.rule in _TERSE:
        return Parse(end, cost, terse=True)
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
