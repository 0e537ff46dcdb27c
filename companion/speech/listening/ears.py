"""Sound in, phrases out. The microphone and audio files both come through here."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from companion.language import Language
from companion.speech.audio import RATE, Samples
from companion.speech.listening.interruption import StopSpotter
from companion.speech.listening.listener import Listener
from companion.speech.messages import (
    Focus,
    Interrupted,
    SpeakerCorrected,
    Speech,
    ToEars,
    VoiceEnded,
    VoiceStarted,
)
from companion.speech.recognition.model import Model
from companion.speech.recognition.voice_activity import FRAME, FRAME_SECONDS, VoiceDetector
from companion.speech.thresholds import Thresholds
from companion.speech.transcription.talk_transcriber import TalkTranscriber


@dataclass
class _OwnVoice:
    """One reply of the companion's, and the frames that the microphone caught during it."""

    start: float
    samples: Samples
    end: float = math.inf
    caught: list[Samples] = field(default_factory=list)


class Ears:
    """Hears phrases in a stream of sound. While the companion speaks, it hears only "stop"."""

    def __init__(
        self,
        model: Model,
        language: Language,
        thresholds: Thresholds,
        on_work: Callable[[], object] = lambda: None,
    ) -> None:
        """`on_work` is called whenever slow recognition is about to start."""
        self._model, self._thresholds = model, thresholds
        self._detector, self._stop_spotter = VoiceDetector(), StopSpotter(model, thresholds)
        self._own_voice: deque[_OwnVoice] = deque()
        self._listener = Listener(model, language, thresholds, on_work)
        self.reset()

    def reset(self) -> None:
        """Forget the sound so far, as what comes next is unrelated to it."""
        self._detector.reset()
        self._listener.reset()
        self._unframed: Samples = np.zeros(0, np.float32)
        self._discard_until, self._fed_until = -math.inf, math.inf

    def take(self, message: ToEars) -> None:
        match message:
            case Language() | Focus() | SpeakerCorrected():
                self._listener.take(message)
            case VoiceStarted(at, samples):
                self._own_voice.append(_OwnVoice(at, samples))
            case VoiceEnded(at) if self._own_voice:
                voice = self._own_voice[-1]
                voice.end = min(voice.end, at + self._thresholds.echo_seconds)

    @property
    def talk_transcriber(self) -> TalkTranscriber:
        """A transcriber that shares our model, for when nobody is waiting on a command."""
        return TalkTranscriber(self._model, self._thresholds)

    def warm_up(self) -> None:
        """Make the slow first pass now, so that the GM's first command does not wait for it."""
        self._listener.warm_up()

    def feed(self, block: Samples, at: float) -> Iterator[Speech | Interrupted]:
        """Take sound that ended at the time `at`."""
        if at - len(block) / RATE - self._fed_until > self._thresholds.longest_dropout_seconds:
            self._listener.discard()
            yield from self._listener.interrupt(at)
            self._detector.reset()
            self._unframed = np.zeros(0, np.float32)
            self._discard_until = at + self._thresholds.after_echo_seconds
        self._unframed, self._fed_until = np.concatenate([self._unframed, block]), at
        while len(self._unframed) >= FRAME:
            frame, self._unframed = self._unframed[:FRAME], self._unframed[FRAME:]
            yield from self._feed_frame(frame, at - len(self._unframed) / RATE)

    def recording(self, blocks: Iterable[Samples], at: float = 0) -> Iterator[Speech]:
        """Take a whole recording, which starts at the time `at` and may end with no pause."""
        self.reset()
        for block in blocks:
            at += len(block) / RATE
            yield from (each for each in self.feed(block, at) if not isinstance(each, Interrupted))
        yield from self._listener.finish(at)

    def _feed_frame(self, frame: Samples, at: float) -> Iterator[Speech | Interrupted]:
        while self._own_voice and self._own_voice[0].end < at - FRAME_SECONDS:
            self._own_voice.popleft()
            self._detector.reset()
            self._discard_until = at + self._thresholds.after_echo_seconds

        if self._own_voice and (voice := self._own_voice[0]).start <= at:
            if not voice.caught:
                yield from self._listener.interrupt(at)
            voice.caught.append(frame)
            if voice.end == math.inf and self._stop_spotter.hears(voice.caught, voice.samples):
                yield Interrupted()
            return

        chance_of_speech = self._detector(frame)
        yield from self._listener.feed(frame, chance_of_speech, at)
        if at <= self._discard_until:
            self._listener.discard()
