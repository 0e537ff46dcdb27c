"""The other end of a Speaker: plays each sound in small pieces, so that it can be cut off."""

import time
from dataclasses import dataclass
from typing import Any

from companion.common.errors import Trouble
from companion.speech.audio import RATE, Samples, resample
from companion.speech.child_process import ParentPipe, serve
from companion.speech.devices import lookup
from companion.speech.messages import (
    Fault,
    PlaybackEnded,
    PlaybackStarted,
    PlayRequest,
    Recovered,
    RequestFinished,
    VoiceEnded,
    VoiceStarted,
)
from companion.speech.settings import Settings
from companion.speech.synthesis import tones
from companion.speech.synthesis.voice import Voice

_PIECE_SECONDS = 0.02
_BUFFER_SECONDS = 0.08


@dataclass
class _Output:
    parent: ParentPipe
    device: Any
    voice: Voice

    def play(self, request: PlayRequest) -> None:
        rate = int(self.device["default_samplerate"])
        if request.tone:
            self._stream(tones.tone(request.tone, rate), rate)
        if not request.text or self._is_cut_off:
            return
        try:
            samples = self.voice.speech(request.text, rate)
        except Trouble as trouble:
            self.parent.send(Fault(str(trouble), "voice"))
            return
        self.parent.send(Recovered("voice"))
        if not self._is_cut_off:
            self.parent.send(VoiceStarted(time.monotonic(), resample(samples, rate)))
            self._stream(samples, rate)
            self.parent.send(VoiceEnded(time.monotonic(), reply=not request.urgent))

    @property
    def _is_cut_off(self) -> bool:
        """Whether we were told to stop. No other message comes while a request is playing."""
        return not self.parent.inbox.empty()

    def _stream(self, samples: Samples, rate: int) -> None:
        self.parent.send(PlaybackStarted(len(samples) / rate))
        piece = int(rate * _PIECE_SECONDS)
        # Leaving the block waits for the device to play what it holds; abort() throws that away.
        with lookup.sounddevice().OutputStream(
            rate, device=self.device["index"], channels=1, dtype="float32", latency=_BUFFER_SECONDS
        ) as stream:
            for start in range(0, len(samples), piece):
                if self._is_cut_off:
                    stream.abort()
                    break
                stream.write(samples[start : start + piece])
        self.parent.send(PlaybackEnded())


def _working_voice(settings: Settings, parent: ParentPipe) -> Voice:
    """Try the chosen voice before any reply needs it. If it fails, use the system's."""
    try:
        voice = Voice(settings.voice, settings.rate)
        voice.speech("Time!", RATE)
    except Trouble as trouble:
        parent.send(Fault(str(trouble), "chosen voice" if settings.voice else "voice"))
        return Voice("", settings.rate)
    return voice


def _speak(parent: ParentPipe) -> None:
    settings = parent.inbox.get()
    output = _Output(
        parent, lookup.find("output", settings.speaker), _working_voice(settings, parent)
    )
    while True:
        output.voice.get_ready()
        if isinstance(request := parent.inbox.get(), PlayRequest):
            try:
                output.play(request)
            except lookup.sounddevice().PortAudioError as error:
                raise lookup.missing("output", settings.speaker) from error
            parent.send(RequestFinished())


if __name__ == "__main__":
    serve(_speak)
