"""The microphone, at whatever rate it likes."""

import queue
import time
from collections.abc import Iterator
from contextlib import suppress

import soxr

from companion.errors import Trouble
from companion.voice import portaudio
from companion.voice.audio import RATE, Samples, mono

_BLOCK_SECONDS = 0.032
_BACKLOG_SECONDS = 30
_STALLED_SECONDS = 5
_NO_MICROPHONE = "No microphone. Connect one, then start the companion again."
_LOST = "The microphone has stopped. Check it, then start the companion again."


def native_rate() -> int:
    sounddevice = portaudio.sounddevice()
    try:
        return int(sounddevice.query_devices(kind="input")["default_samplerate"])
    except sounddevice.PortAudioError as error:
        raise Trouble(_NO_MICROPHONE) from error


def blocks() -> Iterator[tuple[Samples, float]]:
    """Sound at the recogniser's rate, each block with the time that it ended."""
    sounddevice, rate = portaudio.sounddevice(), native_rate()
    backlog: queue.Queue[tuple[Samples, float]] = queue.Queue(
        int(_BACKLOG_SECONDS / _BLOCK_SECONDS)
    )

    def keep(block: Samples, *_: object) -> None:
        with suppress(queue.Full):
            backlog.put_nowait((block.copy(), time.monotonic()))

    resampler = soxr.ResampleStream(rate, RATE, 1, quality="MQ")
    try:
        size = int(rate * _BLOCK_SECONDS)
        stream = sounddevice.InputStream(rate, size, channels=1, dtype="float32", callback=keep)
        stream.start()  # Never stopped: that can hang, and the process ends instead.
        while True:
            block, at = backlog.get(timeout=_STALLED_SECONDS)
            yield resampler.resample_chunk(mono(block)), at
    except sounddevice.PortAudioError as error:
        raise Trouble(_NO_MICROPHONE) from error
    except queue.Empty:
        raise Trouble(_LOST) from None
