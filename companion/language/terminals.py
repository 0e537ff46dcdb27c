"""The terminals of a grammar that can start at each place in a phrase."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.common import limits
from companion.language.command import Value
from companion.language.free_words import FREE_TERMINALS
from companion.language.grammar import Grammar
from companion.language.lattice import Edge, Lattice
from companion.language.vocabulary import SPOKEN_NUMBERS, Branch, Vocabulary


class Match(NamedTuple):
    terminal: str
    end: int
    cost: int
    value: Value | None


class Terminals:
    """Each is looked for once, and only when it is asked for."""

    def __init__(self, grammar: Grammar, vocabulary: Vocabulary, phrase: Lattice) -> None:
        self._grammar, self._phrase = grammar, phrase
        self._trees = [(terminal, vocabulary.tree(terminal)) for terminal in vocabulary.lists]
        self._listed: dict[int, list[Match]] = {}
        self._free: defaultdict[str, dict[int, tuple[Match, ...]]] = defaultdict(dict)
        self._skips: dict[int, dict[int, int]] = {}

    def matches(self, terminal: str, index: int) -> Sequence[Match]:
        if terminal in FREE_TERMINALS:
            return self.free(terminal, index)
        return [match for match in self.listed(index) if match.terminal == terminal]

    def listed(self, index: int) -> Sequence[Match]:
        """Keywords, numbers, and the phrases of the vocabulary."""
        if index in self._listed:
            return self._listed[index]
        found = self._listed[index] = []
        edges = self._phrase.edges_from(index)
        for edge in edges:
            word = edge.word
            if not word or edge.in_name_only:
                continue
            if word in self._grammar.terminals:
                found.append(Match(self._grammar.terminals[word], edge.end, edge.cost, None))
            if word.isdecimal():
                found += (Match(each, edge.end, edge.cost, int(word)) for each in SPOKEN_NUMBERS)
        words = {edge.word for edge in edges}
        for terminal, tree in self._trees:
            if not tree.children.keys().isdisjoint(words):
                found += (Match(terminal, *each) for each in self._phrases(tree, index))
        return found

    def free(self, terminal: str, index: int) -> Sequence[Match]:
        known = self._free[terminal]
        if index not in known:
            free = FREE_TERMINALS[terminal]
            known[index] = tuple(
                Match(terminal, end, free.cost + free.per_word * (end - index), value)
                for end, value in free.matches(self._phrase, index)
            )
        return known[index]

    def padding(self, index: int) -> list[Edge]:
        """The ways to pass words over from here."""
        edges = self._phrase.edges_from(index) if index < limits.COMMAND_WORDS else ()
        return [edge for edge in edges if edge.word is None]

    def skips(self, index: int) -> dict[int, int]:
        """Where the next word that counts may start, and the cost of getting there."""
        if index in self._skips:
            return self._skips[index]
        starts = self._skips[index] = {index: 0}
        for start in range(index, min(len(self._phrase.words), limits.COMMAND_WORDS)):
            if start in starts:
                for edge in self.padding(start):
                    cost = starts[start] + edge.cost
                    starts[edge.end] = min(starts.get(edge.end, cost), cost)
        return starts

    def _phrases(self, branch: Branch, index: int) -> Iterator[tuple[int, int, Value]]:
        for edge in self._phrase.edges_from(index):
            if child := branch.children.get(edge.word or ""):
                if child.value is not None:
                    yield edge.end, edge.cost, child.value
                for end, cost, value in self._phrases(child, edge.end):
                    yield end, edge.cost + cost, value
