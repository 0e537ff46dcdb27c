"""A language as a graph of words, for completion and for steering the recogniser."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

from companion.language.parser import Language
from companion.language.vocabulary import Branch
from companion.language.walker import Position, walker_of
from companion.language.words import CONTRACTIONS

Place: TypeAlias = tuple[Position, frozenset[tuple[Branch, Position]]]
"""Where a phrase has got to: between terminals, or part-way through listed names."""

# An evening of talk leads the recogniser to thousands, and one may hold a thousand numbers.
_MOST_PLACES = 256
_NEW_NAMES = frozenset({"FREE_NAME", "FREE_LABEL", "FREE_TITLE", "PLAIN_NAME", "PLURAL_NAME"})


class Phrases:
    """Every phrase made of keywords and listed words. A new name is a gap in the graph."""

    def __init__(self, language: Language, in_full: bool = False) -> None:
        """With `in_full`, leave out terse wordings and new names."""
        self.language = language
        self._grammar, self._vocabulary = language.grammar, language.vocabulary
        self._next = lru_cache(_MOST_PLACES)(self._explore)
        listed = frozenset(filter(self._vocabulary.has, self._grammar.declared))
        limits = (listed, "terse") if in_full else (listed | _NEW_NAMES, "")
        self._walker = walker_of(self._grammar.limited_to(*limits))
        self.start: Place = (self._walker.start, frozenset())

    def next_words(self, place: Place) -> Mapping[str, Place]:
        return self._next(*place)

    def after_name(self, place: Place) -> Place | None:
        """Where a name that is in no list would lead, if one can come here."""
        steps = self._walker.steps(place[0])
        position = frozenset().union(*(steps[free] for free in _NEW_NAMES if free in steps))
        return (position, frozenset()) if position else None

    def can_end(self, place: Place) -> bool:
        return self._walker.can_end(place[0])

    def after(self, words: Iterable[str]) -> Place | None:
        place = self.start
        for word in words:
            if word not in self.next_words(place):
                return None
            place = self.next_words(place)[word]
        return place

    def invites_more(self, words: tuple[str, ...]) -> bool:
        """Whether a phrase is often only half said: "Krodar attacks", "goblin", "roll 2d6"."""
        place = self.after(words)
        if place is None or not self.next_words(place):
            return False
        last = words[-2] if words[-1].isdecimal() and words[-2:-1] == ("d",) else words[-1]
        return bool(place[1]) or last in self._vocabulary.tolerance.trailing

    def spelling(self, word: str) -> str:
        return self._vocabulary.capitals.get(word) or CONTRACTIONS.get(word, word)

    def spellings(self, word: str) -> tuple[str, ...]:
        """Each way that a recogniser may write it."""
        return self.spelling(word), *self._vocabulary.tolerance.spellings.get(word, ())

    def write(self, words: Sequence[str]) -> str:
        """Plain words as a person would write them: "Tobin's", "2d6"."""
        text = " ".join(map(self.spelling, words))
        return re.sub(r"\b(?:(\d+) )?d (\d)", r"\1d\2", text.replace(" 's", "'s"))

    def _explore(
        self, position: Position, inside: frozenset[tuple[Branch, Position]]
    ) -> dict[str, Place]:
        arrivals: defaultdict[str, set[Position]] = defaultdict(set)
        unfinished: defaultdict[str, set[tuple[Branch, Position]]] = defaultdict(set)
        branches = set(inside)
        for terminal, following in self._walker.steps(position).items():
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
        unions = _Unions()
        return {
            word: (unions[frozenset(arrivals[word])], frozenset(unfinished[word]))
            for word in sorted(arrivals.keys() | unfinished.keys())
        }


class _Unions(dict[frozenset[Position], Position]):
    """Makes each union of positions once, since a thousand numbers all lead to the same one."""

    def __missing__(self, positions: frozenset[Position]) -> Position:
        self[positions] = frozenset().union(*positions)
        return self[positions]
