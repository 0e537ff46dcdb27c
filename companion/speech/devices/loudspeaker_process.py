"""The other end of a Loudspeaker: plays each sound in small pieces, so that it can be cut off."""

import queue
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from companion.common.errors import Trouble
from companion.speech.audio import RATE, Samples, resample
from companion.speech.child_process import ParentPipe, serve
from companion.speech.devices import lookup
from companion.speech.devices.output import BUFFER_SECONDS, Output
from companion.speech.messages import (
    Fault,
    PlaybackEnded,
    PlaybackStarted,
    PlayRequest,
    PrepareRequest,
    Recovered,
    RequestFinished,
    VoiceEnded,
    VoiceStarted,
)
from companion.speech.settings import Settings
from companion.speech.synthesis import tones
from companion.speech.synthesis.resuming import NEARLY_OVER_SECONDS, resume_at
from companion.speech.synthesis.voice import Voice

_PIECE_SECONDS = 0.01
_REFRESH_SECONDS = 1


@dataclass(frozen=True)
class _Speech:
    for_device: Samples
    for_ears: Samples
    rate: int
    """That of the speaker when this was made. Another may have become the default since."""


class _Synthesiser:
    """Makes speech on another thread, and keeps the text last prepared and the reply last begun."""

    def __init__(self, voice: Voice, output: Output) -> None:
        self._voice, self._output = voice, output
        self._thread = ThreadPoolExecutor(1)
        self._prepared: dict[str, Future[_Speech]] = {}
        self._begun: dict[str, Future[_Speech]] = {}
        voice.get_ready()

    def prepare(self, text: str) -> None:
        if text not in self._prepared:
            self._prepared = {text: self._make_next(text)}

    def speech(self, request: PlayRequest) -> Future[_Speech]:
        text = request.text
        # Piper says a text differently each time, so a reply must go on in the very same sound.
        if request.paused_at_seconds is not None and text in self._begun:
            return self._begun[text]
        speech = self._prepared.pop(text, None)
        if speech is None or (speech.done() and speech.exception()):
            speech = self._make_next(text)
        if not request.urgent:
            self._begun = {text: speech}
        return speech

    def _make_next(self, text: str) -> Future[_Speech]:
        for unwanted in self._prepared.values():
            unwanted.cancel()
        self._prepared = {}
        speech = self._thread.submit(self._make, text)
        self._thread.submit(self._voice.get_ready)
        return speech

    def _make(self, text: str) -> _Speech:
        rate = self._output.rate
        samples = self._voice.speech(text, rate)
        return _Speech(samples, resample(samples, rate), rate)


class _Player:
    def __init__(self, parent: ParentPipe, output: Output, voice: Voice) -> None:
        self._parent, self._output = parent, output
        self.synthesiser = _Synthesiser(voice, output)
        self._is_stopped = False

    def play(self, request: PlayRequest) -> PlayRequest | None:
        """Return what is left of the request, if it was cut short."""
        self._is_stopped = False
        speech = self.synthesiser.speech(request) if request.text else None
        if request.tone:
            with closing(self._output.open()) as stream:
                self._parent.send(tones.started(request.tone, time.monotonic()))
                self._stream(stream, tones.tone(request.tone, self._output.rate))
                self._drain(stream)
        if speech is None:
            return None
        with closing(self._output.open()) as stream:  # It opens while the speech is being made.
            while not (self._is_cut_off() or speech.done()):
                wait([speech], _PIECE_SECONDS)
            if self._is_cut_off():
                return replace(request, tone=None)
            try:
                made = speech.result()
            except Trouble as trouble:
                self._parent.send(Fault(str(trouble), "voice"))
                return None
            self._parent.send(Recovered("voice"))
            return self._say(stream, request, made)

    def _say(self, stream: Any, request: PlayRequest, speech: _Speech) -> PlayRequest | None:
        rate, is_reply = self._output.rate, not request.urgent
        whole = speech.for_device
        if speech.rate != rate:
            whole = resample(whole, speech.rate, rate)
        start = resume_at(whole, rate, request.paused_at_seconds or 0)
        samples, for_ears = whole[start:], speech.for_ears[start * RATE // rate :]
        is_resumed = request.paused_at_seconds is not None
        self._parent.send(VoiceStarted(time.monotonic(), for_ears, is_reply, is_resumed))
        played = self._stream(stream, samples)
        cut_after = played / rate if played < len(samples) else None
        self._parent.send(VoiceEnded(time.monotonic(), is_reply, cut_after))
        self._drain(stream)
        if len(samples) - played < NEARLY_OVER_SECONDS * rate:
            return None
        return replace(request, tone=None, paused_at_seconds=(start + played) / rate)

    def _is_cut_off(self) -> bool:
        """Read what has come since the request, and say whether we have been told to stop."""
        while not self._parent.inbox.empty():
            if isinstance(message := self._parent.inbox.get(), PrepareRequest):
                self.synthesiser.prepare(message.text)
            else:
                self._is_stopped = True
        return self._is_stopped

    def _stream(self, stream: Any, samples: Samples) -> int:
        """Return how many of the samples were played."""
        self._parent.send(PlaybackStarted(len(samples) / self._output.rate))
        length = int(self._output.rate * _PIECE_SECONDS)
        stream.start()
        for start in range(0, len(samples), length):
            piece = samples[start : start + length]
            if self._is_cut_off():
                fade = np.linspace(1, 0, len(piece), dtype=np.float32)  # Or it would click.
                stream.write(piece * fade)
                return start + len(piece) // 2
            stream.write(piece)
        return len(samples)

    def _drain(self, stream: Any) -> None:
        """Push the sound out with silence, as some systems drop what a closed stream holds."""
        stream.write(np.zeros(int(self._output.rate * BUFFER_SECONDS), np.float32))
        stream.stop()
        self._parent.send(PlaybackEnded())


def _working_voice(settings: Settings, parent: ParentPipe) -> Voice:
    """Try the chosen voice before any reply needs it. If it fails, use the system's."""
    try:
        voice = Voice(settings.voice, settings.rate)
        voice.speech("Time!", RATE)
    except Trouble as trouble:
        parent.send(Fault(str(trouble), "chosen voice" if settings.voice else "voice"))
        return Voice("", settings.rate)
    return voice


def _next_message(parent: ParentPipe, output: Output) -> object:
    """Wait for one, and meanwhile keep the right speaker awake."""
    while True:
        try:
            return parent.inbox.get(timeout=_REFRESH_SECONDS)
        except queue.Empty:
            with suppress(Trouble):  # A lost speaker is reported when a reply needs it.
                output.refresh()


def _speak(parent: ParentPipe) -> None:
    settings = parent.inbox.get()
    output = Output(settings.speaker)  # The speaker wakes while the voice is being tried.
    player = _Player(parent, output, _working_voice(settings, parent))
    while True:
        match _next_message(parent, output):
            case PrepareRequest(text):
                player.synthesiser.prepare(text)
            case PlayRequest() as request:
                output.refresh()
                try:
                    parent.send(RequestFinished(player.play(request)))
                except lookup.sounddevice().PortAudioError as error:
                    raise lookup.missing("output", settings.speaker) from error


if __name__ == "__main__":
    serve(_speak)
