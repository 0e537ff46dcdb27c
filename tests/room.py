"""A virtual room, on a private PulseAudio server: a microphone that also hears the speaker."""

import fcntl
import os
import pty
import struct
import subprocess
import termios
import threading
import time
from contextlib import ExitStack, contextmanager, suppress

import numpy as np
import pytest

from tests.conftest import COMPANION

RATE = 8_000


def wait_until(condition, what, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            pytest.fail(f"waited in vain for {what}")
        time.sleep(0.05)


class Room:
    def __init__(self, folder, cleanup: ExitStack):
        self._cleanup, self._tape = cleanup, folder / "speaker.raw"
        self.environment = os.environ | {
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_SOURCE": "room.monitor",
            "PULSE_SINK": "speaker",
            "PULSE_COOKIE": f"{folder}/cookie",
            "XDG_RUNTIME_DIR": str(folder),
            "XDG_CONFIG_HOME": str(folder),
            "TERM": "xterm-256color",
        }
        modules = [
            f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1",
            "module-null-sink norewinds=1 sink_name=room rate=48000",
            "module-null-sink norewinds=1 sink_name=speaker",
            "module-loopback source=speaker.monitor sink=room latency_msec=30",
        ]
        loads = [f"--load={module}" for module in modules]
        self.start(["pulseaudio", "-n", "--exit-idle-time=-1", *loads], stderr=subprocess.DEVNULL)
        wait_until(lambda: b"module-loopback" in self.run("pactl", "list", "modules"), "PulseAudio")
        record = f"parec -d speaker.monitor --latency-msec=30 --rate={RATE} --channels=1"
        tape = cleanup.enter_context(self._tape.open("wb"))
        self.start([*record.split(), "--format=s16le"], stdout=tape)

    def start(self, command, **options):
        process = self._cleanup.enter_context(
            subprocess.Popen(command, env=self.environment, **options)
        )
        self._cleanup.callback(process.kill)
        return process

    def run(self, *command):
        return subprocess.run(command, env=self.environment, capture_output=True, timeout=60).stdout

    def play(self, path):
        self.run("paplay", "-d", "room", path)

    def loudness(self):
        """Whether the speaker was sounding, for each tenth of a second so far."""
        samples = np.fromfile(self._tape, np.int16)
        tenths = samples[: len(samples) // (RATE // 10) * (RATE // 10)].reshape(-1, RATE // 10)
        return np.abs(tenths.astype(int)).max(axis=1, initial=0) > 300

    def wait_for_sound(self, since):
        wait_until(lambda: self.loudness()[since:].any(), "sound from the speaker")

    def wait_for_quiet(self):
        wait_until(lambda: not self.loudness()[-10:].any(), "the speaker to fall silent")


class Terminal:
    """The real `companion` command, with its screen on a pseudo-terminal."""

    def __init__(self, room):
        self._keyboard, screen = pty.openpty()
        fcntl.ioctl(screen, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.process = room.start(COMPANION, stdin=screen, stdout=screen, stderr=screen)
        os.close(screen)
        self.drawn = bytearray()
        threading.Thread(target=self._watch, daemon=True).start()

    def type(self, keys):
        os.write(self._keyboard, keys.encode())

    def wait_for(self, text):
        wait_until(lambda: text.encode() in self.drawn, f"{text!r} on the screen")

    def _watch(self):
        with suppress(OSError), open(self._keyboard, "rb", buffering=0) as screen:  # noqa: PTH123
            while output := screen.read(4096):
                self.drawn += output


@contextmanager
def virtual_room(folder):
    with ExitStack() as cleanup:
        yield Room(folder, cleanup)
