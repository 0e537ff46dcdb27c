"""Runs other programs, and keeps their output in a log and off the screen."""

from __future__ import annotations

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator

from launcher.failures import diagnose

# Python's output is read as UTF-8, and apt must not ask what nobody can see.
SETTINGS = {"PYTHONIOENCODING": "utf-8", "DEBIAN_FRONTEND": "noninteractive"}
# These would have pip look at packages outside the environment, and take them as installed.
UNWANTED_SETTINGS = ("PYTHONPATH", "PYTHONHOME")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class Shell:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.log = folder / "install.log"
        self.has_logged = False

    def ask(self, command: list[str]) -> str | None:
        """Returns what a command prints, or None if it is missing or fails."""
        try:
            done = subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, env=_settings()
            )
        except OSError:
            return None
        if done.returncode != 0:
            return None
        return done.stdout.decode("utf-8", "replace").strip()

    def run(self, command: list[str]) -> str:
        """Logs and returns the output of a command. If it fails, raises the cause."""
        self._make_folder()
        if not self.has_logged:
            self.log.write_bytes(b"")
            self.has_logged = True
        lines = []
        with self.log.open("ab", buffering=0) as log, subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=_settings(),
        ) as process:
            log.write(os.fsencode(f"\n$ {' '.join(command)}\n"))
            for line in process.stdout or ():
                log.write(line)
                lines.append(line.decode("utf-8", "replace"))
        output = "".join(lines)
        if process.returncode != 0:
            raise diagnose(output, process.returncode)
        return output

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Waits for any other window that is installing, since two would spoil each other."""
        self._make_folder()
        with (self.folder / "lock").open("ab") as file:
            if not _lock(file.fileno(), wait=False):
                say("Waiting for another window, which is installing GM Companion.")
                while not _lock(file.fileno(), wait=True):
                    pass
            yield

    def _make_folder(self) -> None:
        self.folder.mkdir(exist_ok=True)
        (self.folder / ".gitignore").write_text("*\n", encoding="utf-8")


def _settings() -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if name not in UNWANTED_SETTINGS}
    return {**kept, **SETTINGS}


def _lock(descriptor: int, wait: bool) -> bool:
    """Locks a file until it is closed. Windows gives up waiting after ten seconds."""
    if sys.platform == "win32":
        import msvcrt

        try:
            msvcrt.locking(descriptor, msvcrt.LK_LOCK if wait else msvcrt.LK_NBLCK, 1)
        except OSError:
            return False
    else:
        import fcntl

        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True
