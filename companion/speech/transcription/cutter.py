"""Cuts talk into clips that Whisper can take. It gets no silence, for which it invents words."""

from collections.abc import Iterator

from companion.speech.audio import Samples
from companion.speech.messages import TalkClip
from companion.speech.recognition.voice_activity import SpeechBuffer, frames
from companion.speech.thresholds import Thresholds


class TalkCutter:
    def __init__(self, thresholds: Thresholds) -> None:
        self._thresholds, self._speech = thresholds, SpeechBuffer(thresholds)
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
        if self._speech.is_a_word_long:
            yield TalkClip(self._speech.sound(), self._start, self._end)
        if self._speech.has_paused(self._thresholds.clip_pause_seconds):
            self._speech.end()
        else:  # The next clip gets no lead-in, as that sound is in this one.
            self._speech = SpeechBuffer(self._thresholds)
