"""Finds wishes for secrecy, and signs of one, by the wordings in grammar/secrecy.lark."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from itertools import pairwise

from companion.common.resources import GRAMMAR
from companion.language.grammar import Grammar, compiled
from companion.language.walker import Walker
from companion.language.words import Word, split

_LONGEST_REQUEST = 10
_PAUSE = re.compile(r"[,;:.!?]")
_OPENS_SENTENCE = re.compile(r"(^|[.;:!?])\W*$")
_DRAWN_OUT_SHUSH = re.compile(r"s+h{2,}")
_BEFORE_A_NOUN = frozenset({"a", "an", "the", "'s", "his", "her", "their", "my", "your"})
_NO_NOUN = frozenset({"called", "named", "for", "with", "on", "and", "please", "pls", ")", "minus"})
_LEAD_INS = frozenset({"and", "but", "so", "oh", "okay", "ok", "now", "also"})


class Wording(StrEnum):
    """The rules of secrecy.lark that match a whole wish."""

    REQUEST = "request"
    MANNER = "manner"
    ADJECTIVE = "adjective"


@dataclass(frozen=True)
class Wish:
    words: range
    """Its places among the words of the text."""
    start: int
    end: int
    wording: Wording
    may_be_a_name: bool
    """It has capitals in the middle of a sentence: "new scene Between Us"."""


@lru_cache(maxsize=256)
def wishes_in(text: str) -> tuple[Wish, ...]:
    """The longest wording at each place, from left to right."""
    words = split(text)
    plain = _spelled(words)
    found: list[Wish] = []
    index = 0
    while index < len(words):
        ends = {wording: _longest_match(wording, text, words, plain, index) for wording in Wording}
        wording = max(ends, key=ends.__getitem__)
        span = range(index, ends[wording])
        if not span or (wording is Wording.ADJECTIVE and _is_in_a_noun_phrase(text, words, span)):
            index += 1
            continue
        start, end = words[index].start, words[span[-1]].end
        has_capital = text[words[span[-1]].start : end].istitle()
        may_be_a_name = has_capital and not _OPENS_SENTENCE.search(text[:start])
        found.append(Wish(span, start, end, wording, may_be_a_name))
        index = span.stop
    return tuple(found)


def without(text: str, wishes: Sequence[Wish]) -> str:
    """The text less these wishes, and less any brackets or dash that set them apart."""
    for wish in reversed(wishes):
        before, after = text[: wish.start].rstrip(" (–—-"), text[wish.end :].lstrip(" )")
        text = f"{before} {after}"
    return text.strip()


def is_only_a_wish(text: str) -> bool:
    wishes = wishes_in(text)
    return bool(wishes) and all(word.text in _LEAD_INS for word in split(without(text, wishes)))


def has_secret_word(text: str) -> bool:
    return _has(_spelled(split(text)), "secret_word")


def has_cue(text: str) -> bool:
    """Whether it speaks of hiding something, or of not making something known."""
    return _has_cue(_spelled(split(text)))


def sounds_like_a_wish(sentence: str) -> bool:
    """Whether it has a cue, and is put as a request to us and not as part of a story."""
    words = _spelled(split(sentence))
    return (_has_cue(words) and _has(words, "table_word")) or reads_as_a_request(words)


def reads_as_a_request(words: Sequence[str]) -> bool:
    """Whether plain words open as a request does, hold a cue, and tell no story."""
    if ("dont", "know") in pairwise(words):  # "I don't know" asks for nothing.
        return False
    opener = next((word for word in words if word not in _LEAD_INS), "")
    return _has([opener], "request_opener") and _has_cue(words) and not _has(words, "story_word")


def ends_in_a_request(text: str) -> bool:
    """Whether its last few words read as a request, after other words of any kind."""
    words = _spelled(split(text))[1:][-_LONGEST_REQUEST:]
    return any(reads_as_a_request(words[start:]) for start in range(len(words)))


def _has_cue(words: Collection[str]) -> bool:
    return _has(words, "concealing") or (_has(words, "disclosing") and _has(words, "limiting"))


def _has(words: Collection[str], rule: str) -> bool:
    return not _word_list(rule).isdisjoint(words)


def _spelled(words: Sequence[Word]) -> list[str]:
    return ["shh" if _DRAWN_OUT_SHUSH.fullmatch(word.text) else word.text for word in words]


def _longest_match(
    wording: Wording, text: str, words: Sequence[Word], plain: Sequence[str], start: int
) -> int:
    """Where the wording ends if it begins at `start`, or `start` if it does not."""
    walker, terminals = _walker(wording), _grammar().terminals
    position, end = walker.start, start
    for index in _up_to_a_pause(text, words, start):
        following = walker.steps(position).get(terminals.get(plain[index], ""))
        if following is None:
            break
        position = following
        if walker.can_end(position):
            end = index + 1
    return end


def _up_to_a_pause(text: str, words: Sequence[Word], start: int) -> Iterator[int]:
    for index in range(start, len(words)):
        yield index
        if _ends_clause(text, words, index):
            return


def _ends_clause(text: str, words: Sequence[Word], index: int) -> bool:
    if index + 1 == len(words):
        return True
    return _PAUSE.search(text, words[index].end, words[index + 1].start) is not None


def _is_in_a_noun_phrase(text: str, words: Sequence[Word], span: range) -> bool:
    """True of "secret door" and "the baron's secret"."""
    if span.start > 0 and words[span.start - 1].text in _BEFORE_A_NOUN:
        return not _ends_clause(text, words, span.start - 1)
    return not _ends_clause(text, words, span[-1]) and words[span.stop].text not in _NO_NOUN


@cache
def _grammar() -> Grammar:
    return compiled((GRAMMAR / "secrecy.lark").read_text(encoding="utf-8"))


@cache
def _walker(wording: Wording) -> Walker:
    return Walker(_grammar(), wording)


@cache
def _word_list(rule: str) -> frozenset[str]:
    return frozenset(_grammar().keywords[terminal] for terminal in _grammar().openers(rule))
