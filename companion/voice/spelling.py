"""Which of Whisper's tokens can spell a grammar's next words.

Whisper may write one phrase as "2d6 plus 3", "2D6+3" or "Two D-six, plus three". So case,
spaces and punctuation count for nothing, and a number may be in digits or in words. Each
spelling is taken only as the tokenizer would split it: odd splits would crowd the beam.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Protocol, TypeAlias

from tiktoken import Encoding

from companion.language.numbers import number_words

_PUNCTUATION = (",", ".", "-", "?", "!", ":", "...", " -")
_LONGEST_NAME = 6
_WRITTEN_ALSO = {"plus": ("+",), "percent": ("%",), "d": ("dee",)}


class WordGraph(Protocol):
    """All that the recogniser needs of a grammar. A place is any hashable value."""

    @property
    def start(self) -> Any: ...

    def next_words(self, place: Any) -> Mapping[str, Hashable]: ...

    def after_name(self, place: Any) -> Hashable | None: ...

    def can_end(self, place: Any) -> bool: ...

    def spellings(self, word: str) -> tuple[str, ...]: ...


@dataclass(eq=False)
class _Node:
    """A tree of spellings, token by token, with the words that are complete at each."""

    children: dict[int, "_Node"] = field(default_factory=dict)
    words: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class _Thread:
    place: Hashable
    node: _Node | None = None
    """None between words."""
    punctuated: bool = False
    naming: int = 0
    """The tokens so far of a new name. `place` is then the one after it."""


State: TypeAlias = frozenset[_Thread]


class Speller:
    """A grammar as an automaton over tokens, built as far as speech leads it."""

    def __init__(self, graph: WordGraph, encoding: Encoding) -> None:
        self._graph, self._encoding = graph, encoding
        self.punctuation = frozenset(map(encoding.encode_single_token, _PUNCTUATION))
        self._allowed: dict[State, dict[int, State]] = {}
        self._trees: dict[Hashable, _Node] = {}
        self._first = _Thread(graph.start, punctuated=True)
        self.start: State = frozenset({self._first})

    def allowed(self, state: State) -> Mapping[int, State]:
        """Each token that can come next, with the state after it."""
        if state not in self._allowed:
            onward = defaultdict(set)
            for thread in state:
                for token, following, _ in self._moves(thread):
                    onward[token].add(following)
            self._allowed[state] = {token: frozenset(each) for token, each in onward.items()}
        return self._allowed[state]

    def naming(self, state: State, token: int) -> State:
        """The state after any token at all, as part of a new name. Empty if none fits here."""
        return frozenset(filter(None, (self._name(thread, token) for thread in state)))

    def can_end(self, state: State) -> bool:
        return any(each.node is None and self._graph.can_end(each.place) for each in state)

    def is_phrase(self, words: Sequence[str]) -> bool:
        place = self._graph.start
        for word in words:
            if word not in self._graph.next_words(place):
                return False
            place = self._graph.next_words(place)[word]
        return self._graph.can_end(place)

    def letters(self, tokens: Sequence[int]) -> str:
        return "".join(filter(str.isalnum, self._encoding.decode(tokens).lower()))

    def words(self, tokens: Sequence[int]) -> dict[int, str]:
        """The words that these tokens spell, by where each ends. A whole phrase is preferred."""
        paths: dict[_Thread, dict[int, str]] = {self._first: {}}
        for end, token in enumerate(tokens, start=1):
            named = {
                following: self._with_name(words, thread, end, token)
                for thread, words in paths.items()
                if (following := self._name(thread, token))
            }
            paths = named | {
                following: words | {end: word} if word else words
                for thread, words in paths.items()
                for move, following, word in self._moves(thread)
                if move == token
            }
        return paths[
            max(paths, key=lambda each: (self.can_end(frozenset({each})), not each.naming))
        ]

    def _name(self, thread: _Thread, token: int) -> _Thread | None:
        if thread.node or thread.naming == _LONGEST_NAME:
            return None
        place = thread.place if thread.naming else self._graph.after_name(thread.place)
        piece = self._encoding.decode([token]) if place else ""
        fits = piece.strip().lstrip("'").isalpha() and (thread.naming or piece.startswith(" "))
        return _Thread(place, naming=thread.naming + 1) if fits else None

    def _with_name(
        self, words: dict[int, str], thread: _Thread, end: int, token: int
    ) -> dict[int, str]:
        so_far = words[end - 1] if thread.naming else ""
        kept = {at: word for at, word in words.items() if not (thread.naming and at == end - 1)}
        return kept | {end: (so_far + self._encoding.decode([token])).strip()}

    def _moves(self, thread: _Thread) -> Iterator[tuple[int, _Thread, str | None]]:
        """Each token that can follow, where it leads, and the word that it completes."""
        next_words = self._graph.next_words(thread.place)
        if thread.node is None and not thread.punctuated:
            paused = _Thread(thread.place, punctuated=True)
            yield from ((token, paused, None) for token in self.punctuation)
        node = thread.node or self._tree(thread.place)
        for token, child in node.children.items():
            if thread.naming and not self._encoding.decode([token]).startswith((" ", "'")):
                continue  # It would be the end of the name's last word, and not a word of ours.
            if child.children:
                yield token, _Thread(thread.place, child), None
            for word in child.words:
                yield token, _Thread(next_words[word]), word

    def _tree(self, place: Hashable) -> _Node:
        if place not in self._trees:
            words = tuple(
                (word, self._graph.spellings(word)) for word in self._graph.next_words(place)
            )
            self._trees[place] = _tree(words, self._encoding)
        return self._trees[place]


@lru_cache(maxsize=1024)
def _tree(words: tuple[tuple[str, tuple[str, ...]], ...], encoding: Encoding) -> _Node:
    root = _Node()
    for word, spellings in words:
        for tokens in _tokenised(word, spellings, encoding):
            node = root
            for token in tokens:
                node = node.children.setdefault(token, _Node())
            node.words.add(word)
    return root


@lru_cache(maxsize=8192)
def _tokenised(word: str, spellings: tuple[str, ...], encoding: Encoding) -> list[list[int]]:
    forms = {word, *spellings, *_WRITTEN_ALSO.get(word, ())}
    if word.isdecimal():
        for said in number_words(int(word)):
            forms |= {said, said.replace(" ", "-")}
    cased = {case(form) for form in forms for case in (str.lower, str.capitalize, str.upper, str)}
    return [encoding.encode_ordinary(space + form) for form in sorted(cased) for space in (" ", "")]
