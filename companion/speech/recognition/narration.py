"""Writes long speech down as it goes, so that little is left to do when it ends.

Each pass hears the new sound together with a little that is already written, and is made to open
with those words. So Whisper has heard both sides of every join before it punctuates it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from companion.common.wording import joined
from companion.language.sentences import sentences
from companion.language.words import UNCLEAR
from companion.speech.audio import RATE
from companion.speech.recognition.prose import ProseWriter
from companion.speech.recognition.respelling import must_stay
from companion.speech.recognition.scoring import Word, written
from companion.speech.thresholds import Thresholds

_PUNCTUATION = ".,;:!?…-"


@dataclass(frozen=True)
class Narration:
    """The words of an utterance's first `end` samples."""

    thresholds: Thresholds
    words: tuple[Word, ...] = ()
    end: int = 0
    earlier: "Narration | None" = None
    """What was written before the last pass."""
    ends_at_a_breath: bool = True

    @property
    def window_start(self) -> int:
        """The sample from which the next pass is to hear."""
        return self._context.end

    def up_to(self, samples: int) -> "Narration":
        """Take back the passes that reach beyond so many samples, or to the very end of them."""
        return self.earlier.up_to(samples) if self.earlier and self.end >= samples else self

    def continued(self, writer: ProseWriter, end: int, ends_at_a_breath: bool) -> "Narration":
        """Make a pass. The writer has the sound from `window_start` to `end`."""
        first = len(self._context._settled)
        # A short utterance is quickly written afresh, and its end may shed light on its start.
        opening = (
            ()
            if self.window_start == 0 and end <= self.thresholds.rewritten_seconds * RATE
            else self._settled[first:]
        )
        new_words = (end - self.end) / RATE * self.thresholds.slowest_words_a_second
        least_words = len(self.words) - first + int(new_words) if self.earlier else 0
        words = writer.write((end - self.window_start) / RATE, opening, least_words)
        return Narration(
            self.thresholds, (*self._settled[:first], *words), end, self, ends_at_a_breath
        )

    def parted(self) -> tuple["Narration", "Narration"]:
        """Its whole sentences, and a new beginning with the last one, which may yet go on."""
        *whole, last = self._sentences()
        before = tuple(word for each in whole for word in each)
        return replace(self, words=before), Narration(self.thresholds, tuple(last))

    @property
    def text(self) -> str:
        return self._text_of(self._sentences())

    @property
    def with_unclear_words(self) -> str:
        """The text with its unclear sentences written out, or nothing if it has none."""
        return "" if all(map(self._is_clear, self._sentences())) else written(self.words)

    @property
    def rivals(self) -> tuple[str, ...]:
        """The text again for each number in doubt, with the other number in its place."""
        return tuple(
            replace(self, words=(*self.words[:place], Word(other), *self.words[place + 1 :])).text
            for place, word in enumerate(self.words)
            for other in word.rivals
        )

    @property
    def _context(self) -> "Narration":
        """The latest earlier state that leaves enough written sound to join on to."""
        least = self.thresholds.narration_context_seconds * RATE
        context = self
        while context.earlier and self.end - context.end < least:
            context = context.earlier
        return context

    @property
    def _settled(self) -> tuple[Word, ...]:
        """The words but for what the end of the sound made up: a stop, or half of a word."""
        cut_off = 0 if self.ends_at_a_breath else self.thresholds.words_cut_off
        *words, last = self.words[: len(self.words) - cut_off] or [Word("")]
        bare = last.text.rstrip(_PUNCTUATION)
        return (*words, replace(last, text=bare)) if bare else tuple(words)

    def _sentences(self) -> list[Sequence[Word]]:
        found, start = list[Sequence[Word]](), 0
        for each in sentences(written(self.words)):
            found.append(self.words[start : start + len(each.split())])
            start += len(found[-1])
        return found or [()]

    def _text_of(self, parts: Sequence[Sequence[Word]]) -> str:
        return joined(*(written(each) if self._is_clear(each) else f"{UNCLEAR}." for each in parts))

    def _is_clear(self, sentence: Sequence[Word]) -> bool:
        """One with an "if" or a "don't" is never left out, as it may be about the next."""
        if not sentence:
            return False
        score = fmean(word.score for word in sentence)
        return score > self.thresholds.least_clear_score or must_stay(written(sentence[:2]))
