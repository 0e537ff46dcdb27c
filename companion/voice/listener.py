"""Runs the ears in another process, so that loading and recognising never hold up the table."""

import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

from companion.language import Language
from companion.voice.messages import Fault, Heard, Interrupted, Microphone, VoiceEnded, VoiceStarted


class Listener:
    def __init__(
        self, report: Callable[[Heard | Interrupted | Microphone | Fault], None], log: Path
    ) -> None:
        self._report, self._log = report, log
        self._outbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._language: Language | None = None
        self._ended = False

    def start(self) -> None:
        # Not multiprocessing: under Textual, its spawn method fails.
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "companion.voice.ears_process"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,  # Ctrl+C is for the table, which then ends this.
            )
        for pump, pipe in (self._send, self._process.stdin), (self._receive, self._process.stdout):
            threading.Thread(target=pump, args=[pipe], daemon=True).start()

    def steer(self, language: Language) -> None:
        if language is not self._language:
            self._language = language
            self.tell(language)

    def tell(self, message: Language | VoiceStarted | VoiceEnded) -> None:
        """Never blocks, even if the other process has hung."""
        if not self._ended:
            self._outbox.put(message)

    def close(self) -> None:
        self._ended = True
        self._outbox.put(None)
        self._process.kill()
        self._process.wait()

    def _send(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for message in iter(self._outbox.get, None):
                pickle.dump(message, pipe)
                pipe.flush()

    def _receive(self, pipe: IO[bytes]) -> None:
        message = None
        with suppress(EOFError, pickle.UnpicklingError), pipe:
            while True:
                message = pickle.load(pipe)
                self._report(message)
        if not self._ended and not isinstance(message, Fault):
            self._report(Fault(f"Listening failed; {self._log} says why. Start again to retry."))
        self._ended = True
        self._report(Microphone("off"))
