"""Chooses how much recognition an utterance gets, by who is speaking."""

from collections.abc import Callable
from dataclasses import dataclass, field

from companion.common.speakers import Speaker, Voice
from companion.speech.audio import RATE, Samples
from companion.speech.messages import Focus
from companion.speech.recognition.command_recogniser import CommandRecogniser
from companion.speech.recognition.narration import Narration
from companion.speech.recognition.opening_reader import OpeningReader
from companion.speech.recognition.prose_reader import ProseReader
from companion.speech.recognition.reader import Reader
from companion.speech.recognition.utterance_reader import UtteranceReader


@dataclass
class Readers:
    recogniser: CommandRecogniser
    on_work: Callable[[], object]
    """This is called whenever slow recognition is about to start."""
    focus: Focus = field(default_factory=Focus)

    def skims(self, speaker: Speaker) -> bool:
        """Whether only the first words of this person's speech are wanted."""
        return speaker.voice is Voice.PLAYER and not self._may_answer(speaker)

    def of(self, speaker: Speaker, sound: Samples, so_far: Narration) -> Reader:
        is_short = len(sound) <= self.recogniser.thresholds.longest_answer_seconds * RATE
        may_be_an_answer = is_short and self._may_answer(speaker)
        if speaker.voice is Voice.PLAYER and not may_be_an_answer:
            opening = OpeningReader(self.recogniser, sound)
            if not opening.is_for_us:
                return opening
        self.on_work()
        if speaker.voice is not Voice.UNKNOWN or may_be_an_answer or so_far.words:
            return ProseReader(self.recogniser, sound, so_far)
        return self.steered(sound)

    def steered(self, sound: Samples) -> UtteranceReader:
        return UtteranceReader(self.recogniser, self.recogniser.any_phrase.encode(sound))

    def in_mid_speech(self, sound: Samples, so_far: Narration) -> Narration:
        return ProseReader(self.recogniser, sound, so_far, ends_at_a_breath=False).narration

    def opening_of(self, sound: Samples) -> str:
        return OpeningReader(self.recogniser, sound).text

    def _may_answer(self, speaker: Speaker) -> bool:
        owing = self.focus.answers_from
        return speaker.hero in owing if speaker.hero else bool(owing)
