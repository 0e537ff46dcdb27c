"""Tells quickly which ways through the grammar fit a phrase, with no thought of cost or meaning.

Most ways fail, and so do most tries at a phrase. The chart would find that out one place at a
time. This follows a rule from all of its places at once.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from companion.common import limits
from companion.language.free_words import FREE_TERMINALS
from companion.language.grammar import Grammar, Node
from companion.language.terminals import Terminals

Routes: TypeAlias = Mapping[tuple[Node, int], set[str]]
"""For a point in a rule and a place in the phrase, the symbols that are worth reading next."""

_Places: TypeAlias = int
"""A set of places between words. Bit 0 is the start of the phrase."""

_MOST_NODES = 50_000


class Reach:
    def __init__(self, grammar: Grammar, terminals: Terminals) -> None:
        self._grammar, self._terminals = grammar, terminals
        # These hold only numbers. `cache` would leave much for the garbage collector to walk.
        self._rule_ends: defaultdict[_Places, dict[Node, _Places]] = defaultdict(dict)
        self._free_ends: defaultdict[_Places, dict[str, _Places]] = defaultdict(dict)
        self._listed_ends: dict[_Places, dict[str, _Places]] = {}
        self._padded: dict[_Places, set[int]] = {}

    def ends(self, symbol: str, start: int) -> list[int]:
        """Where the symbol may end."""
        return list(_each(self._after(symbol, 1 << start)))

    def routes(self, symbol: str, start: int, ends: Iterable[int]) -> Routes:
        """Every step on the way from `start` to one of these ends of the symbol."""
        routes: defaultdict[tuple[Node, int], set[str]] = defaultdict(set)

        def before_symbol(symbol: str, places: _Places, goal: _Places) -> _Places:
            """Those of the places from which the symbol reaches the goal."""
            if symbol in self._grammar.rules:
                return before_rest(self._grammar.rules[symbol], places, goal)
            return sum(1 << n for n in _each(places) if self._after(symbol, 1 << n) & goal)

        @cache
        def before_rest(node: Node, places: _Places, goal: _Places) -> _Places:
            useful = places & goal if node.endings else 0
            for symbol in self._next_symbols(node, places):
                child, following = node.children[symbol], self._after(symbol, places)
                if following and (reached := self._finish(child, following) & goal):
                    starts = before_symbol(symbol, places, before_rest(child, following, reached))
                    useful |= starts
                    for place in _each(starts):
                        routes[node, place].add(symbol)
            return useful

        before_symbol(symbol, 1 << start, sum(1 << end for end in set(ends)))
        return routes

    def _after(self, symbol: str, places: _Places) -> _Places:
        if rule := self._grammar.rules.get(symbol):
            return self._finish(rule, places)
        if symbol in FREE_TERMINALS:
            return self._after_free(symbol, places)
        return self._after_listed(places).get(symbol, 0)

    def _finish(self, node: Node, places: _Places) -> _Places:
        """Where a rule may end, from a point in it."""
        if not node.children:
            return places
        known = self._rule_ends[places]
        if node not in known:
            ends = places if node.endings else 0
            for symbol in self._next_symbols(node, places):
                if following := self._after(symbol, places):
                    ends |= self._finish(node.children[symbol], following)
            known[node] = ends
        return known[node]

    def _next_symbols(self, node: Node, places: _Places) -> set[str]:
        """Those that can at least begin here."""
        may_be_empty, by_opener, free_openers = _choices(self._grammar, node)
        symbols = set(may_be_empty)
        for terminal in by_opener.keys() & self._after_listed(places).keys():
            symbols.update(by_opener[terminal])
        for terminal in free_openers:
            if self._after_free(terminal, places):
                symbols.update(by_opener[terminal])
        return symbols

    def _after_free(self, terminal: str, places: _Places) -> _Places:
        known = self._free_ends[places]
        if terminal not in known:
            ends = 0
            for start in self._past_padding(places):
                for match in self._terminals.free(terminal, start):
                    # What takes no words cannot have padding before it.
                    if match.end > start or places >> start & 1:
                        ends |= 1 << match.end
            known[terminal] = ends
        return known[terminal]

    def _after_listed(self, places: _Places) -> dict[str, _Places]:
        if places not in self._listed_ends:
            ends = self._listed_ends[places] = {}
            for start in self._past_padding(places):
                for match in self._terminals.listed(start):
                    ends[match.terminal] = ends.get(match.terminal, 0) | 1 << match.end
        return self._listed_ends[places]

    def _past_padding(self, places: _Places) -> set[int]:
        """Where the next word that counts may start."""
        if places not in self._padded:
            starts = self._padded[places] = {n for n in _each(places) if n < limits.COMMAND_WORDS}
            waiting = list(starts)
            while waiting:
                for edge in self._terminals.padding(waiting.pop()):
                    if edge.end not in starts:
                        starts.add(edge.end)
                        waiting.append(edge.end)
        return self._padded[places]


def _each(places: _Places) -> Iterator[int]:
    while places:
        highest = places.bit_length() - 1
        yield highest
        places -= 1 << highest


class _Choices(NamedTuple):
    """The symbols that may come next at a point in a rule."""

    may_be_empty: Sequence[str]
    by_opener: Mapping[str, Sequence[str]]
    free_openers: Sequence[str]


@lru_cache(_MOST_NODES)
def _choices(grammar: Grammar, node: Node) -> _Choices:
    by_opener = defaultdict(list)
    for symbol in node.children:
        for terminal in grammar.openers(symbol):
            by_opener[terminal].append(symbol)
    return _Choices(
        [symbol for symbol in node.children if grammar.may_be_empty(symbol)],
        dict(by_opener),
        [terminal for terminal in by_opener if terminal in FREE_TERMINALS],
    )
