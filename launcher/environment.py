"""The virtual environment, and the record of what has been installed in it."""

from __future__ import annotations

import json
import shutil
from dataclasses import asdict, dataclass, field
from pathlib import Path

from launcher.pythons import Computer, Python
from launcher.shell import Shell


@dataclass(frozen=True)
class Record:
    folder: str  # An environment has its own path written into it, and cannot be moved.
    python: str
    project: str = ""  # A hash of pyproject.toml. It is empty until the companion is installed.
    extras: list[str] = field(default_factory=list)
    why_no_listening: str = ""
    try_again: bool = False  # What kept listening out may have passed by the next start.


class Environment:
    def __init__(self, folder: Path, computer: Computer) -> None:
        self.folder = folder
        self._on_windows = computer.system == "win32"
        self._record = folder / "installed.json"
        self.python = self.program("python")

    def program(self, name: str) -> str:
        if self._on_windows:
            return str(self.folder / "Scripts" / f"{name}.exe")
        return str(self.folder / "bin" / name)

    def record(self) -> Record | None:
        try:
            return Record(**json.loads(self._record.read_text(encoding="utf-8")))
        except (OSError, ValueError, TypeError):
            return None

    def remember(self, record: Record) -> None:
        self._record.write_text(json.dumps(asdict(record)), encoding="utf-8")

    def make_afresh(self, python: Python, shell: Shell) -> Record:
        if self.folder.is_symlink():
            self.folder.unlink()
        elif self.folder.exists():
            shutil.rmtree(self.folder)
        shell.run([python.executable, "-m", "venv", str(self.folder)])
        record = Record(str(self.folder), python.identity)
        self.remember(record)
        return record
