"""Queues replies and alarms for a process that plays them, and restarts it if it fails."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from companion.common.errors import Trouble
from companion.speech.child_process import ChildLost, ChildProcess
from companion.speech.messages import (
    Fault,
    FromSpeaker,
    PlaybackEnded,
    PlaybackStarted,
    PlayRequest,
    Recovered,
    RequestFinished,
    StopPlaying,
    VoiceEnded,
)
from companion.speech.settings import Settings

_PROCESS = f"{__package__}.speaker_process"
_PREPARING_SECONDS = 20
_OVERDUE_SECONDS = 3
_STALLED = "The speaker has stopped. Check it, and I will try it again with the next reply."
# This is sent first, so that a missing speaker or voice is reported before any reply is lost.
_EMPTY_REQUEST = PlayRequest("", None)


class Speaker:
    def __init__(
        self, settings: Settings, report: Callable[[FromSpeaker], None], log: Path
    ) -> None:
        self._settings, self._report, self._log = settings, report, log
        self._changed = threading.Condition()
        self._waiting = deque([_EMPTY_REQUEST])
        self._playing: PlayRequest | None = None
        self._child: ChildProcess | None = None
        self._closed = False

    def start(self) -> None:
        threading.Thread(target=self._run, name="speaker", daemon=True).start()

    def say(self, text: str, tone: str | None = None) -> None:
        with self._changed:
            self._waiting.append(PlayRequest(text, tone))
            self._changed.notify_all()

    def announce(self, text: str, tone: str | None) -> None:
        """Sound at once, for a countdown. A reply that this breaks into is said again after."""
        with self._changed:
            replies = [
                *self._cut_reply(),
                *(request for request in self._waiting if not request.urgent),
            ]
            earlier = [request for request in self._waiting if request.urgent]
            self._waiting = deque([*earlier, PlayRequest(text, tone, urgent=True), *replies])
            self._changed.notify_all()

    def hush(self) -> None:
        """Drop every reply. Announcements go on, or a GM who is typing would miss the alarm."""
        with self._changed:
            self._waiting = deque(request for request in self._waiting if request.urgent)
            self._cut_reply()

    def wait(self) -> None:
        """Block until everything has been played."""
        with self._changed:
            self._changed.wait_for(lambda: not (self._waiting or self._playing))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._stop_child()
            self._changed.notify_all()

    def _cut_reply(self) -> list[PlayRequest]:
        """Stop the reply that is playing, if there is one, and return what was stopped."""
        playing = self._playing
        if not playing or playing.urgent:
            return []
        self._playing = None
        if self._child:
            self._child.send(StopPlaying())
        return [playing]

    def _run(self) -> None:
        while request := self._next():
            try:
                self._play_with_retry(request)
            except (ChildLost, Trouble) as failure:
                self._report(Fault(str(failure) or _STALLED, "speaker"))
                self.hush()  # By the time that they could be said, they would be stale.

    def _next(self) -> PlayRequest | None:
        with self._changed:
            self._playing = None
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._waiting or self._closed)
            self._playing = None if self._closed else self._waiting.popleft()
            return self._playing

    def _play_with_retry(self, request: PlayRequest) -> None:
        if self._child:
            with suppress(Trouble):  # Only a new process sees a speaker that was plugged back in.
                self._play(request)
                return
        self._play(request)

    def _play(self, request: PlayRequest) -> None:
        with self._changed, self._log.open("ab") as log:
            if self._closed or self._playing is not request:
                return
            self._child = child = self._child or ChildProcess(_PROCESS, self._settings, log)
            child.send(request)
        try:
            self._relay(child)
        except (ChildLost, Trouble):
            with self._changed:
                self._stop_child()
            self._report(VoiceEnded(time.monotonic(), reply=False))
            raise

    def _relay(self, child: ChildProcess) -> None:
        timeout: float = _PREPARING_SECONDS
        while not isinstance(message := child.receive(timeout), RequestFinished):
            match message:
                case PlaybackEnded():
                    timeout = _PREPARING_SECONDS
                    self._report(Recovered("speaker"))
                case PlaybackStarted(seconds):
                    timeout = seconds + _OVERDUE_SECONDS
                case _:
                    self._report(message)

    def _stop_child(self) -> None:
        if self._child:
            self._child.close()
            self._child = None
