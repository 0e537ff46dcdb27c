"""Writes natural speech word for word, then looks again at the words that a call turns on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from companion.speech.recognition import punctuation
from companion.speech.recognition.dictation import Dictation
from companion.speech.recognition.model import Tokens
from companion.speech.recognition.respelling import Respeller, must_stay
from companion.speech.recognition.scoring import Scorer, Word, tokens_of, written
from companion.speech.recognition.tokenizer import COMMA, FULL_STOP, SENTENCE_ENDS, TOKENIZER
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
        if not opening and len(tokens) > 2:
            tokens = self._with_first_word_apart(seconds, tokens)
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

    def _with_first_word_apart(self, seconds: float, tokens: Tokens) -> Tokens:
        """Write it again as a new sentence, if it may well open with a stray sound.

        Whisper makes a word of a grunt, or of the end of someone else's talk. It then bends the
        sentence to fit that word, as in "Thought the goblins attacked".
        """
        thresholds, [row] = self.thresholds, self.scorer.after([()])
        is_sure = np.exp(row[tokens[0]]) > thresholds.sure_first_word_chance
        if is_sure or must_stay(TOKENIZER.decode(tokens).split()[0]):
            return tokens
        likeliest = np.argsort(-row)[: thresholds.beams].tolist()
        openings = [
            (t, COMMA) for t in likeliest if self.respeller.may_be_stray(TOKENIZER.decode([t]))
        ]
        scores = self.scorer.scores([((), each) for each in (tokens[:2], *openings)])
        if len(scores) == 1 or max(scores[1:]) < scores[0] - thresholds.stray_sound_allowance:
            return tokens
        stray, _ = openings[int(np.argmax(scores[1:]))]
        apart = self._dictated(seconds, (stray, FULL_STOP))
        # The rest has to read better for it, word for word.
        at_first, again = self.scorer.scores([(tokens[:1], tokens[1:]), (apart[:2], apart[2:])])
        has_all = len(TOKENIZER.decode(apart).split()) >= len(TOKENIZER.decode(tokens).split())
        # After a sentence of one word, Whisper may make every word a sentence.
        stops = [sum(token in SENTENCE_ENDS for token in each) for each in (tokens, apart[2:])]
        return apart if has_all and again > at_first and stops[1] <= stops[0] else tokens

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
