"""Holds other spellings of dictated words against the sound, and takes those that fit it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.speech.recognition.respelling import Respeller, Respelling
from companion.speech.recognition.scoring import Scorer, Word, tokens_of, written
from companion.speech.thresholds import Thresholds


@dataclass(frozen=True)
class Weigher:
    """For one piece of sound. Each step starts at the word with the index `first`."""

    scorer: Scorer
    respeller: Respeller
    thresholds: Thresholds

    def respelled(self, words: list[Word], first: int) -> list[Word]:
        """Put in each name or term that sounds like what was written, if it is likely enough."""
        options = self._likeliest(words, self.respeller.respellings([w.text for w in words], first))
        losses = self._losses(words, options)
        gains = [(each.allowance - loss, each) for each, loss in zip(options, losses, strict=True)]
        chosen: list[Respelling] = []
        for gain, option in sorted(gains, key=lambda pair: -pair[0]):
            if gain > 0 and not any(map(option.overlaps, chosen)):
                chosen.append(option)
        for option in sorted(chosen, key=lambda each: -each.start):
            words = [*words[: option.start], *map(Word, option.text.split()), *words[option.end :]]
        return words

    def with_rivals(self, words: list[Word], first: int) -> list[Word]:
        """Give each number the others that are nearly as likely, and swap in a likelier one."""
        options = self.respeller.other_numbers([word.text for word in words], first)
        losses, words = self._losses(words, options), list(words)
        for option, loss in zip(options, losses, strict=True):
            word = words[option.start]
            if loss < 0:
                words[option.start] = replace(word, text=option.text, rivals=(word.text,))
            elif loss < option.allowance:
                words[option.start] = replace(word, rivals=(option.text,))
        return words

    def _likeliest(self, words: Sequence[Word], options: Sequence[Respelling]) -> list[Respelling]:
        """Keep the few that look best by their first differing token, which is already scored."""
        ours, stems, pairs = tokens_of(written(words)), [], []
        for option in options:
            theirs = tokens_of(f"{written(words[: option.start])} {option.text}")
            last = min(len(ours), len(theirs)) - 1
            shared = next((place for place in range(last) if ours[place] != theirs[place]), last)
            stems.append(ours[:shared])
            pairs.append([ours[shared], theirs[shared]])
        scores = (row[pair] for row, pair in zip(self.scorer.after(stems), pairs, strict=True))
        gains = [
            each.allowance + new - old for each, (old, new) in zip(options, scores, strict=True)
        ]
        ranked = sorted(zip(gains, options, strict=True), key=lambda pair: -pair[0])
        return [each for gain, each in ranked[: self.thresholds.most_respellings] if gain > 0]

    def _losses(self, words: Sequence[Word], options: Sequence[Respelling]) -> list[float]:
        """How much less likely each option makes its own words and the next few."""
        pairs = []
        for option in options:
            before = tokens_of(written(words[: option.start]))
            after = written(words[option.end : option.end + self.thresholds.words_weighed_after])
            texts = written(words[option.start : option.end]), option.text
            pairs += [(before, tokens_of(f"{each} {after}")) for each in texts]
        scores = self.scorer.scores(pairs)
        return [ours - theirs for ours, theirs in zip(scores[::2], scores[1::2], strict=True)]
