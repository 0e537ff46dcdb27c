"""Reads only the first words of a player's talk."""

from collections.abc import Sequence
from functools import cached_property

from companion.language.words import UNCLEAR
from companion.speech.audio import RATE, Samples
from companion.speech.recognition.command_recogniser import CommandRecogniser
from companion.speech.recognition.narration import Narration
from companion.speech.recognition.reader import Reader


class OpeningReader:
    """Those words show the wake word, if it is there, and whether the player is about to act."""

    is_talk = True

    def __init__(self, recogniser: CommandRecogniser, samples: Samples) -> None:
        self._recogniser, thresholds = recogniser, recogniser.thresholds
        self._opening = samples[: round(thresholds.opening_seconds * RATE)]
        self.usual_pause = self.ending_pause = thresholds.pause_after_talk_seconds

    @cached_property
    def text(self) -> str:
        writer = self._recogniser.writer(self._recogniser.any_phrase.encode(self._opening))
        narration = Narration(self._recogniser.thresholds)
        return narration.continued(writer, len(self._opening), False).text or UNCLEAR

    @property
    def is_for_us(self) -> bool:
        return self._recogniser.language.wakes(self.text)

    def continues(self, first_part: Reader) -> bool:
        return False

    def rivals(self, text: str) -> tuple[str, ...]:
        return ()

    def dictated(self, text: str, first_parts: Sequence[Reader] = ()) -> str:
        return ""
