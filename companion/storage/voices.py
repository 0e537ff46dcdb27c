"""Voiceprints on disk: a file for each person, which only its owner can read."""

import json
import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from companion.common import files
from companion.speech.speakers.voiceprint import SIZE, Voiceprint

GM_KEY = "gm"

# This must go up with any new projection, as prints that the old one made will not fit it.
_FORMAT = 1
_OWNERS_FOLDER, _OWNERS_FILE = 0o700, 0o600


@dataclass(frozen=True)
class StoredVoice:
    name: str
    """What they were called when it was written, for a hero who has since been removed."""
    voiceprint: Voiceprint


@dataclass(frozen=True)
class StoredVoices:
    by_key: Mapping[str, StoredVoice] = field(default_factory=dict)
    trouble: str = ""
    """One line about any files that could not be read."""


class VoiceStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stamps: list[tuple[Path, int, int]] = []
        self._voices = StoredVoices()

    def read(self) -> StoredVoices:
        """Return the same object until a file changes, here or in another process."""
        try:
            stamps = [_stamp(path) for path in self._files()]
        except FileNotFoundError:  # Another process is erasing one. The next call will see that.
            return self._voices
        except OSError as error:
            return StoredVoices(trouble=f"Can't read {self._folder}: {error.strerror}.")
        if stamps != self._stamps:
            self._stamps, self._voices = stamps, _read_all(path for path, _, _ in stamps)
        return self._voices

    def has(self, key: str) -> bool:
        """Whether there is a file for them, even a damaged one."""
        return os.path.lexists(self._path(key))

    def write(self, key: str, voice: StoredVoice) -> None:
        fields = {
            "format": _FORMAT,
            "name": voice.name,
            "seconds": voice.voiceprint.seconds,
            "values": voice.voiceprint.values,
        }
        with files.named_errors(self._folder):
            self._folder.mkdir(_OWNERS_FOLDER, parents=True, exist_ok=True)
        with files.new(self._path(key), overwrite=True) as draft:
            draft.chmod(_OWNERS_FILE)
            draft.write_text(json.dumps(fields), encoding="utf-8")

    def erase(self, keys: Iterable[str]) -> None:
        """Erase these, and any draft that a crash left, since it may be a copy of one."""
        with files.named_errors(self._folder):
            for path in (*map(self._path, keys), *self._folder.glob(".*.draft")):
                files.remove(path)

    def erase_all(self) -> int:
        """Return how many there were."""
        with files.named_errors(self._folder):
            keys = [path.stem for path in self._files()]
        self.erase(keys)
        return len(keys)

    def _files(self) -> list[Path]:
        if not self._folder.is_dir():
            return []
        return sorted(path for path in self._folder.iterdir() if path.suffix == ".json")

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.json"


def _stamp(path: Path) -> tuple[Path, int, int]:
    status = path.lstat()
    return path, status.st_ino, status.st_mtime_ns


def _read_all(paths: Iterable[Path]) -> StoredVoices:
    voices, unreadable = {}, []
    for path in paths:
        try:
            voices[path.stem] = _parsed(path.read_bytes())
        except (OSError, ValueError, LookupError, TypeError, OverflowError):
            unreadable.append(str(path))
    if not unreadable:
        return StoredVoices(voices)
    fault = f"Can't read the voice in {', '.join(unreadable)}: it is damaged, or too new for me."
    return StoredVoices(voices, f"{fault} Do the roll call again, or delete it.")


def _parsed(text: bytes) -> StoredVoice:
    fields = json.loads(text)
    values, seconds = tuple(map(float, fields["values"])), float(fields["seconds"])
    is_usable = (
        len(values) == SIZE and 0 < math.hypot(*values) < math.inf and 0 < seconds < math.inf
    )
    if fields["format"] != _FORMAT or not is_usable:
        raise ValueError("not a voiceprint that this version can use")
    return StoredVoice(str(fields["name"]), Voiceprint(values, seconds))
