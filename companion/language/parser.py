"""Text to its readings, under one grammar and the names in play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from lark import Token

from companion import limits
from companion.errors import Refusal
from companion.language import meaning
from companion.language.command import Reading, Value
from companion.language.grammar import Grammar, Position, compiled
from companion.language.holes import HOLES
from companion.language.vocabulary import SPOKEN_NUMBERS, Vocabulary
from companion.language.words import Word, split

_MOST_WORDS_WALKED = 120
_MOST_SPLITS = 16


@dataclass(frozen=True)
class _Match:
    terminal: str
    value: Value
    length: int


@dataclass(frozen=True)
class Language:
    """A Lark grammar and its word lists. Plain data, so it can be sent to another process."""

    source: str
    vocabulary: Vocabulary

    @property
    def grammar(self) -> Grammar:
        return compiled(self.source)

    def read(self, text: str) -> list[Reading]:
        """Every reading that leaves the fewest words to free text.

        A word may be a keyword, part of a name or both, so the words are first split into
        terminals in each way that the grammar allows. Lark then parses those splits.
        """
        splitter = _Splitter(self, text, split(text))
        splits = list(islice(splitter.splits(0, self.grammar.start, 0), _MOST_SPLITS))
        fewest = min(map(_free_words, splits), default=0)
        return [
            reading
            for matches in splits
            if _free_words(matches) == fewest
            for reading in meaning.readings(self.grammar.parse(_tokens(matches)))
        ]


class _Splitter:
    def __init__(self, language: Language, text: str, words: Sequence[Word]) -> None:
        self._grammar, self._vocabulary = language.grammar, language.vocabulary
        self._text, self._words = text, words
        self._dead_ends: set[tuple[int, Position]] = set()

    def splits(self, index: int, position: Position, depth: int) -> Iterator[list[_Match]]:
        if index == len(self._words):
            if self._grammar.can_end(position):
                yield []
            return
        if (index, position) in self._dead_ends or depth > _MOST_WORDS_WALKED:
            return
        found = False
        steps = self._grammar.steps(position)
        for terminal in sorted(steps, key=HOLES.__contains__):
            for end, value in self._matches(terminal, index):
                for rest in self.splits(end, steps[terminal], depth + 1):
                    found = True
                    yield [_Match(terminal, value, end - index), *rest]
        if not found:
            self._dead_ends.add((index, position))

    def _matches(self, terminal: str, index: int) -> Iterator[tuple[int, Value]]:
        word = self._words[index].text
        if terminal in self._grammar.keywords:
            if word == self._grammar.keywords[terminal]:
                yield index + 1, word
        elif terminal in SPOKEN_NUMBERS:
            if word.isdecimal():
                yield index + 1, int(word)
        elif terminal in HOLES:
            yield from HOLES[terminal](self._text, self._words, index)
        else:
            yield from self._vocabulary.tree(terminal).matches(self._words, index)


def _free_words(matches: list[_Match]) -> int:
    return sum(match.length for match in matches if match.terminal in HOLES)


def _tokens(matches: list[_Match]) -> list[Token]:
    if any(isinstance(m.value, int) and m.value > limits.LARGEST_NUMBER for m in matches):
        raise Refusal(f"Numbers go up to {limits.LARGEST_NUMBER:,}.")
    return [Token(match.terminal, match.value) for match in matches]
