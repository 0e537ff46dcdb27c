"""Puts in the marks that Whisper nearly wrote. Each step leaves the words before `first` alone."""

from dataclasses import replace

import numpy as np

from companion.common.wording import sentence
from companion.language.sentences import hedges
from companion.speech.recognition.respelling import is_a_number
from companion.speech.recognition.scoring import Scorer, Word, tokens_of, written
from companion.speech.recognition.tokenizer import COMMA, FULL_STOP
from companion.speech.thresholds import Thresholds


def with_commas(
    words: list[Word], first: int, scorer: Scorer, thresholds: Thresholds
) -> list[Word]:
    """Without its comma, a call runs into the story beside it."""
    places = [
        place
        for place in range(max(first - 1, 0), len(words) - 1)
        if words[place].text[-1:].isalnum() and not is_a_number(words[place + 1].text)
    ]
    rows = scorer.after([tokens_of(written(words[: place + 1])) for place in places])
    words = list(words)
    for place, row in zip(places, rows, strict=True):
        if np.exp(row[[COMMA, FULL_STOP]]).sum() > thresholds.comma_chance:
            words[place] = replace(words[place], text=f"{words[place].text},")
    return words


def with_stops(words: list[Word], first: int, scorer: Scorer, thresholds: Thresholds) -> list[Word]:
    """End a long sentence at a comma that was nearly a full stop, unless it opens with an "if".

    In a story Whisper runs its sentences on, and then one "could" would undo a later call.
    """
    words, start = list(words), 0
    for end in range(1, len(words)):
        last = words[end - 1]
        is_long = end >= first and end - start >= thresholds.long_sentence_words
        opening = written(words[start : start + thresholds.opening_hedge_words])
        if is_long and last.text.endswith(",") and not hedges(opening):
            [row] = scorer.after([tokens_of(written(words[:end]).removesuffix(","))])
            if np.exp(row[FULL_STOP]) > thresholds.stop_chance:
                words[end - 1] = replace(last, text=f"{last.text[:-1]}.")
                words[end] = replace(words[end], text=sentence(words[end].text))
        if words[end - 1].text.endswith((".", "?", "!")):
            start = end
    return words
