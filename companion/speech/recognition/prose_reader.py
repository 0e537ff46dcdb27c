"""Reads speech that may hold a call in any words: the GM's, or a player's answer."""

from collections.abc import Sequence
from functools import cached_property

from companion.language.words import UNCLEAR, key
from companion.speech.audio import RATE, Samples
from companion.speech.recognition.command_recogniser import CommandRecogniser
from companion.speech.recognition.cross_checks import is_only_noise
from companion.speech.recognition.grammar_recogniser import EncodedUtterance
from companion.speech.recognition.narration import Narration
from companion.speech.recognition.reader import Reader
from companion.speech.recognition.utterance_reader import UtteranceReader


class ProseReader:
    """A short utterance that is one phrase of the grammar is steered. All else is dictated."""

    is_talk = False

    def __init__(
        self,
        recogniser: CommandRecogniser,
        samples: Samples,
        so_far: Narration,
        ends_at_a_breath: bool = True,
    ) -> None:
        """`so_far` is what has been written of this utterance while it was being said."""
        self._recogniser, self._thresholds = recogniser, recogniser.thresholds
        self._samples, self._ends_at_a_breath = samples, ends_at_a_breath
        # A pass with next to nothing new to hear would make something up.
        least_new = round(self._thresholds.least_narration_pass_seconds * RATE)
        self._so_far = so_far.up_to(len(samples) - least_new)

    @cached_property
    def narration(self) -> Narration:
        writer = self._recogniser.writer(self._window)
        return self._so_far.continued(writer, len(self._samples), self._ends_at_a_breath)

    @cached_property
    def text(self) -> str:
        if self._command:
            return self._command
        text, in_full = self.narration.text, self.narration.with_unclear_words
        if self._recogniser.language.wakes(in_full):  # The wake word alone may be the unclear part.
            return in_full
        return UNCLEAR if is_only_noise(text) else text

    @property
    def is_for_us(self) -> bool:
        return bool(self._command) or self._recogniser.language.wakes(self.text)

    @property
    def usual_pause(self) -> float:
        return self._thresholds.pause_after_talk_seconds

    @cached_property
    def ending_pause(self) -> float:
        if self._whole and self._whole.phrase and (self._command or not self._whole.phrase.whole):
            return self._whole.ending_pause
        last_words = key(self.text)[-1:]
        if self._recogniser.language.vocabulary.tolerance.leading_on.intersection(last_words):
            return self._thresholds.pause_inside_phrase_seconds
        return self._thresholds.pause_after_story_seconds

    @property
    def pause_if_answerable(self) -> float:
        """A command that people often go on from still waits. A bare number does not."""
        if self._command and self._recogniser.is_command(self._command):
            return self.ending_pause
        return self._thresholds.pause_after_talk_seconds

    def continues(self, first_part: Reader) -> bool:
        return True

    def rivals(self, text: str) -> tuple[str, ...]:
        if self._whole and self._command:
            return self._whole.rivals(text)
        return self.narration.rivals

    def dictated(self, text: str, first_parts: Sequence[Reader] = ()) -> str:
        """An unclear sentence is left out of `text`, but may still be a wish for secrecy."""
        if self._whole and self._command:
            return self._whole.dictated(text, first_parts)
        return self.narration.with_unclear_words

    @cached_property
    def _window(self) -> EncodedUtterance:
        return self._recogniser.any_phrase.encode(self._samples[self._so_far.window_start :])

    @cached_property
    def _whole(self) -> UtteranceReader | None:
        """A steered reader, if the utterance is short, or opens with the wake word."""
        so_far = self._so_far
        is_heard_at_once = so_far.window_start == 0 and (so_far.earlier or not so_far.words)
        is_short = len(self._samples) <= self._thresholds.longest_steered_seconds * RATE
        if is_heard_at_once and (is_short or self._recogniser.language.wakes(self.narration.text)):
            return UtteranceReader(self._recogniser, self._window, is_prose=True)
        return None

    @cached_property
    def _command(self) -> str:
        return self._whole.lone_command if self._whole else ""
