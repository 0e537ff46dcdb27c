"""The recognisers for one game's commands, and what its language can say of a text."""

import re
from collections.abc import Sequence

import numpy as np

from companion.common.errors import Refusal
from companion.common.wording import joined
from companion.language import Language, Phrases
from companion.language.words import key
from companion.speech.audio import RATE
from companion.speech.recognition.grammar_recogniser import EncodedUtterance, GrammarRecogniser
from companion.speech.recognition.model import Model
from companion.speech.recognition.prose import ProseWriter
from companion.speech.recognition.respelling import Respeller
from companion.speech.recognition.scoring import Scorer
from companion.speech.recognition.tokenizer import prompt_after
from companion.speech.thresholds import Thresholds


class CommandRecogniser:
    """Steers Whisper by one language. Keep it, as it gets faster with use."""

    def __init__(self, model: Model, language: Language, thresholds: Thresholds) -> None:
        self.language, self.phrases, self.thresholds = language, Phrases(language), thresholds
        hints, fillers = language.vocabulary.hints, language.vocabulary.fillers
        self.any_phrase = GrammarRecogniser(model, self.phrases, thresholds, hints, fillers)
        self.full_commands = GrammarRecogniser(
            model, Phrases(language, in_full=True), thresholds, hints, fillers
        )
        vocabulary = language.vocabulary
        self.style_with_terms = joined(vocabulary.prose, *vocabulary.tolerance.primers)
        """Text in the manner of which speech is written, when it may hold a call in any words."""
        self._respeller = Respeller(language.vocabulary, thresholds)

    def writer(self, utterance: EncodedUtterance) -> ProseWriter:
        prompt = prompt_after(self.style_with_terms)
        return ProseWriter(Scorer(utterance.decoder, prompt), self._respeller, self.thresholds)

    def warm_up(self) -> None:
        self.any_phrase.encode(np.zeros(RATE, np.float32)).phrase()
        self.is_command("warm up")

    def is_command(self, text: str) -> bool:
        """Whether it is a command that is put in full, or that follows the wake word."""
        woken = self.language.wakes(text)
        try:
            return any(woken or not each.terse for each in self.language.read(text, stretch=woken))
        except Refusal:
            return False

    def is_brisk(self, command: str) -> bool:
        """Whether it is over with its last word. The text must be a command."""
        names = {c.command.name for each in self.language.read(command) for c in each.clauses}
        return bool(names) and names <= self.language.vocabulary.brisk

    def written(self, words: Sequence[str], ending: str) -> str:
        """Write out a phrase. An exclamation mark after dice is left off, as they would explode."""
        text = self.phrases.write(words)
        if ending == "!" and re.search(r"d\d+$", text):
            return text
        return text + ending

    def may_break(self, text: str) -> bool:
        """Whether a sentence may end here. It may not where a command could be going on."""
        words = key(text)
        if len(words) < self.thresholds.least_sentence_words or self.language.wakes(text):
            return False
        return all(self.phrases.after(words[start:]) is None for start in range(len(words)))
