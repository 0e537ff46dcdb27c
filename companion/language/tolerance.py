"""What a word may stand for besides itself: padding, a synonym, shorthand or a slip."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TypeAlias

from companion.language.words import key

Phrase: TypeAlias = tuple[str, ...]

_ENDINGS = ("s", "es", "ing", "ed", "d")
_SHORTEST_CLIPPED = 3
_SHORTEST_MISTYPED = 4
_MOST_WORDS = 4096


@dataclass(frozen=True)
class Tolerance:
    """The lists of a grammar's tolerance.toml files, which explain them."""

    padding: frozenset[Phrase] = frozenset()
    links: frozenset[Phrase] = frozenset()
    significant: frozenset[Phrase] = frozenset()
    counted: frozenset[Phrase] = frozenset()
    amounts: frozenset[str] = frozenset()
    units: frozenset[str] = frozenset()
    timer_nouns: frozenset[str] = frozenset()
    label_like: frozenset[str] = frozenset()
    never_fillers: frozenset[str] = frozenset()
    trailing: frozenset[str] = frozenset()
    leading_on: frozenset[str] = frozenset()
    terms: tuple[str, ...] = ()
    alike: Mapping[Phrase, set[str]] = field(default_factory=dict)
    sounds: Mapping[Phrase, set[str]] = field(default_factory=dict)
    spellings: Mapping[str, Phrase] = field(default_factory=dict)

    @classmethod
    def read(cls, paths: Iterable[Path]) -> "Tolerance":
        files = [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths]

        def phrases(name: str) -> frozenset[Phrase]:
            return frozenset(each for file in files for each in _phrases(file.get(name, "")))

        def words(name: str) -> frozenset[str]:
            return frozenset(word for [word] in phrases(name))

        def meanings(name: str) -> dict[Phrase, set[str]]:
            found = defaultdict(set)
            for word, others in (pair for file in files for pair in file.get(name, {}).items()):
                for phrase in _phrases(others):
                    found[phrase].add(word)
            return dict(found)

        rows = (key(row) for file in files for row in file.get("spellings", ()))
        spellings = {word: row for row in rows for word in row}
        return cls(
            padding=phrases("padding"),
            links=phrases("links"),
            significant=phrases("significant"),
            counted=phrases("counted"),
            amounts=words("amounts"),
            units=words("units"),
            timer_nouns=words("timer_nouns"),
            label_like=words("label_like"),
            never_fillers=words("never_fillers"),
            trailing=words("trailing"),
            leading_on=words("leading_on"),
            terms=tuple(each for file in files for each in file.get("terms", ())),
            alike=meanings("alike"),
            sounds=meanings("sounds"),
            spellings=spellings,
        )

    def has_synonyms(self, word: str) -> bool:
        listed = any((form,) in self.alike for form in (word, *forms(word)))
        return listed or word in self._meant

    @cached_property
    def _meant(self) -> set[str]:
        return {word for meant in self.alike.values() for word in meant}


def _phrases(text: str) -> Iterator[Phrase]:
    for phrase in filter(None, map(str.strip, re.split(r"[,\n]", text))):
        yield ("'s",) if phrase == "'s" else key(phrase)


@lru_cache(_MOST_WORDS)
def forms(word: str) -> frozenset[str]:
    """The word in other numbers and tenses, with some that are no words at all."""
    stems = {word, *(word.removesuffix(ending) for ending in _ENDINGS)}
    if word.endswith(("ing", "ed")):  # "taking", "stabbing"
        stems |= {variant for stem in stems for variant in (f"{stem}e", stem[:-1])}
    return frozenset(form for stem in stems if len(stem) > 2 for form in (stem, f"{stem}s"))


def shortened(word: str, known: Collection[str], before_number: bool) -> Iterator[str]:
    """The words that this may be short for: "gob", "dmg", or the "g" of "g2"."""
    skeleton = len(word) > 1 and not re.search("[aeiou]", word[1:])
    for other in known:
        if other.startswith(word):
            if len(word) >= _SHORTEST_CLIPPED or before_number:
                yield other
        elif skeleton and re.match(".*".join(map(re.escape, word)), other):
            yield other


def mistyped(word: str, known: Collection[str]) -> Iterator[str]:
    """The words that are one letter away. The first letter must agree: Robin is not Tobin."""
    for other in known:
        longer = max(len(word), len(other))
        if (
            other[0] == word[0]
            and longer >= _SHORTEST_MISTYPED
            and (_one_slip_apart(word, other) or _undoubled(word) == _undoubled(other))
        ):
            yield other


@lru_cache(_MOST_WORDS)
def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word)


def _one_slip_apart(one: str, other: str) -> bool:
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    swapped = one[1::-1] + one[2:]
    return one[1:] in (other, other[1:]) or other[1:] == one or swapped == other
