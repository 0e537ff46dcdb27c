"""Sound in, phrases out. The microphone and audio files both come through here."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from companion.language import Language
from companion.language.sentences import sentences
from companion.language.words import UNCLEAR
from companion.voice.audio import RATE, Samples
from companion.voice.endpointing import FRAME, FRAME_SECONDS, Endpointer, VoiceDetector
from companion.voice.interruption import StopSpotter
from companion.voice.messages import Heard, Interrupted, VoiceEnded, VoiceStarted
from companion.voice.recogniser import Recogniser
from companion.voice.transcription import Transcriber

# Our voice reaches the microphone a little late, and the room rings on after it.
_ECHO_SECONDS = 0.25
# Speech this soon afterwards began under our voice, or is its echo, later still.
_OVERLAP_SECONDS = 0.1


@dataclass
class _OwnVoice:
    start: float
    samples: Samples
    end: float = math.inf
    caught: list[Samples] = field(default_factory=list)


class Ears:
    """While the companion speaks, these hear "stop" and nothing else."""

    def __init__(
        self, recogniser: Recogniser, on_work: Callable[[], object] = lambda: None
    ) -> None:
        self._recogniser, self._on_work = recogniser, on_work
        self._detector = VoiceDetector()
        self._stop_spotter = StopSpotter(recogniser)
        self._own_voice: deque[_OwnVoice] = deque()
        self._language: Language | None = None
        self.reset()

    def reset(self) -> None:
        """What comes next is unrelated to what came before."""
        self._detector.reset()
        self._endpointer = Endpointer(self._detector)
        self._unframed: Samples = np.zeros(0, np.float32)
        self._overlap_until = -math.inf

    def take(self, message: Language | VoiceStarted | VoiceEnded) -> None:
        match message:
            case Language() if message != self._language:
                self._language, self._transcriber = message, Transcriber(self._recogniser, message)
            case VoiceStarted(at, samples):
                self._own_voice.append(_OwnVoice(at, samples))
            case VoiceEnded(at) if self._own_voice:
                self._own_voice[-1].end = at + _ECHO_SECONDS

    def warm_up(self) -> None:
        """PyTorch's first pass is slow, and the GM's first command should not pay for it."""
        self._transcriber.transcribe(np.zeros(RATE, np.float32))

    def feed(self, block: Samples, at: float) -> Iterator[Heard | Interrupted]:
        """Take sound that ended at the time `at`."""
        self._unframed = np.concatenate([self._unframed, block])
        while len(self._unframed) >= FRAME:
            frame, self._unframed = self._unframed[:FRAME], self._unframed[FRAME:]
            yield from self._frame(frame, at - len(self._unframed) / RATE)

    def finish(self, at: float) -> Iterator[Heard]:
        """The sound has ended, perhaps with no pause after the last word."""
        yield from self._hear(self._endpointer.finish(), at)

    def _frame(self, frame: Samples, at: float) -> Iterator[Heard | Interrupted]:
        while self._own_voice and self._own_voice[0].end < at - FRAME_SECONDS:
            self._own_voice.popleft()
            self._detector.reset()
            self._overlap_until = at + _OVERLAP_SECONDS

        if self._own_voice and (voice := self._own_voice[0]).start <= at:
            if not voice.caught:
                yield from self._hear(self._endpointer.interrupt(), at)
            voice.caught.append(frame)
            if voice.end == math.inf and self._stop_spotter.hears(voice.caught, voice.samples):
                yield Interrupted()
            return

        utterance = self._endpointer.feed(frame)
        if at <= self._overlap_until:
            self._endpointer.spoil()
        yield from self._hear(utterance, at)

    def _hear(self, utterance: Samples | None, at: float) -> Iterator[Heard]:
        if utterance is None:
            return
        self._on_work()
        text = self._transcriber.transcribe(utterance)
        if self._endpointer.lost_its_start:  # What is left of that sentence may mean anything.
            text = " ".join(sentences(text)[1:])
        yield Heard(text or UNCLEAR, at)
