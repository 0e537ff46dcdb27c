"""The word lists of `calls/lexicon.toml`, which explains them."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from companion.language.words import key


@dataclass(frozen=True)
class PhraseList:
    phrases: frozenset[tuple[str, ...]]

    def length_at(self, words: Sequence[str], start: int) -> int:
        """How many words the longest phrase that begins there has, or 0."""
        lengths = self._lengths.get(words[start], ()) if start < len(words) else ()
        return next((n for n in lengths if tuple(words[start : start + n]) in self.phrases), 0)

    def occurs_in(self, words: Sequence[str]) -> bool:
        return any(self.length_at(words, start) for start in range(len(words)))

    def __contains__(self, word: str) -> bool:
        return (word,) in self.phrases

    @cached_property
    def _lengths(self) -> Mapping[str, Sequence[int]]:
        lengths: dict[str, list[int]] = {}
        for phrase in sorted(self.phrases, key=len, reverse=True):
            lengths.setdefault(phrase[0], []).append(len(phrase))
        return lengths


@dataclass(frozen=True, eq=False)
class Lexicon:
    fillers: PhraseList
    joiners: PhraseList
    unbroken: PhraseList
    conditions: PhraseList
    frames: PhraseList
    hedges: PhraseList
    harmless: PhraseList
    requests: PhraseList
    alters: PhraseList
    counted: PhraseList
    repeats: PhraseList
    first_person: PhraseList
    intentions: PhraseList
    determiners: PhraseList
    reasons: PhraseList
    quoting: PhraseList
    corrections: PhraseList
    heads: Sequence[str]
    tails: Sequence[str]
    classes: Mapping[str, Sequence[str]]
    stand_ins: Mapping[str, Sequence[str]]
    kinds: Mapping[str, Sequence[str]]

    @classmethod
    def read(cls, paths: Iterable[Path]) -> "Lexicon":
        files = [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths]

        def entries(name: str) -> list[str]:
            return [entry for file in files for entry in _entries(file.get(name, ""))]

        def table(name: str) -> dict[str, list[str]]:
            found: dict[str, list[str]] = {}
            for heading, text in (pair for file in files for pair in file.get(name, {}).items()):
                found.setdefault(heading, []).extend(_entries(text))
            return found

        kinds = {slot: each for file in files for slot, each in file.get("kinds", {}).items()}
        lists = {
            name: PhraseList(frozenset(map(key, entries(name))))
            for name, annotation in cls.__annotations__.items()
            if annotation is PhraseList
        }
        return cls(
            heads=entries("heads"),
            tails=entries("tails"),
            classes=table("classes"),
            stand_ins=table("stand_ins"),
            kinds=kinds,
            **lists,
        )

    def classes_of(self, word: str) -> Sequence[str]:
        return self._classes_by_stem.get(stem(word), ())

    def kinds_for(self, slot: str) -> Sequence[str]:
        """The kinds of mention that can fill a slot."""
        return self.kinds.get(slot, (slot,))

    @cached_property
    def _classes_by_stem(self) -> Mapping[str, Sequence[str]]:
        found: dict[str, list[str]] = {}
        for name, words in self.classes.items():
            for each in dict.fromkeys(map(stem, words)):
                found.setdefault(each, []).append(name)
        return found


def stem(word: str) -> str:
    """Without the ending of a plural or of "takes". The past keeps its ending: it is no call."""
    if word in ("'s", "are", "am"):
        return "is"
    if word.endswith(("shes", "ches", "sses", "xes", "oes")):
        return word.removesuffix("es")
    if word.endswith("ies") and len(word) > len("dies"):
        return f"{word.removesuffix('ies')}y"
    if len(word) > len("its") and not word.endswith(("ss", "us", "is")):
        return word.removesuffix("s")
    return word


def _entries(text: str) -> list[str]:
    return [entry for entry in map(str.strip, re.split(r"[,\n]", text)) if entry]
