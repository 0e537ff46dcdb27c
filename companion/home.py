"""The GM's own folder: campaigns, and which one was open last."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import platformdirs

from companion import limits
from companion.errors import Trouble

_FIRST_CAMPAIGN = "icrpg"


@dataclass(frozen=True)
class Home:
    folder: Path

    @classmethod
    def find(cls) -> "Home":
        usual = platformdirs.user_data_path("gm-companion", appauthor=False)
        return cls(Path(os.environ.get("COMPANION_HOME") or usual).expanduser())

    def sound_log(self) -> Path:
        """An empty file for the sound libraries' own complaints. It never holds speech."""
        path = self.folder / "sound.log"
        with self._writing():
            self.folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(b"")
        return path

    def campaign(self, name: str | None) -> Path:
        """The file of a campaign, or of the last one opened. It may not exist yet."""
        # Lower case, as some file systems ignore case; quoted, so that a name is never a path.
        stem = quote(self._name(name).casefold(), safe=" ")
        return self.folder / "campaigns" / f"{stem}.db"

    def open_campaign(self, name: str | None) -> Path:
        """The same, made ready to write to, and remembered."""
        path = self.campaign(name)
        with self._writing():
            path.parent.mkdir(parents=True, exist_ok=True)
            if name is not None and name != self._name(None):
                draft = self._settings.with_suffix(f".{os.getpid()}")
                draft.write_text(json.dumps({"campaign": name}), encoding="utf-8")
                draft.replace(self._settings)
        return path

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Trouble(f"Can't write to {self.folder}: {error.strerror}.") from error

    @property
    def _settings(self) -> Path:
        return self.folder / "settings.json"

    def _name(self, name: str | None) -> str:
        if name is None and self._settings.is_file():
            try:
                name = str(json.loads(self._settings.read_bytes())["campaign"])
            except (OSError, ValueError, KeyError, TypeError) as error:
                raise Trouble(f"Can't read {self._settings}. Mend it or delete it.") from error
        name = _FIRST_CAMPAIGN if name is None else name.strip()
        if not (0 < len(name) <= limits.NAME_CHARACTERS and name.isprintable()):
            raise Trouble(f"A campaign's name is 1 to {limits.NAME_CHARACTERS} plain characters.")
        return name
