"""A recogniser for one language, with what that language can say of a text."""

import re
from collections.abc import Sequence

import numpy as np

from companion.common.errors import Refusal
from companion.language import Language, Phrases
from companion.language.words import key
from companion.speech.audio import RATE
from companion.speech.model import Model
from companion.speech.recogniser import Recogniser

_SHORTEST_SENTENCE_WORDS = 2


class Transcriber:
    """Keep it, as it gets faster with use."""

    def __init__(self, model: Model, language: Language) -> None:
        self.language, self.phrases = language, Phrases(language)
        vocabulary = language.vocabulary
        self.recogniser = Recogniser(model, self.phrases, vocabulary.hints, vocabulary.fillers)
        self.of_commands = Recogniser(
            model, Phrases(language, in_full=True), vocabulary.hints, vocabulary.fillers
        )

    def warm_up(self) -> None:
        self.recogniser.encode(np.zeros(RATE, np.float32)).phrase()
        self.is_command("warm up")

    def is_command(self, text: str) -> bool:
        """Put in full, or else after the wake word."""
        woken = self.language.wakes(text)
        try:
            return any(woken or not each.terse for each in self.language.read(text, stretch=woken))
        except Refusal:
            return False

    def written(self, words: Sequence[str], ending: str) -> str:
        text = self.phrases.write(words)
        would_explode = ending == "!" and re.search(r"d\d+$", text)
        return text if would_explode else text + ending

    def may_break(self, text: str) -> bool:
        """Not after a name, or anything else that a command may be going on from."""
        words = key(text)
        begun = any(self.phrases.after(words[start:]) is not None for start in range(len(words)))
        return (
            len(words) >= _SHORTEST_SENTENCE_WORDS and not begun and not self.language.wakes(text)
        )
