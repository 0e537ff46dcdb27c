"""Cuts speech into short samples of a voice, for learning it."""

from collections.abc import Iterable, Iterator

import numpy as np

from companion.speech.audio import Samples
from companion.speech.recognition.voice_activity import VoiceDetector, framed, frames
from companion.speech.speakers.printing import Voiceprinter
from companion.speech.speakers.voiceprint import Voiceprint
from companion.speech.thresholds import Thresholds


class VoiceSampler:
    def __init__(self, printer: Voiceprinter, thresholds: Thresholds) -> None:
        self._printer, self._thresholds = printer, thresholds
        self._voiced: list[Samples] = []

    def reset(self) -> None:
        self._voiced = []

    def feed(self, frame: Samples, chance_of_speech: float) -> Iterator[Voiceprint]:
        if chance_of_speech > self._thresholds.speech_continues_chance:
            self._voiced.append(frame)
        if len(self._voiced) >= frames(self._thresholds.voice_sample_seconds):
            yield from self.finish()

    def finish(self) -> Iterator[Voiceprint]:
        voiced, self._voiced = self._voiced, []
        if len(voiced) >= frames(self._thresholds.voice_sample_seconds / 2):
            yield self._printer(np.concatenate(voiced))

    def recording(self, blocks: Iterable[Samples]) -> Iterator[Voiceprint]:
        detector = VoiceDetector()
        for frame in framed(blocks):
            yield from self.feed(frame, detector(frame))
        yield from self.finish()
