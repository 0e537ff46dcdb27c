"""The words of a grammar and the names in play, arranged for finding what a word is close to."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import pairwise

from companion.language import tolerance
from companion.language.tolerance import Phrase
from companion.language.vocabulary import Branch, Vocabulary

_MOST_WORDS = 2048


class KnownWords:
    """Made by `known_words`, so that one serves for as long as the names stay the same."""

    def __init__(self, keywords: frozenset[str], actors: Branch, *lists: Branch) -> None:
        names = set(_phrases_in(actors))
        self.actors = {word for name in names for word in name}
        self.before_in_a_name: defaultdict[str, list[str]] = defaultdict(list)
        """For the "2" of "goblin 2", it has "goblin"."""
        for word, following in sorted({pair for name in names for pair in pairwise(name)}):
            self.before_in_a_name[following].append(word)
        listed = (word for tree in lists for phrase in _phrases_in(tree) for word in phrase)
        self._by_initial: defaultdict[str, list[str]] = defaultdict(list)
        for word in sorted({*keywords, *listed}):
            self._by_initial[word[0]].append(word)
        self.shortened = lru_cache(_MOST_WORDS)(self._shortened)
        self.mistyped = lru_cache(_MOST_WORDS)(self._mistyped)

    def _shortened(self, word: str, before_number: bool) -> list[str]:
        return list(tolerance.shortened(word, self._by_initial[word[0]], before_number))

    def _mistyped(self, word: str) -> list[str]:
        return list(tolerance.mistyped(word, self._by_initial[word[0]]))


def known_words(keywords: Collection[str], vocabulary: Vocabulary) -> KnownWords:
    trees = map(vocabulary.tree, ("ACTOR_NAME", *vocabulary.lists))
    return _known_words(frozenset(keywords), *trees)


_known_words = lru_cache(maxsize=8)(KnownWords)


def _phrases_in(branch: Branch) -> Iterator[Phrase]:
    if branch.value is not None:
        yield ()
    for word, child in branch.children.items():
        yield from ((word, *rest) for rest in _phrases_in(child))
