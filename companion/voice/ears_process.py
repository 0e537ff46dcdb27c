"""The other end of a Listener: microphone in, pickled messages out."""

import os
import pickle
import queue
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from companion.errors import Trouble
from companion.language import Language
from companion.voice import capture, loading
from companion.voice.audio import Samples
from companion.voice.messages import Fault, Microphone, VoiceEnded, VoiceStarted

_METER_SECONDS = 0.15
_METER_DECIBELS = 60

_Inbox = queue.SimpleQueue[Language | VoiceStarted | VoiceEnded]


def _listen(inbox: _Inbox, send: Callable[[object], None]) -> None:
    capture.native_rate()  # A missing microphone is reported before the slow load.
    ears = loading.load_ears(on_work=lambda: send(Microphone("working")))
    ears.take(inbox.get())
    ears.warm_up()

    metered_at, peak = 0.0, 0.0
    for block, at in capture.blocks():
        while not inbox.empty():
            ears.take(inbox.get())
        for message in ears.feed(block, at):
            send(message)
        peak = max(peak, _level(block))
        if at - metered_at >= _METER_SECONDS:
            send(Microphone("listening", peak))
            metered_at, peak = at, 0.0


def _level(block: Samples) -> float:
    decibels = 20 * np.log10(np.abs(block).max(initial=1e-6))
    return float(np.clip(1 + decibels / _METER_DECIBELS, 0, 1))


def _receive(inbox: _Inbox) -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(sys.stdin.buffer))
    os._exit(0)  # The table has gone, perhaps killed: the microphone must not stay open.


def main() -> None:
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not get into the pipe.

    def send(message: object) -> None:
        pickle.dump(message, pipe)
        pipe.flush()

    inbox = _Inbox()
    threading.Thread(target=_receive, args=[inbox], daemon=True).start()
    try:
        _listen(inbox, send)
    except Trouble as trouble:
        send(Fault(str(trouble)))
        os._exit(1)  # An orderly exit would wait on the sound device, which may be frozen.


if __name__ == "__main__":
    main()
