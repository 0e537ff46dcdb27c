"""Cuts talk into clips that Whisper can take. It gets no silence, for which it invents words."""

from collections.abc import Iterator

from companion.speech.audio import Samples
from companion.speech.messages import TalkClip
from companion.speech.recognition.voice_activity import FRAME, SpeechBuffer, frames
from companion.speech.speakers.identifier import Identifier
from companion.speech.thresholds import Thresholds


class TalkCutter:
    def __init__(
        self, identifier: Identifier, thresholds: Thresholds, learns: bool = False
    ) -> None:
        """With `learns`, each clip adds to what is known of its speaker's voice."""
        self._learns = learns
        self._identifier, self._thresholds = identifier, thresholds
        self._speech = SpeechBuffer(thresholds)
        self._start = self._end = 0.0

    def feed(self, frame: Samples, chance_of_speech: float, at: float) -> Iterator[TalkClip]:
        speech, thresholds = self._speech, self._thresholds
        if len(speech) == 0:
            self._start = at
        speech.add(frame, chance_of_speech)
        if speech.quiet_frames == 0:
            self._end = at
        if speech.has_paused(thresholds.clip_pause_seconds) or any(
            len(speech) > frames(length) and speech.has_paused(pause)
            for length, pause in thresholds.long_clip_pauses_seconds
        ):
            yield from self.finish()

    def finish(self) -> Iterator[TalkClip]:
        while change := self._identifier.first_change(self._speech, among_all=True):
            yield self._clip(change)
        if self._speech.is_a_word_long:
            yield self._clip(len(self._speech))
        if self._speech.has_paused(self._thresholds.clip_pause_seconds):
            self._speech.end()
        else:  # The next clip gets no lead-in, as that sound is in this one.
            self._speech = SpeechBuffer(self._thresholds)

    def _clip(self, length: int) -> TalkClip:
        """Take so many frames off the front. Its end is estimated, as pauses were shortened."""
        speech, start = self._speech, self._start
        end = start + (self._end - start) * length / len(speech)
        identity = self._identifier.identify(speech, length)
        speaker = self._identifier.met(identity) if self._learns else identity.speaker
        clip = TalkClip(speech.sound()[: length * FRAME], start, end, speaker)
        speech.drop(length)
        self._start = end
        return clip
