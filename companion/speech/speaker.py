"""Queues replies and alarms for a process that plays them, and restarts it if it fails."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from companion.common.errors import Trouble
from companion.speech.child import Child, Gone
from companion.speech.messages import (
    Cut,
    Fault,
    FromSpeaker,
    Mended,
    Played,
    Playing,
    Sound,
    VoiceEnded,
)
from companion.speech.settings import Settings

_PREPARING_SECONDS = 20
_OVERDUE_SECONDS = 3
_STALLED = "The speaker has stopped. Check it, and I will try it again with the next reply."
# Sent first, so that a missing speaker or voice is reported before a reply goes unheard.
_NOTHING = Sound("", None)


class Speaker:
    def __init__(
        self, settings: Settings, report: Callable[[FromSpeaker], None], log: Path
    ) -> None:
        self._settings, self._report, self._log = settings, report, log
        self._changed = threading.Condition()
        self._waiting = deque([_NOTHING])
        self._playing: Sound | None = None
        self._child: Child | None = None
        self._closed = False

    def start(self) -> None:
        threading.Thread(target=self._run, name="speaker", daemon=True).start()

    def say(self, text: str, tone: str | None = None) -> None:
        with self._changed:
            self._waiting.append(Sound(text, tone))
            self._changed.notify_all()

    def announce(self, text: str, tone: str | None) -> None:
        """Sound at once, for a countdown. A reply that this breaks into is said again after."""
        with self._changed:
            replies = [*self._cut_reply(), *(sound for sound in self._waiting if not sound.urgent)]
            earlier = [sound for sound in self._waiting if sound.urgent]
            self._waiting = deque([*earlier, Sound(text, tone, urgent=True), *replies])
            self._changed.notify_all()

    def hush(self) -> None:
        """Drop every reply. Announcements go on, or a GM who is typing would miss the alarm."""
        with self._changed:
            self._waiting = deque(sound for sound in self._waiting if sound.urgent)
            self._cut_reply()

    def wait(self) -> None:
        """Until all has been played."""
        with self._changed:
            self._changed.wait_for(lambda: not (self._waiting or self._playing))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._stop_child()
            self._changed.notify_all()

    def _cut_reply(self) -> list[Sound]:
        playing = self._playing
        if not playing or playing.urgent:
            return []
        self._playing = None
        if self._child:
            self._child.send(Cut())
        return [playing]

    def _run(self) -> None:
        while sound := self._next():
            try:
                self._play_somehow(sound)
            except (Gone, Trouble) as failure:
                self._report(Fault(str(failure) or _STALLED, "speaker"))
                self.hush()  # By the time that they could be said, they would be stale.

    def _next(self) -> Sound | None:
        with self._changed:
            self._playing = None
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._waiting or self._closed)
            self._playing = None if self._closed else self._waiting.popleft()
            return self._playing

    def _play_somehow(self, sound: Sound) -> None:
        if self._child:
            with suppress(Trouble):  # Only a new process sees a speaker that was plugged back in.
                self._play(sound)
                return
        self._play(sound)

    def _play(self, sound: Sound) -> None:
        with self._changed, self._log.open("ab") as log:
            if self._closed or self._playing is not sound:
                return
            self._child = child = self._child or Child("speaker_process", self._settings, log)
            child.send(sound)
        try:
            self._relay(child)
        except (Gone, Trouble):
            with self._changed:
                self._stop_child()
            self._report(VoiceEnded(time.monotonic(), reply=False))
            raise

    def _relay(self, child: Child) -> None:
        patience: float = _PREPARING_SECONDS
        while not isinstance(message := child.receive(patience), Played):
            match message:
                case Playing(None):
                    patience = _PREPARING_SECONDS
                    self._report(Mended("speaker"))
                case Playing(float(seconds)):
                    patience = seconds + _OVERDUE_SECONDS
                case _:
                    self._report(message)

    def _stop_child(self) -> None:
        if self._child:
            self._child.close()
            self._child = None
