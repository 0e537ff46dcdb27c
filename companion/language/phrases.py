"""A language as a graph of words, for completion and for steering the recogniser."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from companion.language.grammar import Position
from companion.language.holes import HOLES
from companion.language.parser import Language
from companion.language.vocabulary import Branch

Place: TypeAlias = tuple[Position, frozenset[tuple[Branch, Position]]]
"""Where a phrase has got to: between terminals, or part-way through listed names."""


class Phrases:
    """Every phrase made of keywords and listed words. Free text is left out."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._grammar, self._vocabulary = language.grammar, language.vocabulary
        self._next: dict[Place, dict[str, Place]] = {}
        self._viable: dict[Position, bool] = {}
        self.start: Place = (self._grammar.start, frozenset())

    def next_words(self, place: Place) -> Mapping[str, Place]:
        if place not in self._next:
            self._next[place] = self._explore(*place)
        return self._next[place]

    def can_end(self, place: Place) -> bool:
        return self._grammar.can_end(place[0])

    def after(self, words: Iterable[str]) -> Place | None:
        place = self.start
        for word in words:
            if word not in self.next_words(place):
                return None
            place = self.next_words(place)[word]
        return place

    def write(self, words: Sequence[str]) -> str:
        """Plain words as a person would write them: "Tobin's", "2d6"."""
        text = " ".join(self._vocabulary.capitals.get(word, word) for word in words)
        return re.sub(r"\b(?:(\d+) )?d (\d)", r"\1d\2", text.replace(" 's", "'s"))

    def _explore(
        self, position: Position, inside: frozenset[tuple[Branch, Position]]
    ) -> dict[str, Place]:
        arrivals: defaultdict[str, set[Position]] = defaultdict(set)
        unfinished: defaultdict[str, set[tuple[Branch, Position]]] = defaultdict(set)
        branches = set(inside)
        for terminal, following in self._grammar.steps(position).items():
            if not self._leads_somewhere(terminal, following):
                continue
            if terminal in self._grammar.keywords:
                arrivals[self._grammar.keywords[terminal]].add(following)
            else:
                branches.add((self._vocabulary.tree(terminal), following))
        for branch, following in branches:
            for word, child in branch.children.items():
                if child.value is not None:
                    arrivals[word].add(following)
                if child.children:
                    unfinished[word].add((child, following))
        merged = _Merged()
        return {
            word: (merged[frozenset(arrivals[word])], frozenset(unfinished[word]))
            for word in sorted(arrivals.keys() | unfinished.keys())
        }

    def _leads_somewhere(self, terminal: str, following: Position) -> bool:
        """False if the phrase could only be finished with free text or from an empty list."""
        listed = terminal not in HOLES and self._vocabulary.tree(terminal).children
        if not listed and terminal not in self._grammar.keywords:
            return False
        if following not in self._viable:
            self._viable[following] = True  # A loop has another way out, checked below.
            steps = self._grammar.steps(following).items()
            self._viable[following] = self._grammar.can_end(following) or any(
                self._leads_somewhere(*step) for step in steps
            )
        return self._viable[following]


class _Merged(dict[frozenset[Position], Position]):
    """Unions, each made once: a thousand numbers all lead to the same position."""

    def __missing__(self, positions: frozenset[Position]) -> Position:
        self[positions] = frozenset().union(*positions)
        return self[positions]
