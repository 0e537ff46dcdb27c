"""Holds a steered phrase against what Whisper writes when it is left to itself."""

import re
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher

from companion.language.sentences import hedges
from companion.language.words import key
from companion.speech.dictation import Sentence, text_of

# Consonants that a noisy room confuses, as one letter each. Vowels say too little to count.
_SOUNDS = (
    ("ph|[fv]", "f"),
    ("[cst]h|c(?=[eiy])|[sxzj]", "s"),
    ("[cgkq]", "k"),
    ("[dt]", "t"),
    ("[bp]", "p"),
    ("[mn]", "n"),
    ("[aeiouhwy]", ""),
    (r"(.)\1+", r"\1"),
)
_ALIKE = 0.6
_MOST_WORDS_LOST = 3


def is_forced(
    steered: str, free: Sequence[Sentence], names: Collection[str], words: int | None = None
) -> bool:
    """Steering can make "Krodar" of "what if Reyna", or of a name that is not in play.

    With `words`, only so many of the first are compared.
    """
    text = " ".join(text_of(free).split()[:words])
    if not all(each.clear for each in free):  # Then only its opening is worth heeding.
        return hedges(" ".join(text.split()[:2])) and not hedges(steered)
    return _stands_in(key(steered), key(text), names) or (hedges(text) and not hedges(steered))


def leaves_out(steered: str, free: Sequence[Sentence], most: int = _MOST_WORDS_LOST) -> bool:
    heard = key(text_of([each for each in free if each.clear]))
    return len(heard) > len(key(steered)) + most


def resembles(steered: str, free: Sequence[Sentence]) -> bool:
    """Whether they share half of its words. Babble can be steered into anything."""
    ours, theirs = key(steered), set(key(text_of(free)))
    return 2 * sum(word in theirs for word in ours) >= len(ours)


def is_no_speech(free: Sequence[Sentence]) -> bool:
    """Whisper names a noise in brackets: "(chattering)"."""
    return re.fullmatch(r"[(\[*][^)\]*]*[)\]*]", text_of(free)) is not None


def comes_later(steered: str, free: Sequence[Sentence]) -> bool:
    """Whether talk came first, which may change what it means."""
    ours, theirs, length = SequenceMatcher(
        None, key(steered), key(text_of(free))
    ).find_longest_match()
    return length > 1 and theirs - ours > 1


def _stands_in(steered: Sequence[str], free: Sequence[str], names: Collection[str]) -> bool:
    """Whether one of the names has replaced a word that sounds nothing like it."""
    changes = SequenceMatcher(None, steered, free).get_opcodes()
    swaps = (
        (steered[ours], free[theirs])
        for kind, ours, our_end, theirs, their_end in changes
        if kind == "replace" and our_end - ours == their_end - theirs == 1
    )
    return any(
        name in names and name.isalpha() and not _sound_alike(name, word) for name, word in swaps
    )


def _sound_alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, _sounds(one), _sounds(other)).ratio() >= _ALIKE


def _sounds(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = re.sub(letters, sound, word)
    return word
