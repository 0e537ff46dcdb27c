"""Has talk written down in a process of its own, so that no command ever waits behind it."""

import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from companion.common.errors import Trouble
from companion.speech.child_process import ChildLost, ChildProcess
from companion.speech.messages import Fault, FromTranscriber, Recovered, TalkClip

_PROCESS = f"{__package__}.transcriber_process"
# The child gets only the time that others leave, and must first load the model.
_HUNG_SECONDS = 300
# After so long with nothing to do, its memory is given back.
_IDLE_SECONDS = 300
_MOST_WAITING = 100
_BEHIND = "Transcribing is far behind, so some talk is being left out."


class BackgroundTranscriber:
    def __init__(self, size: str, report: Callable[[FromTranscriber], None], log: Path) -> None:
        self._size, self._report, self._log = size, report, log
        self._waiting = queue.Queue[tuple[TalkClip, str] | None](_MOST_WAITING)
        self._child: ChildProcess | None = None
        self._thread = threading.Thread(target=self._run, name="transcriber", daemon=True)
        self._closed = False

    def submit(self, clip: TalkClip, style: str) -> None:
        """Queue a clip to be written down. This never blocks."""
        if self._thread.ident is None:
            self._thread.start()
        try:
            self._waiting.put_nowait((clip, style))
        except queue.Full:
            self._report(Fault(_BEHIND))

    def close(self, timeout: float) -> None:
        """Stop, after at most `timeout` seconds spent on the clips that are waiting."""
        if self._thread.is_alive():
            with suppress(queue.Full):
                self._waiting.put_nowait(None)
            self._thread.join(timeout)
        self._closed = True
        self._stop_child()

    def _run(self) -> None:
        while not self._closed:
            try:
                if not (job := self._waiting.get(timeout=_IDLE_SECONDS)):
                    return
                self._transcribe(job)
            except queue.Empty:
                self._stop_child()
            except (ChildLost, OSError, Trouble) as failure:
                cause = str(failure) or f"{self._log} may say why."
                self._report(Fault(f"Some talk was not written down. {cause}", "transcriber"))
                self._stop_child()

    def _transcribe(self, job: tuple[TalkClip, str]) -> None:
        if not (child := self._child):
            with self._log.open("ab") as log:
                self._child = child = ChildProcess(_PROCESS, self._size, log, low_priority=True)
        child.send(job)
        talk = child.receive(_HUNG_SECONDS)
        if talk.text:
            self._report(talk)
        self._report(Recovered("transcriber"))

    def _stop_child(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()
