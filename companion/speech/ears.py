"""Sound in, phrases out. The microphone and audio files both come through here."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from companion.language import Language
from companion.speech.audio import RATE, Samples
from companion.speech.endpointing import FRAME, FRAME_SECONDS, VoiceDetector
from companion.speech.interruption import StopSpotter
from companion.speech.messages import (
    Heard,
    Interrupted,
    Stretch,
    TalkWanted,
    VoiceEnded,
    VoiceStarted,
)
from companion.speech.model import Model
from companion.speech.phrasing import Phrasing
from companion.speech.scribe import Scribe
from companion.speech.stretches import Cutter
from companion.speech.transcriber import Transcriber

# Our voice reaches the microphone a little late, and the room rings on after it.
_ECHO_SECONDS = 0.25
# Speech this soon afterwards began under our voice, or is its echo, later still.
_OVERLAP_SECONDS = 0.15
# With this much sound missing, what comes after cannot be joined to what came before.
_GAP_SECONDS = 1


@dataclass
class _OwnVoice:
    start: float
    samples: Samples
    end: float = math.inf
    caught: list[Samples] = field(default_factory=list)


class Ears:
    """While the companion speaks, these hear "stop" and nothing else."""

    def __init__(
        self, model: Model, language: Language, on_work: Callable[[], object] = lambda: None
    ) -> None:
        self._model, self._on_work = model, on_work
        self._detector, self._stop_spotter = VoiceDetector(), StopSpotter(model)
        self._cutter, self._talk_wanted = Cutter(), False
        self._own_voice: deque[_OwnVoice] = deque()
        self._phrasing = Phrasing(Transcriber(model, language), on_work)
        self.reset()

    def reset(self) -> None:
        """What comes next is unrelated to what came before."""
        self._detector.reset()
        self._phrasing = Phrasing(self._phrasing.transcriber, self._on_work)
        self._unframed: Samples = np.zeros(0, np.float32)
        self._overlap_until, self._fed_until = -math.inf, math.inf

    def take(self, message: Language | TalkWanted | VoiceStarted | VoiceEnded) -> None:
        match message:
            case Language() if message != self._phrasing.transcriber.language:
                self._phrasing.transcriber = Transcriber(self._model, message)
            case TalkWanted(on):
                self._talk_wanted = on
            case VoiceStarted(at, samples):
                self._own_voice.append(_OwnVoice(at, samples))
            case VoiceEnded(at) if self._own_voice:
                self._own_voice[-1].end = min(self._own_voice[-1].end, at + _ECHO_SECONDS)

    @property
    def scribe(self) -> Scribe:
        """On our own model, for when nobody is waiting on a command."""
        return Scribe(self._model)

    def warm_up(self) -> None:
        """The first pass is slow, and the GM's first command should not pay for it."""
        self._phrasing.transcriber.warm_up()

    def feed(self, block: Samples, at: float) -> Iterator[Heard | Stretch | Interrupted]:
        """Take sound that ended at the time `at`."""
        if at - len(block) / RATE - self._fed_until > _GAP_SECONDS:
            yield from self._cutter.finish()
            self.reset()
            self._overlap_until = at + _OVERLAP_SECONDS
        self._unframed, self._fed_until = np.concatenate([self._unframed, block]), at
        while len(self._unframed) >= FRAME:
            frame, self._unframed = self._unframed[:FRAME], self._unframed[FRAME:]
            yield from self._frame(frame, at - len(self._unframed) / RATE)

    def recording(self, blocks: Iterable[Samples], at: float = 0) -> Iterator[Heard | Stretch]:
        """Take a whole recording, which starts at the time `at` and may end with no pause."""
        self.reset()
        for block in blocks:
            at += len(block) / RATE
            yield from (each for each in self.feed(block, at) if not isinstance(each, Interrupted))
        yield from self._phrasing.finish(at)
        yield from self._cutter.finish()

    def _frame(self, frame: Samples, at: float) -> Iterator[Heard | Stretch | Interrupted]:
        while self._own_voice and self._own_voice[0].end < at - FRAME_SECONDS:
            self._own_voice.popleft()
            self._detector.reset()
            self._overlap_until = at + _OVERLAP_SECONDS

        if self._own_voice and (voice := self._own_voice[0]).start <= at:
            if not voice.caught:
                yield from self._phrasing.interrupt(at)
                yield from self._cutter.finish()
            voice.caught.append(frame)
            if voice.end == math.inf and self._stop_spotter.hears(voice.caught, voice.samples):
                yield Interrupted()
            return

        chance_of_speech = self._detector(frame)
        yield from self._phrasing.feed(frame, chance_of_speech, at)
        if at <= self._overlap_until:
            self._phrasing.spoil()
        cutter = self._cutter
        yield from (
            cutter.feed(frame, chance_of_speech, at) if self._talk_wanted else cutter.finish()
        )
