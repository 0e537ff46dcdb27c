"""Reads only the first words of a player's talk."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

from companion.language.words import UNCLEAR, key
from companion.speech.audio import RATE, Samples
from companion.speech.recognition.command_recogniser import CommandRecogniser
from companion.speech.recognition.reader import Reader
from companion.speech.recognition.scoring import written
from companion.speech.recognition.sounds import consonants, likeness

_WORDS_SEARCHED = 3


class OpeningReader:
    """Those words show the wake word, if it is there, and whether the player is about to act."""

    is_talk = True

    def __init__(self, recogniser: CommandRecogniser, samples: Samples) -> None:
        self._recogniser, thresholds = recogniser, recogniser.thresholds
        self._opening = samples[: round(thresholds.opening_seconds * RATE)]
        pause = thresholds.pause_after_talk_seconds
        self.usual_pause = self.ending_pause = self.pause_if_answerable = pause

    @cached_property
    def text(self) -> str:
        """It is given however unsure Whisper is, as the last word is often cut in two."""
        opening = self._recogniser.any_phrase.encode(self._opening)
        return written(self._recogniser.writer(opening).write(opening.seconds)) or UNCLEAR

    @property
    def is_for_us(self) -> bool:
        """Whether its first words are at all like the wake word. Steering can then make sure."""
        [wake_word] = self._recogniser.language.vocabulary.lists["WAKE_WORD"]
        wanted, words = consonants(key(wake_word)), key(self.text)[:_WORDS_SEARCHED]
        spans = (words[start:end] for start, end in combinations(range(len(words) + 1), 2))
        least = self._recogniser.thresholds.least_wake_word_likeness
        return any(likeness(consonants(span), wanted) >= least for span in spans)

    def continues(self, first_part: Reader) -> bool:
        return False

    def rivals(self, text: str) -> tuple[str, ...]:
        return ()

    def dictated(self, text: str, first_parts: Sequence[Reader] = ()) -> str:
        return ""
