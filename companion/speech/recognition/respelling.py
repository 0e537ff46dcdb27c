"""What else dictated words may have been: a name in play, jargon, or another number."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.language import Vocabulary
from companion.language.numbers import number_words
from companion.language.words import key
from companion.speech.recognition.sounds import likeness
from companion.speech.thresholds import Thresholds

_TEENS_AND_TENS = {teen: 10 * (teen - 10) for teen in range(13, 20)}
_CONFUSED = _TEENS_AND_TENS | {ten: teen for teen, ten in _TEENS_AND_TENS.items()}
_ENDING = re.compile(r"(?:['’]s)?\W*$")


@dataclass(frozen=True)
class Respelling:
    """Other text for the words from `start` up to `end`."""

    start: int
    end: int
    text: str
    allowance: float
    """It stands even if Whisper finds it this much less likely, in log-probability."""

    def overlaps(self, other: "Respelling") -> bool:
        return self.start < other.end and other.start < self.end


class Respeller:
    def __init__(self, vocabulary: Vocabulary, thresholds: Thresholds) -> None:
        self._thresholds = thresholds
        self._numbers_by_sound = vocabulary.tolerance.sounds
        hinted = (word for hint in vocabulary.hints for word in hint.split())
        self._terms = {
            key(word)[0]: word
            for word in hinted
            if word.isalpha() and len(word) >= thresholds.least_rare_word_letters
        }
        self._in_play = vocabulary.words("ACTOR_NAME", "CROWD_NAME") | self._terms.keys()

    def respellings(self, words: Sequence[str], first: int) -> list[Respelling]:
        """The likeliest few, for the words from the index `first` on."""
        found = [
            each
            for start in range(first, len(words))
            for each in (*self._as_a_term(words, start), *self._as_a_number(words, start))
        ]
        return sorted(found, key=lambda each: -each.allowance)[: self._thresholds.most_respellings]

    def other_numbers(self, words: Sequence[str], first: int) -> list[Respelling]:
        """Thirty for each thirteen, and so on, in digits or in letters as it was."""
        found = []
        for place, word in enumerate(words[first:], first):
            match key(word):
                case [plain] if plain.isdecimal() and (other := _CONFUSED.get(int(plain))):
                    text = str(other) if word[0].isdecimal() else number_words(other)[0]
                    text = text.capitalize() if word.istitle() else text
                    margin = self._thresholds.number_rival_margin
                    found.append(Respelling(place, place + 1, text + _ending(word), margin))
        return found

    def _as_a_term(self, words: Sequence[str], start: int) -> Iterator[Respelling]:
        """Whisper writes a name that it does not know as one word or two that it does."""
        thresholds = self._thresholds
        for end in range(start + 1, min(start + 2, len(words)) + 1):
            plain = [part for word in words[start:end] for part in key(word) if part != "'s"]
            if not "".join(plain).isalpha() or not self._in_play.isdisjoint(plain):
                return
            for term, written in self._terms.items():
                alike = likeness("".join(plain), term)
                if alike >= thresholds.least_name_likeness:
                    is_a_name = written[0].isupper()
                    most = thresholds.name_allowance if is_a_name else thresholds.jargon_allowance
                    yield Respelling(start, end, written + _ending(words[end - 1]), most * alike**2)

    def _as_a_number(self, words: Sequence[str], start: int) -> Iterator[Respelling]:
        """As in "goblin to takes for"."""
        for number in self._numbers_by_sound.get(key(words[start]), ()):
            allowance = self._thresholds.homophone_allowance
            for text in number, number_words(int(number))[0]:
                yield Respelling(start, start + 1, text + _ending(words[start]), allowance)


def _ending(word: str) -> str:
    """Its punctuation, and any possessive."""
    return match[0] if (match := _ENDING.search(word)) else ""
