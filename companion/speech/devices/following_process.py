"""The child of a DeviceFollower: sends one message, when the default is no longer its device.

PortAudio sees a change only by restarting, which would end the streams of the process that asks.
"""

import time
from contextlib import suppress

from companion.common.errors import Trouble
from companion.speech.child_process import ParentPipe, serve
from companion.speech.devices import lookup

_CHECK_SECONDS = 1


def _watch(parent: ParentPipe) -> None:
    kind, name = parent.inbox.get()
    with suppress(Trouble):  # There is no device left, which is a change too.
        while lookup.find(kind, "").name == name:
            time.sleep(_CHECK_SECONDS)
            lookup.rescan()
    parent.send(True)


if __name__ == "__main__":
    serve(_watch)
