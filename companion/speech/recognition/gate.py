"""Decides whether the best phrase was really said. Steering would turn any sound into one."""

from dataclasses import dataclass

import numpy as np

from companion.speech.recognition.search import Decoder, Hypothesis, Search

_HARMLESS_WORDS = ("of", "uh", "um", "er")


@dataclass(frozen=True)
class Gate:
    search: Search
    decoder: Decoder
    most_doubt: float

    def admits(self, phrase: Hypothesis) -> bool:
        if self._is_outscored(phrase):
            return False
        contested = (
            index
            for index, regret in enumerate(phrase.regrets[:-1])
            if regret > self.search.thresholds.contested_regret
        )
        return not any(
            self._hides_words(phrase, index) or self._invents_a_word(phrase, index)
            for index in contested
        )

    def _is_outscored(self, phrase: Hypothesis) -> bool:
        """Whether Whisper, left to itself, writes something likelier by more than `most_doubt`.

        Noise and rare names make it unsure of every reading. Then the phrase is not far behind,
        however unlikely it is.
        """
        tokens, score = self.search.prompt, 0.0
        to_beat = phrase.score + phrase.forgiven + self.most_doubt
        for _ in range(len(phrase.tokens) + self.search.thresholds.gate_spare_tokens):
            if score <= to_beat:
                return False
            [row] = self.decoder.after([tokens])
            tokens = (*tokens, int(row.argmax()))
            score += float(row.max())
            if tokens[-1] in self.search.endings:
                break
        return score > to_beat

    def _invents_a_word(self, phrase: Hypothesis, index: int) -> bool:
        """Whether a phrase was finished for a speaker who had stopped: "Krodar takes [4]"."""
        punctuation, endings = self.search.speller.punctuation, self.search.endings
        if phrase.tokens[index] in punctuation:
            return False
        tokens = self.search.prompt + phrase.tokens[:index]
        [row] = self.decoder.after([tokens])
        preferred = int(row.argmax())
        if preferred in punctuation:
            [row] = self.decoder.after([(*tokens, preferred)])
        return preferred in endings or int(row.argmax()) in endings

    def _hides_words(self, phrase: Hypothesis, index: int) -> bool:
        """Whether a phrase was reached by leaving words out: "[if] Krodar takes 4".

        Where Whisper was overruled, let it have its way. If our token then follows naturally, both
        were said. If Whisper had only spelled our word another way, it cannot follow.
        """
        letters, thresholds = self.search.speller.letters, self.search.thresholds
        tokens = self.search.prompt + phrase.tokens[:index]
        [row] = self.decoder.after([tokens])
        steered, preferred = letters((phrase.tokens[index],)), letters((int(row.argmax()),))
        if not steered or not preferred or preferred in _HARMLESS_WORDS:
            return False
        for _ in range(thresholds.most_hidden_tokens):
            following = int(row.argmax())
            if following in self.search.endings:
                break
            tokens = (*tokens, following)
            [row] = self.decoder.after([tokens])
            likely = np.flatnonzero(row >= row.max() - thresholds.natural_token_margin).tolist()
            if any(letters((token,)) == steered for token in likely):
                return True
        return False
