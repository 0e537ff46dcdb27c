"""Which of Whisper's tokens can spell a grammar's next words.

Whisper may write one phrase as "2d6 plus 3", "2D6+3" or "Two D-six, plus three". So case,
spaces and punctuation count for nothing, and a number may be in digits or in words. Each
spelling is taken only as the tokenizer would split it: odd splits would crowd the beam.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from tiktoken import Encoding

from companion.language.numbers import number_words
from companion.speech.recognition.model import Tokens

_PUNCTUATION = (",", ".", "-", "?", "!", ":", "...", " -")
_WRITTEN_ALSO = {"plus": ("+",), "percent": ("%",), "d": ("dee",)}
_MOST_REMEMBERED = 2048


class WordGraph(Protocol):
    """All that the recogniser needs of a grammar. A place is any hashable value."""

    @property
    def start(self) -> Any: ...

    def next_words(self, place: Any) -> Mapping[str, Hashable]: ...

    def after_name(self, place: Any) -> Hashable | None: ...

    def can_end(self, place: Any) -> bool: ...

    def spellings(self, word: str) -> tuple[str, ...]: ...


class Speller:
    """One tree of spellings for every word, grown as speech leads to new ones."""

    def __init__(self, graph: WordGraph, encoding: Encoding) -> None:
        self.graph, self._encoding = graph, encoding
        self.punctuation = frozenset(map(encoding.encode_single_token, _PUNCTUATION))
        self._known: set[str] = set()
        self._whole: defaultdict[Tokens, set[str]] = defaultdict(set)
        self._begun: defaultdict[Tokens, set[str]] = defaultdict(set)
        self._onward: defaultdict[Tokens, defaultdict[int, set[str]]] = defaultdict(
            lambda: defaultdict(set)
        )
        self.tokens = lru_cache(_MOST_REMEMBERED)(self._tokens)

    def words(self, place: Hashable, tokens: Tokens) -> list[str]:
        """Return the next words that these tokens spell in full."""
        return sorted(self._whole.get(tokens, set()) & self.graph.next_words(place).keys())

    def goes_on(self, place: Hashable, tokens: Tokens) -> bool:
        """Whether these tokens also begin a longer word that may come next."""
        return not self.graph.next_words(place).keys().isdisjoint(self._begun.get(tokens, ()))

    def text(self, tokens: Tokens) -> str:
        return self._encoding.decode(tokens)

    def letters(self, tokens: Tokens) -> str:
        return "".join(filter(str.isalnum, self.text(tokens).lower()))

    def _tokens(self, place: Hashable, begun: Tokens) -> NDArray[np.int64]:
        """Return the tokens that can follow those of a word that is `begun`, or can begin one."""
        words = self.graph.next_words(place).keys()
        for word in words - self._known:
            self._learn(word)
        onward = self._onward[begun].items()
        return np.array([token for token, spelt in onward if not words.isdisjoint(spelt)], np.int64)

    def _learn(self, word: str) -> None:
        self._known.add(word)
        for tokens in _tokenised(word, self.graph.spellings(word), self._encoding):
            self._whole[tokens].add(word)
            for length, token in enumerate(tokens):
                self._onward[tokens[:length]][token].add(word)
                self._begun[tokens[:length]].add(word)


@lru_cache(maxsize=8192)
def _tokenised(word: str, spellings: tuple[str, ...], encoding: Encoding) -> list[Tokens]:
    forms = {word, *spellings, *_WRITTEN_ALSO.get(word, ())}
    if word.isdecimal():
        for said in number_words(int(word)):
            forms |= {said, said.replace(" ", "-")}
    cased = {case(form) for form in forms for case in (str.lower, str.capitalize, str.upper, str)}
    return [
        tuple(encoding.encode_ordinary(space + form))
        for form in sorted(cased)
        for space in (" ", "")
    ]
