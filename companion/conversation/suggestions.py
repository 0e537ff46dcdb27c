"""Phrases to offer in place of one that was not understood. They are shown, and never run."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cache

from companion.commands.session.context import AnyRule
from companion.commands.session.examples import Examples, without_names
from companion.common.errors import Refusal
from companion.language import Language, Phrases
from companion.language.tolerance import forms
from companion.language.words import key, split
from companion.scene import Scene

_MOST_WORDS = 25
_MOST_EXAMPLES_TRIED = 12
_LONGEST_FOR_ONE_WORD = 2
# An example that shares much less than the best one does is only noise beside it.
_SHARE_OF_THE_BEST = 0.6
_SMALL_WORDS = frozenset(
    key(
        "a an the is are was be do does has have get gets it that this he she they his her their "
        "I me my we you and or no not of on in at to by for from with as into about up down out "
        "off what how who much all everyone go goes make"
    )
)


def respelled(text: str, language: Language) -> str | None:
    """The phrase with each stray word swapped for the closest that the grammar allows there."""
    if len(key(text)) > _MOST_WORDS:
        return None
    phrases = Phrases(language)
    place, words = phrases.start, []
    for word in split(text):
        allowed = phrases.next_words(place)
        if word.text in allowed:
            close = [word.text]
        elif re.search(r"\d", word.text):
            return None
        else:
            close = get_close_matches(word.text, allowed, n=1)
        if not close:
            return None
        words.append(close[0])
        place = allowed[close[0]]
    kept = [new for new, old in zip(words, key(text), strict=True) if new == old]
    is_another_phrase = len(words) > 1 and not any(map(str.isalpha, kept))
    if len(kept) == len(words) or is_another_phrase:
        return None
    with suppress(Refusal):
        if language.read(mended := phrases.write(words)):
            return mended
    return None


def related(text: str, language: Language, rules: Iterable[AnyRule], scene: Scene) -> Iterator[str]:
    """Examples that share telling words with the phrase, the best first, and one to a command."""
    said = key(text)[:_MOST_WORDS]
    examples = Examples(language, scene, said)
    offered = set()
    for rule, example in _ranked(_meant_by(said, language), list(rules))[:_MOST_EXAMPLES_TRIED]:
        if rule.name not in offered and (usable := examples.usable(rule, example)):
            offered.add(rule.name)
            yield usable


def _meant_by(said: Sequence[str], language: Language) -> list[set[str]]:
    """For each word that tells of a command, its forms and those of its synonyms."""
    vocabulary = language.vocabulary
    untelling = _SMALL_WORDS | vocabulary.fillers | vocabulary.words("ACTOR_NAME", "WAKE_WORD")
    meant = []
    for word in dict.fromkeys(said):
        if word.isalpha() and word not in untelling:
            alike = {word}
            if word not in language.grammar.terminals:
                alike |= vocabulary.tolerance.alike.get((word,), set())
            meant.append(alike.union(*map(forms, alike)))
    return meant


def _ranked(meant: list[set[str]], rules: list[AnyRule]) -> list[tuple[AnyRule, str]]:
    """A word counts for more, the fewer commands have it."""
    shared = {
        (rule, example): _shared(meant, rule, example)
        for rule in rules
        for example in rule.examples
    }
    uses = Counter(n for _, n in {(rule, n) for (rule, _), each in shared.items() for n in each})
    scores = {
        pair: sum(math.log(1 + len(rules) / uses[n]) for n in sorted(each))
        for pair, each in shared.items()
        if each
    }
    least = _SHARE_OF_THE_BEST * max(scores.values(), default=0)
    good = (pair for pair, score in scores.items() if score >= least)
    return sorted(good, key=lambda pair: (-scores[pair], len(_telling_words(pair[1]))))


def _shared(meant: list[set[str]], rule: AnyRule, example: str) -> set[int]:
    """The places of the words that an example has. One alone is chance, in a long example."""
    telling = _telling_words(example)
    with_name = telling | {rule.name}
    shared = {place for place, words in enumerate(meant) if words & with_name}
    return shared if len(shared) > 1 or len(telling) <= _LONGEST_FOR_ONE_WORD else set()


@cache
def _telling_words(example: str) -> frozenset[str]:
    return frozenset(filter(str.isalpha, key(without_names(example)))) - _SMALL_WORDS
