"""A virtual room, on a private PulseAudio server: a microphone that also hears the speaker."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

COMPANION = [sys.executable, "-m", "companion"]
TAPE_RATE = 8_000
_AUDIBLE = 300


def wait_until(condition: Callable[[], object], what: str, seconds: float = 90) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(0.05)


class Room:
    def __init__(self, folder: Path, cleanup: ExitStack, rate: int) -> None:
        self.folder, self._cleanup, self._rate = folder, cleanup, rate
        self.environment = os.environ | {
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_SOURCE": "room.monitor",
            "PULSE_SINK": "speaker",
            "PULSE_COOKIE": f"{folder}/cookie",
            "XDG_RUNTIME_DIR": str(folder),
            "XDG_CONFIG_HOME": str(folder),
            "TERM": "xterm-256color",
        }
        self.plug_in()

    def plug_in(self) -> None:
        modules = [
            f"module-native-protocol-unix socket={self.folder}/socket auth-anonymous=1",
            f"module-null-sink norewinds=1 sink_name=room rate={self._rate} channels=2",
            "module-null-sink norewinds=1 sink_name=speaker",
            "module-loopback source=speaker.monitor sink=room latency_msec=30",
        ]
        loads = [f"--load={module}" for module in modules]
        server = ["pulseaudio", "-n", "--exit-idle-time=-1", *loads]
        self.server = self.start(server, stderr=subprocess.DEVNULL)
        wait_until(lambda: b"module-loopback" in self.run("pactl", "list", "modules"), "PulseAudio")
        self._speaker = self.tape("speaker")

    def unplug(self) -> None:
        self.server.terminate()
        self.server.wait()

    def tape(self, sink: str) -> Callable[[], NDArray[np.bool_]]:
        """Start recording. The result tells whether each sample so far was audible."""
        path = self.folder / f"{sink}.raw"
        record = f"parec -d {sink}.monitor --latency-msec=30 --rate={TAPE_RATE} --channels=1"
        with path.open("wb") as file:
            self.start([*record.split(), "--format=s16le"], stdout=file)
        return lambda: np.abs(np.fromfile(path, np.int16).astype(int)) > _AUDIBLE

    def start(self, command: Sequence[str | Path], **options: Any) -> "subprocess.Popen[Any]":
        process = self._cleanup.enter_context(
            subprocess.Popen(command, env=self.environment, **options)
        )
        self._cleanup.callback(process.kill)
        return process

    def run(self, *command: str | Path) -> bytes:
        return subprocess.run(command, env=self.environment, capture_output=True).stdout

    def play(self, path: Path) -> None:
        self.run("paplay", "-d", "room", path)

    def loudness(self) -> NDArray[np.bool_]:
        """Whether the speaker was sounding, for each tenth of a second so far."""
        audible, tenth = self._speaker(), TAPE_RATE // 10
        return np.asarray(audible[: len(audible) // tenth * tenth].reshape(-1, tenth).any(axis=1))

    def wait_for_sound(self, since: int, seconds: float = 90) -> None:
        wait_until(lambda: self.loudness()[since:].any(), "sound from the speaker", seconds)

    def wait_for_quiet(self) -> None:
        wait_until(lambda: not self.loudness()[-10:].any(), "the speaker to fall silent")


def _pseudo_terminal(rows: int, columns: int) -> tuple[int, int]:
    """The descriptors of our end and of the program's."""
    if sys.platform == "win32":
        raise OSError("Windows has no pseudo-terminals of this kind.")
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (rows, columns))
    return ours, theirs


class Terminal:
    """The real `companion` command, with its screen on a pseudo-terminal."""

    def __init__(self, room: Room, command: Sequence[str] = COMPANION) -> None:
        self._keyboard, screen = _pseudo_terminal(rows=24, columns=80)
        self.process = room.start(command, stdin=screen, stdout=screen, stderr=screen)
        os.close(screen)
        self.drawn = bytearray()
        threading.Thread(target=self._watch, daemon=True).start()

    def type(self, keys: str) -> None:
        os.write(self._keyboard, keys.encode())

    def wait_for(self, text: str) -> None:
        wait_until(lambda: text.encode() in self.drawn, f"{text!r} on the screen")

    def _watch(self) -> None:
        with suppress(OSError), os.fdopen(self._keyboard, "rb", buffering=0) as screen:
            while output := screen.read(4096):
                self.drawn += output


@contextmanager
def virtual_room(rate: int = 48_000) -> Iterator[Room]:
    # In the system's own temporary folder, since a socket's path must be short.
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        yield Room(Path(folder), cleanup, rate)
