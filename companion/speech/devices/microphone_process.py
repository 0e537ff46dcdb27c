"""Records at the microphone's own rate, and sends each block with the time that it ended."""

import queue
import time
from contextlib import suppress

import soxr

from companion.speech.audio import RATE, Samples, mono
from companion.speech.child_process import ParentPipe, serve
from companion.speech.devices import lookup

_BLOCK_SECONDS = 0.032
_MOST_BLOCKS = 100


def _capture(parent: ParentPipe) -> None:
    name = parent.inbox.get()
    device, sounddevice = lookup.find("input", name), lookup.sounddevice()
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
        raise lookup.missing("input", name) from error
    while True:
        block, at = backlog.get()
        parent.send((resampler.resample_chunk(mono(block)), at))


if __name__ == "__main__":
    serve(_capture)
