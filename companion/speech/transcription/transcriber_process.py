"""The child of a BackgroundTranscriber: writes down one clip at a time, at low priority."""

import os
from contextlib import suppress
from pathlib import Path

from companion.speech import loading
from companion.speech.child_process import ParentPipe, serve

# Commands come first. At the lowest priority of all, any busy program would starve us.
_NICENESS = 10


def _transcribe(parent: ParentPipe) -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
        with suppress(OSError):  # Linux may share time out among sessions first.
            Path("/proc/self/autogroup").write_text(str(_NICENESS))
    transcriber = loading.load_transcriber(parent.inbox.get(), beside_ears=True)
    while True:
        parent.send(transcriber.transcribe(*parent.inbox.get()))


if __name__ == "__main__":
    serve(_transcribe)
