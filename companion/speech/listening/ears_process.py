"""The child of an EarsSupervisor: keeps the microphone open, and reports what it hears."""

import time
from contextlib import closing

from companion.common.errors import Lacking, Trouble
from companion.speech import advice, loading
from companion.speech.audio import Samples
from companion.speech.child_process import ParentPipe, serve
from companion.speech.devices import lookup, microphone
from companion.speech.messages import Fault, MicrophoneStatus, Recovered

_RETRY_SECONDS = 2
# Older sound than this is thrown away: a command must not act long after it was given.
_STALE_SECONDS = 5

_METER_SECONDS = 0.15
_METER_DECIBELS = 60
# Some microphones give zeros between phrases, so one that has worked gets longer.
_SILENT_SECONDS_AT_FIRST, _SILENT_SECONDS_LATER = 8, 120


class _LevelMeter:
    """Reports the level, which also shows that we have not hung."""

    def __init__(self, parent: ParentPipe) -> None:
        self._parent, self._peak, self._sent_at = parent, 0.0, 0.0
        self._silent_by = time.monotonic() + _SILENT_SECONDS_AT_FIRST
        self._fault: bool | None = None

    def add(self, block: Samples, at: float) -> None:
        if block.any():
            self._silent_by = at + _SILENT_SECONDS_LATER
        if (fault := at > self._silent_by) != self._fault:
            self._fault = fault
            self._parent.send(
                Fault(advice.silent_microphone(), "microphone")
                if fault
                else Recovered("microphone")
            )
        self._peak = min(max(self._peak, 1 + microphone.decibels(block) / _METER_DECIBELS), 1)
        if at - self._sent_at >= _METER_SECONDS:
            self._parent.send(MicrophoneStatus("listening", self._peak))
            self._peak, self._sent_at = 0.0, at


def _listen(parent: ParentPipe) -> None:
    settings = parent.inbox.get()
    lookup.sounddevice()  # Its absence is reported before the slow load.
    ears = loading.load_ears(
        settings.model, parent.inbox.get(), lambda: parent.send(MicrophoneStatus("working"))
    )
    ears.warm_up()
    while True:
        try:
            meter = _LevelMeter(parent)
            with closing(microphone.blocks(settings.microphone)) as blocks:
                for block, at in blocks:
                    while not parent.inbox.empty():
                        ears.take(parent.inbox.get())
                    meter.add(block, at)
                    if time.monotonic() - at < _STALE_SECONDS:
                        for message in ears.feed(block, at):
                            parent.send(message)
        except Lacking:
            raise
        except Trouble as trouble:
            parent.send(Fault(str(trouble), "microphone"))
            parent.send(MicrophoneStatus("lost"))
            time.sleep(_RETRY_SECONDS)


if __name__ == "__main__":
    serve(_listen)
