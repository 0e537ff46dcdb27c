"""Finds the names that a phrase would have been understood with, had they been in play."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto

from companion.common import limits
from companion.common.errors import Refusal
from companion.common.wording import singular
from companion.language import Language, Value
from companion.language.words import Word, key, split

_LONGEST_PHRASE = 25
_LONGEST_NAME = 3
_MOST_NAMES = 3
_BEFORE_A_NAME = ("the", "all")


class Sort(Enum):
    HERO = auto()
    FOE = auto()
    TIMER = auto()
    TABLE = auto()


_LISTS = {
    Sort.HERO: ("ACTOR_NAME", "HERO_NAME"),
    Sort.FOE: ("ACTOR_NAME", "FOE_NAME"),
    Sort.TIMER: ("TIMER_NAME",),
    Sort.TABLE: ("TABLE_NAME",),
}
_ACTORS = (Sort.HERO, Sort.FOE)


@dataclass(frozen=True)
class MissingName:
    name: str
    """As it was written."""
    sorts: tuple[Sort, ...]
    """What it may have been meant for."""
    is_several: bool = False


@dataclass(frozen=True)
class _Unknown:
    text: str
    has_article: bool
    opens_phrase: bool

    @property
    def looks_like_a_name(self) -> bool:
        return self.has_article or self.opens_phrase or self.text[0].isupper()

    @property
    def is_plural(self) -> bool:
        return singular(self.text) != self.text


def missing_names(language: Language, text: str) -> list[MissingName]:
    """`text` is a phrase that has no reading."""
    if len(key(text)) > _LONGEST_PHRASE:
        return []
    text = language.after_summons(text)
    for unknown, stretch in _tries(language, text):
        for sorts in (_ACTORS, (Sort.TIMER,), (Sort.TABLE,)):
            if used := _used(language, text, unknown, sorts, stretch):
                return [_missing(each, sorts) for each in used]
    return []


def _tries(language: Language, text: str) -> Iterator[tuple[list[_Unknown], bool]]:
    """Words to take for names, and whether the rest of the phrase may be loosely put."""
    # In "orc 2 takes 4" the number is part of the name, and in "give Robin 2 coins" it is not.
    plain, numbered = (_unknown_words(language, text, each) for each in (False, True))
    choices = [plain] if plain == numbered else [numbered, plain]
    yield from ((each, False) for each in choices if 0 < len(each) <= _MOST_NAMES)
    for choice in choices:
        # Loosely, nearly any word could be taken for a name.
        likely = [each for each in choice if each.looks_like_a_name]
        if 0 < len(likely) <= _MOST_NAMES:
            yield likely, True


def _unknown_words(language: Language, text: str, with_numbers: bool) -> list[_Unknown]:
    words, plain = split(text), key(text)
    actors = language.vocabulary.words("ACTOR_NAME")
    found = []
    for run in _runs(language, text, words):
        start, end = run.start, run.stop
        if with_numbers and end < len(words) and plain[end].isdecimal():
            end += 1
        # A word right beside a name is most likely what they do: "Krodar blocks 4".
        beside = (n for n in (start - 1, end) if 0 <= n < len(words) and plain[n] in actors)
        touches_a_name = any(_are_joined(text, words, max(n, start)) for n in beside)
        written = text[words[start].start : words[end - 1].end]
        is_all = all(word in language.vocabulary.fillers for word in plain[:start] + plain[end:])
        too_long = len(run) > _LONGEST_NAME or len(written) > limits.NAME_CHARACTERS
        if not (touches_a_name or is_all or too_long):
            has_article = start > 0 and plain[start - 1] in _BEFORE_A_NAME
            found.append(_Unknown(written, has_article, opens_phrase=start == 0))
    return [*found, *_unknown_numbers(language, text, words)] if with_numbers else found


def _runs(language: Language, text: str, words: Sequence[Word]) -> list[range]:
    """Runs of words that mean nothing to the grammar or the scene."""
    vocabulary, tolerance = language.vocabulary, language.vocabulary.tolerance
    known = {*language.grammar.terminals, *vocabulary.words("ACTOR_NAME", "WAKE_WORD")}
    known |= {name[-1] for name in vocabulary.names("CROWD_NAME")}
    runs: list[range] = []
    for index, word in enumerate(words):
        is_small = (word.text,) in tolerance.padding or (word.text,) in tolerance.significant
        if not word.text.isalpha() or word.text in known or is_small:
            continue
        if (word.text,) in tolerance.alike and not text[word.start].isupper():
            continue
        if runs and runs[-1].stop == index and _are_joined(text, words, index):
            runs[-1] = range(runs[-1].start, index + 1)
        else:
            runs.append(range(index, index + 1))
    return runs


def _unknown_numbers(language: Language, text: str, words: Sequence[Word]) -> Iterator[_Unknown]:
    """The "goblin 4" of a scene with three."""
    foes = language.vocabulary.names("FOE_NAME")
    for index in range(1, len(words)):
        name = words[index - 1].text, words[index].text
        if name[1].isdecimal() and name[:1] in foes and name not in foes:
            written = text[words[index - 1].start : words[index].end]
            yield _Unknown(written, has_article=False, opens_phrase=index == 1)


def _are_joined(text: str, words: Sequence[Word], index: int) -> bool:
    """Whether no pause comes before this word."""
    return "," not in text[words[index - 1].end : words[index].start]


def _used(
    language: Language, text: str, unknown: list[_Unknown], sorts: Sequence[Sort], stretch: bool
) -> list[_Unknown]:
    """Those of the words that the phrase would name, if they were in play as these sorts."""
    lists = dict(language.vocabulary.lists)
    for terminal in {terminal for sort in sorts for terminal in _LISTS[sort]}:
        lists[terminal] = {**lists[terminal], **{each.text: each.text for each in unknown}}
    if Sort.FOE in sorts:
        crowds = [each.text for each in unknown if each.is_plural]
        said = {f"{lead} {many}": many for many in crowds for lead in ("", "all", "all the", "the")}
        lists["CROWD_NAME"] = {**lists["CROWD_NAME"], **said}
    trial = replace(language, vocabulary=replace(language.vocabulary, lists=lists))
    with suppress(Refusal):
        for reading in trial.read(text, stretch=stretch):
            slots = tuple(tuple(clause.command.slots.values()) for clause in reading.clauses)
            return [each for each in unknown if _holds(slots, each.text)]
    return []


def _holds(value: Value, name: str) -> bool:
    return any(_holds(each, name) for each in value) if isinstance(value, tuple) else value == name


def _missing(unknown: _Unknown, sorts: tuple[Sort, ...]) -> MissingName:
    # A hero has no "the" or number.
    if sorts == _ACTORS and (unknown.has_article or key(unknown.text)[-1].isdecimal()):
        return MissingName(unknown.text, (Sort.FOE,), is_several=unknown.is_plural)
    return MissingName(unknown.text, sorts)
