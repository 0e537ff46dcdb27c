"""Writes natural speech word for word, then looks again at the words that a call turns on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from companion.speech.recognition import punctuation
from companion.speech.recognition.dictation import Dictation
from companion.speech.recognition.model import Tokens
from companion.speech.recognition.respelling import Respeller
from companion.speech.recognition.scoring import Scorer, Word, tokens_of, written
from companion.speech.recognition.tokenizer import TOKENIZER
from companion.speech.recognition.weighing import Weigher
from companion.speech.thresholds import Thresholds


@dataclass(frozen=True)
class ProseWriter:
    """For one piece of sound."""

    scorer: Scorer
    respeller: Respeller
    thresholds: Thresholds

    def write(
        self, seconds: float, opening: Sequence[Word] = (), least_words: int = 0
    ) -> list[Word]:
        """Write all of the sound. If it is known to open with some words, there must be more.

        Whisper may stop at the end of any sentence. With fewer than `least_words`, it goes on.
        """
        given = tokens_of(written(opening))
        tokens = self._dictated(seconds, given)
        if tokens and len(TOKENIZER.decode(tokens).split()) < least_words:
            tokens = self._dictated(seconds, tokens)
        words = list(self._words(tokens, len(given), opening))
        first, weigher = len(opening), Weigher(self.scorer, self.respeller, self.thresholds)
        words = punctuation.with_commas(words, first, self.scorer, self.thresholds)
        words = punctuation.with_stops(words, first, self.scorer, self.thresholds)
        return weigher.with_rivals(weigher.respelled(words, first), first)

    def _dictated(self, seconds: float, given: Tokens) -> Tokens:
        dictation = Dictation(
            self.scorer.decoder, self.scorer.prompt, self.thresholds, most_repeats=1
        )
        sentences = dictation.sentences(seconds, given, must_go_on=bool(given))
        return (*given, *(token for each in sentences for token in each.tokens))

    def _words(self, tokens: Tokens, given: int, opening: Sequence[Word]) -> Iterator[Word]:
        """Part the tokens at their spaces. The first `given` of them spell the `opening`."""
        rows = self.scorer.after([tokens[:end] for end in range(given, len(tokens))])
        scores = [float(row[token]) for row, token in zip(rows, tokens[given:], strict=True)]
        places, count = list[int](), 0
        for token in tokens:
            count += not places or TOKENIZER.decode([token]).startswith(" ")
            places.append(count - 1)
        for place, run in groupby(range(len(tokens)), places.__getitem__):
            indices = list(run)
            text = TOKENIZER.decode([tokens[index] for index in indices]).strip()
            if place < len(opening):  # It may have gained punctuation.
                yield replace(opening[place], text=text)
            else:
                yield Word(text, sum(scores[index - given] for index in indices) / len(indices))
