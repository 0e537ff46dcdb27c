"""The other end of a Speaker: plays each sound in small pieces, so that it can be cut off."""

import time
from dataclasses import dataclass
from typing import Any

from companion.common.errors import Trouble
from companion.speech import devices, tones
from companion.speech.audio import RATE, Samples, resample
from companion.speech.child import Parent, serve
from companion.speech.messages import (
    Fault,
    Mended,
    Played,
    Playing,
    Sound,
    VoiceEnded,
    VoiceStarted,
)
from companion.speech.settings import Settings
from companion.speech.synthesis import Voice

_PIECE_SECONDS = 0.02
_BUFFER_SECONDS = 0.08


@dataclass
class _Mouth:
    parent: Parent
    device: Any
    voice: Voice

    def play(self, sound: Sound) -> None:
        rate = int(self.device["default_samplerate"])
        if sound.tone:
            self._stream(tones.tone(sound.tone, rate), rate)
        if not sound.text or self._is_cut_off:
            return
        try:
            samples = self.voice.speech(sound.text, rate)
        except Trouble as trouble:
            self.parent.send(Fault(str(trouble), "voice"))
            return
        self.parent.send(Mended("voice"))
        if not self._is_cut_off:
            self.parent.send(VoiceStarted(time.monotonic(), resample(samples, rate)))
            self._stream(samples, rate)
            self.parent.send(VoiceEnded(time.monotonic(), reply=not sound.urgent))

    @property
    def _is_cut_off(self) -> bool:
        """Nothing else is sent to us until a sound has been played."""
        return not self.parent.inbox.empty()

    def _stream(self, samples: Samples, rate: int) -> None:
        self.parent.send(Playing(len(samples) / rate))
        piece = int(rate * _PIECE_SECONDS)
        # Leaving the block waits for the device to play what it holds; abort() throws that away.
        with devices.sounddevice().OutputStream(
            rate, device=self.device["index"], channels=1, dtype="float32", latency=_BUFFER_SECONDS
        ) as stream:
            for start in range(0, len(samples), piece):
                if self._is_cut_off:
                    stream.abort()
                    break
                stream.write(samples[start : start + piece])
        self.parent.send(Playing(None))


def _tried(settings: Settings, parent: Parent) -> Voice:
    """So that a fault is reported before a reply goes unheard. The system's voice stands in."""
    try:
        voice = Voice(settings.voice, settings.rate)
        voice.speech("Time!", RATE)
    except Trouble as trouble:
        parent.send(Fault(str(trouble), "chosen voice" if settings.voice else "voice"))
        return Voice("", settings.rate)
    return voice


def _speak(parent: Parent) -> None:
    settings = parent.inbox.get()
    mouth = _Mouth(parent, devices.find("output", settings.speaker), _tried(settings, parent))
    while True:
        mouth.voice.get_ready()
        if isinstance(sound := parent.inbox.get(), Sound):
            try:
                mouth.play(sound)
            except devices.sounddevice().PortAudioError as error:
                raise devices.missing("output", settings.speaker) from error
            parent.send(Played())


if __name__ == "__main__":
    serve(_speak)
