"""Plays replies on a thread of its own, in small pieces, so that they can be cut off."""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from companion.errors import Trouble
from companion.voice import portaudio, synthesis
from companion.voice.audio import Samples, resample
from companion.voice.messages import Fault, VoiceEnded, VoiceStarted

_PIECE_SECONDS = 0.02
_NO_SPEAKER = "No speaker. Connect one, then start the companion again."


@dataclass(frozen=True)
class _Sound:
    text: str
    tone: str | None
    urgent: bool
    cut: threading.Event = field(default_factory=threading.Event)


class Speaker:
    def __init__(self, report: Callable[[Fault | VoiceStarted | VoiceEnded], None]) -> None:
        self._report = report
        self._changed = threading.Condition()
        self._waiting: deque[_Sound] = deque()
        self._playing: _Sound | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def say(self, text: str, tone: str | None = None) -> None:
        with self._changed:
            self._waiting.append(_Sound(text, tone, urgent=False))
            self._changed.notify()

    def announce(self, text: str, tone: str | None) -> None:
        """Sound at once, for a countdown. A reply that this breaks into is said again after."""
        with self._changed:
            replies = [sound for sound in self._waiting if not sound.urgent]
            if (playing := self._playing) and not playing.urgent and not playing.cut.is_set():
                playing.cut.set()
                replies.insert(0, _Sound(playing.text, playing.tone, urgent=False))
            earlier = [sound for sound in self._waiting if sound.urgent]
            self._waiting = deque([*earlier, _Sound(text, tone, urgent=True), *replies])
            self._changed.notify()

    def hush(self) -> None:
        """Drop every reply. Announcements go on, or a GM who is typing would miss the alarm."""
        with self._changed:
            self._waiting = deque(sound for sound in self._waiting if sound.urgent)
            if self._playing and not self._playing.urgent:
                self._playing.cut.set()

    def close(self) -> None:
        self.hush()
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join(timeout=2)

    def _run(self) -> None:
        self._attempt(self._check)
        while sound := self._next():
            self._attempt(self._play, sound)

    def _next(self) -> _Sound | None:
        with self._changed:
            self._playing = None
            self._changed.wait_for(lambda: self._waiting or self._closed)
            self._playing = None if self._closed else self._waiting.popleft()
            return self._playing

    def _attempt(self, action: Callable[..., None], *arguments: _Sound) -> None:
        try:
            sounddevice = portaudio.sounddevice()
            try:
                rate = int(sounddevice.query_devices(kind="output")["default_samplerate"])
                action(sounddevice, rate, *arguments)
            except sounddevice.PortAudioError as error:
                raise Trouble(_NO_SPEAKER) from error
        except Trouble as trouble:
            self._report(Fault(str(trouble)))

    @staticmethod
    def _check(sounddevice: Any, rate: int) -> None:
        """So that a missing voice is reported before the first reply goes unheard."""
        synthesis.speech("Time!", rate)

    def _play(self, sounddevice: Any, rate: int, sound: _Sound) -> None:
        if sound.tone:
            _stream(sounddevice, rate, synthesis.tone(sound.tone, rate), sound.cut)
        if not sound.text or sound.cut.is_set():
            return
        samples = synthesis.speech(sound.text, rate)
        if sound.cut.is_set():
            return
        self._report(VoiceStarted(time.monotonic(), resample(samples, rate)))
        try:
            _stream(sounddevice, rate, samples, sound.cut)
        finally:
            self._report(VoiceEnded(time.monotonic(), reply=not sound.urgent))


def _stream(sounddevice: Any, rate: int, samples: Samples, cut: threading.Event) -> None:
    piece = int(rate * _PIECE_SECONDS)
    # Leaving the block waits for the device to play what it holds; abort() throws that away.
    with sounddevice.OutputStream(rate, channels=1, dtype="float32", latency=0.1) as stream:
        for start in range(0, len(samples), piece):
            if cut.is_set():
                stream.abort()
                return
            stream.write(samples[start : start + piece])
