"""The other end of a Clerk: writes down one stretch at a time, when nothing else needs to run."""

import os
from contextlib import suppress
from pathlib import Path

from companion.speech import loading
from companion.speech.child import Parent, serve

_LEAST_URGENT = 19


def _write(parent: Parent) -> None:
    if hasattr(os, "nice"):
        os.nice(_LEAST_URGENT)
        with suppress(OSError):  # Linux may share time out among sessions first.
            Path("/proc/self/autogroup").write_text(str(_LEAST_URGENT))
    scribe = loading.load_scribe(parent.inbox.get(), beside_ears=True)
    while True:
        parent.send(scribe.write(*parent.inbox.get()))


if __name__ == "__main__":
    serve(_write)
