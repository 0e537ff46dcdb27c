"""The microphone, at whatever rate it likes. Sends each block with the time that it ended."""

import queue
import time
from contextlib import suppress

import soxr

from companion.speech import devices
from companion.speech.audio import RATE, Samples, mono
from companion.speech.child import Parent, serve

_BLOCK_SECONDS = 0.032
_MOST_BLOCKS = 100


def _capture(parent: Parent) -> None:
    name = parent.inbox.get()
    device, sounddevice = devices.find("input", name), devices.sounddevice()
    rate, backlog = device["default_samplerate"], queue.Queue[tuple[Samples, float]](_MOST_BLOCKS)

    def keep(block: Samples, *_: object) -> None:
        with suppress(queue.Full):
            backlog.put_nowait((block.copy(), time.monotonic()))

    resampler = soxr.ResampleStream(rate, RATE, 1, quality="LQ")  # Finer ones hold sound back.
    try:
        stream = sounddevice.InputStream(
            rate,
            int(rate * _BLOCK_SECONDS),
            device["index"],
            min(device["max_input_channels"], 2),  # The microphone may be on either of a pair.
            "float32",
            latency="low",
            callback=keep,
        )
        stream.start()
    except sounddevice.PortAudioError as error:
        raise devices.missing("input", name) from error
    while True:
        block, at = backlog.get()
        parent.send((resampler.resample_chunk(mono(block)), at))


if __name__ == "__main__":
    serve(_capture)
