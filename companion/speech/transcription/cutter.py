"""Cuts talk into clips that Whisper can take. It gets no silence, for which it invents words."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping

from companion.common.speakers import Speaker
from companion.speech.audio import Samples
from companion.speech.messages import TalkClip
from companion.speech.recognition.voice_activity import (
    FRAME,
    FRAME_SECONDS,
    SpeechBuffer,
    VoiceDetector,
    framed,
    frames,
)
from companion.speech.speakers.identifier import Identifier
from companion.speech.speakers.voiceprint import Voiceprint
from companion.speech.thresholds import Thresholds


class TalkCutter:
    def __init__(
        self, identifier: Identifier, thresholds: Thresholds, learns: bool = False
    ) -> None:
        """With `learns`, each clip adds to what is known of its speaker's voice."""
        self._learns = learns
        self._identifier, self._thresholds = identifier, thresholds
        self._speech = SpeechBuffer(thresholds)
        # This has the time of each frame of speech.
        self._times: list[float] = []

    def feed(self, frame: Samples, chance_of_speech: float, at: float) -> Iterator[TalkClip]:
        speech, thresholds = self._speech, self._thresholds
        speech.add(frame, chance_of_speech)
        if len(speech.voiced) > len(self._times):
            self._times.append(at)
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
        self._times = []
        if self._speech.has_paused(self._thresholds.clip_pause_seconds):
            self._speech.end()
        else:  # The next clip gets no lead-in, as that sound is in this one.
            self._speech = SpeechBuffer(self._thresholds)

    def _clip(self, length: int) -> TalkClip:
        """Take so many frames off the front."""
        speech, count = self._speech, bisect_left(self._speech.voiced, length)
        start, end = self._times[0], self._times[count - 1]
        identity = self._identifier.identify(speech, length)
        speaker = self._identifier.met(identity) if self._learns else identity.speaker
        clip = TalkClip(speech.sound()[: length * FRAME], start, end, speaker)
        speech.drop(length)
        del self._times[:count]
        return clip


def clips_in(
    blocks: Iterable[Samples], voices: Mapping[Speaker, Voiceprint], thresholds: Thresholds
) -> Iterator[TalkClip]:
    """Cut up a whole recording. Times are seconds into it."""
    identifier = Identifier(thresholds)
    identifier.roster.know(voices)
    detector, cutter = VoiceDetector(), TalkCutter(identifier, thresholds, learns=True)
    for number, frame in enumerate(framed(blocks)):
        yield from cutter.feed(frame, detector(frame), number * FRAME_SECONDS)
    yield from cutter.finish()
