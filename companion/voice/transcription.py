"""An utterance to text: steered where it is a phrase, and written freely where it is not."""

import re
from dataclasses import replace

from companion.errors import Refusal
from companion.language import Language, Phrases
from companion.language.sentences import hedges
from companion.language.words import UNCLEAR, key
from companion.voice.audio import Samples
from companion.voice.dictation import Sentence
from companion.voice.recogniser import Hearing, Recogniser, Utterance
from companion.wording import joined, sentence

# Beyond this, the steering may have forced free words into a phrase that it knows.
_DOUBTFUL_REGRET = 5
_LONGEST_COMMAND_WORDS = 16
_SHORTEST_SENTENCE_WORDS = 2
_MOST_WORDS_GAINED = 1
# In seconds. On a short window Whisper drops or repeats words, which a note cannot afford.
_DICTATION_WINDOW = 10


class Transcriber:
    """For one language. Keep it, as it gets faster with use."""

    def __init__(self, recogniser: Recogniser, language: Language) -> None:
        self._recogniser, self.language, self._phrases = recogniser, language, Phrases(language)
        self._steering = recogniser.steer(self._phrases, language.vocabulary.hints)

    def transcribe(self, samples: Samples) -> str:
        utterance = self._recogniser.encode(samples, self._steering)
        hearing = utterance.phrase()
        steered = self._written(hearing) if hearing else ""
        if hearing and hearing.regret <= _DOUBTFUL_REGRET:
            return steered

        parts = utterance.sentences(self.language.vocabulary.prose, self._may_break)
        free = joined(*(part.text for part in parts))
        if self.language.wakes(steered) or self.language.wakes(free):
            dictated = self._dictated(samples)
            return steered if steered and not self._is_command(dictated) else dictated
        if hedges(free) and not hedges(steered):  # "What if Reyna" can be forced into "Krodar".
            steered = ""
        if self._is_command(steered):
            return steered
        if parts[1:] and not self._is_command(free):
            return joined(
                *(self._one_of_several(utterance, part) for part in _with_names_joined(parts))
            )
        return steered or (free if all(part.clear for part in parts) else UNCLEAR)

    def _dictated(self, samples: Samples) -> str:
        """A second and slower hearing, of speech that opens with the wake word."""
        vocabulary = self.language.vocabulary
        [wake_word] = vocabulary.lists["WAKE_WORD"]
        utterance = self._recogniser.encode(samples, self._steering, _DICTATION_WINDOW)
        parts = utterance.sentences(joined(sentence(f"{wake_word}, note this."), vocabulary.prose))
        return joined(*(part.text or UNCLEAR for part in parts))

    def _one_of_several(self, utterance: Utterance, part: Sentence) -> str:
        if part.cut_short:  # What came next may have changed its meaning: "or maybe not".
            return f"{UNCLEAR}."
        length = len(key(part.text))
        hearing = utterance.phrase(part) if 0 < length <= _LONGEST_COMMAND_WORDS else None
        # A much longer one has run on into the next sentence, which would then count twice.
        if hearing and len(hearing.words) <= length + _MOST_WORDS_GAINED:
            return self._written(hearing) + ("" if hearing.ending == "?" else ".")
        return part.text if part.clear else f"{UNCLEAR}."

    def _may_break(self, text: str) -> bool:
        """Not after a name, or anything else that a command may be going on from."""
        words = key(text)
        begun = any(self._phrases.after(words[start:]) is not None for start in range(len(words)))
        return (
            len(words) >= _SHORTEST_SENTENCE_WORDS and not begun and not self.language.wakes(text)
        )

    def _written(self, hearing: Hearing) -> str:
        text = self._phrases.write(hearing.words)
        would_explode = hearing.ending == "!" and re.search(r"d\d+$", text)
        return text if would_explode else text + hearing.ending

    def _is_command(self, text: str) -> bool:
        woken = self.language.wakes(text)
        try:
            return any(woken or not each.terse for each in self.language.read(text, stretch=woken))
        except Refusal:
            return False


def _with_names_joined(parts: list[Sentence]) -> list[Sentence]:
    """A word by itself is most likely a name, and belongs to the sentence after it."""
    found: list[Sentence] = []
    for part in parts:
        if found and len(found[-1].text.split()) == 1:
            found[-1] = replace(
                part, text=joined(found[-1].text, part.text), before=found[-1].before
            )
        else:
            found.append(part)
    return found
