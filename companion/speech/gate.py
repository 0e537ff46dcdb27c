"""Decides whether the best phrase was really said. Steering would turn any sound into one."""

import numpy as np

from companion.speech.search import Decoder, Path, Search

# How much likelier Whisper's free reading may be, in natural log-probability. A misheard command
# is seldom further behind, and talk that was forced into one is seldom closer.
MOST_DOUBT = 8.5
# Talk offers many more sentences than utterances, so each gets less benefit of the doubt.
MOST_FOR_ONE_SENTENCE = 6.5

MOST_AT_SECOND_TRY = 7

_SPARE_TOKENS = 8
_CONTESTED = 2.5
_LONGEST_ASIDE = 3
_FOLLOWS_NATURALLY = 1
_HARMLESS = ("of", "uh", "um", "er")


def admits(path: Path, search: Search, decoder: Decoder, most_doubt: float = MOST_DOUBT) -> bool:
    return not _outdone(path, search, decoder, most_doubt) and not any(
        _hides_words(path, index, search, decoder) or _invents_a_word(path, index, search, decoder)
        for index in range(len(path.tokens) - 1)
    )


def _outdone(path: Path, search: Search, decoder: Decoder, margin: float) -> bool:
    """Whether Whisper, left to itself, writes something likelier by this much.

    Noise and rare names make it unsure of every reading. Then the phrase is not far behind,
    however unlikely it is.
    """
    text, score, enough = search.prompt, 0.0, path.score + path.forgiven + margin
    for _ in range(len(path.tokens) + _SPARE_TOKENS):
        if score <= enough:
            return False
        [row] = decoder.after([text])
        text, score = (*text, int(row.argmax())), score + float(row.max())
        if text[-1] in search.endings:
            break
    return score > enough


def _invents_a_word(path: Path, index: int, search: Search, decoder: Decoder) -> bool:
    """Whether a phrase was finished for a speaker who had stopped: "Krodar takes [4]"."""
    if path.regrets[index] <= _CONTESTED or path.tokens[index] in search.speller.punctuation:
        return False
    text = search.prompt + path.tokens[:index]
    [row] = decoder.after([text])
    if (preferred := int(row.argmax())) in search.speller.punctuation:
        [row] = decoder.after([(*text, preferred)])
    return preferred in search.endings or int(row.argmax()) in search.endings


def _hides_words(path: Path, index: int, search: Search, decoder: Decoder) -> bool:
    """Whether a phrase was reached by leaving words out: "[if] Krodar takes 4".

    Where Whisper was overruled, let it have its way. If our token then follows naturally, both
    were said. If Whisper had only spelled our word another way, it cannot follow.
    """
    letters, text = search.speller.letters, search.prompt + path.tokens[:index]
    ours = letters(path.tokens[index : index + 1])
    [row] = decoder.after([text])
    theirs = letters((int(row.argmax()),))
    if not (path.regrets[index] > _CONTESTED and ours and theirs) or theirs in _HARMLESS:
        return False
    for _ in range(_LONGEST_ASIDE):
        if (onward := int(row.argmax())) in search.endings:
            break
        [row] = decoder.after([text := (*text, onward)])
        likely = np.flatnonzero(row >= row.max() - _FOLLOWS_NATURALLY).tolist()
        if any(letters((token,)) == ours for token in likely):
            return True
    return False
