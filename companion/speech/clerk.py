"""Has talk written down in a process of its own, so that no command ever waits behind it."""

import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from companion.common.errors import Trouble
from companion.speech.child import Child, Gone
from companion.speech.messages import Fault, FromClerk, Mended, Stretch

# It gets only the time that others leave, and must first load the model.
_HUNG_SECONDS = 300
# After so long with nothing to do, its memory is given back.
_IDLE_SECONDS = 300
_MOST_WAITING = 100
_BEHIND = "Transcribing is far behind, so some talk is being left out."


class Clerk:
    def __init__(self, size: str, report: Callable[[FromClerk], None], log: Path) -> None:
        self._size, self._report, self._log = size, report, log
        self._waiting = queue.Queue[tuple[Stretch, str] | None](_MOST_WAITING)
        self._child: Child | None = None
        self._thread = threading.Thread(target=self._run, name="clerk", daemon=True)
        self._closed = False

    def take(self, stretch: Stretch, style: str) -> None:
        """Never blocks."""
        if self._thread.ident is None:
            self._thread.start()
        try:
            self._waiting.put_nowait((stretch, style))
        except queue.Full:
            self._report(Fault(_BEHIND))

    def close(self, patience: float) -> None:
        """What is waiting is still reported, if that takes no more than so many seconds."""
        if self._thread.is_alive():
            with suppress(queue.Full):
                self._waiting.put_nowait(None)
            self._thread.join(patience)
        self._closed = True
        self._dismiss()

    def _run(self) -> None:
        while not self._closed:
            try:
                if not (job := self._waiting.get(timeout=_IDLE_SECONDS)):
                    return
                self._write(job)
            except queue.Empty:
                self._dismiss()
            except (Gone, OSError, Trouble) as failure:
                cause = str(failure) or f"{self._log} may say why."
                self._report(Fault(f"Some talk was not written down. {cause}", "transcriber"))
                self._dismiss()

    def _write(self, job: tuple[Stretch, str]) -> None:
        if not (child := self._child):
            with self._log.open("ab") as log:
                self._child = child = Child("scribe_process", self._size, log)
        child.send(job)
        if (said := child.receive(_HUNG_SECONDS)).text:
            self._report(said)
        self._report(Mended("transcriber"))

    def _dismiss(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()
