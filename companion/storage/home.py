"""The GM's own folder: campaigns, which were open last, and the choices of sound."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import platformdirs

from companion.common import files, limits
from companion.common.errors import Trouble
from companion.speech.settings import Settings

NAME_RULE = f"A campaign's name is 1 to {limits.NAME_CHARACTERS} plain characters."

_LONGEST_FILE_NAME = 255 - len("-journal")
# A whole path has 260 characters there, and one letter may be quoted as twelve.
_LONGEST_ON_WINDOWS = 130


@dataclass(frozen=True)
class Home:
    folder: Path

    @classmethod
    def find(cls) -> "Home":
        usual = platformdirs.user_data_path("gm-companion", appauthor=False)
        return cls(Path(os.environ.get("COMPANION_HOME") or usual).expanduser())

    @property
    def library(self) -> Path:
        return self.folder / "library.db"

    @property
    def voices(self) -> Path:
        return self.folder / "voices"

    def sound_log(self) -> Path:
        """An empty file for the sound libraries' own complaints. It never holds speech."""
        path = self.folder / "sound.log"
        with files.named_errors(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(b"")
        return path

    def name(self, name: str | None, first: str) -> str:
        """The name given, or that of the campaign last opened, or else `first`."""
        name = str(self._settings().get("campaign", first) if name is None else name).strip()
        if not self.is_a_name(name):
            raise Trouble(NAME_RULE)
        return name

    @staticmethod
    def is_a_name(name: str) -> bool:
        fits = len(name) <= limits.NAME_CHARACTERS and len(_file_name(name)) <= _LONGEST_FILE_NAME
        return fits and name.isprintable() and bool(name.strip())

    def recent(self) -> list[str]:
        """The campaigns that have been opened, the latest first."""
        settings = self._settings()
        names = [settings["campaign"], *settings["before"]] if settings else []
        return [name for name in names if self.campaign(name).exists()]

    def campaign(self, name: str) -> Path:
        """A campaign's file. It may not exist yet."""
        plain = self.folder / "campaigns" / _file_name(name)
        portable = plain.with_name(_fit_for_windows(plain.name))
        # Earlier versions always used the plain name. On Windows a device always exists, so
        # only the folder's listing can tell whether such a file does.
        if plain == portable or plain in plain.parent.glob("*.db"):
            return plain
        return portable

    def campaigns(self) -> list[str]:
        """Every name, the latest opened first."""
        found = (unquote(path.stem) for path in sorted(self.folder.glob("campaigns/*.db")))
        paths = (
            path for name in (*self.recent(), *found) if (path := self.campaign(name)).exists()
        )
        return [self.name_of(path) for path in dict.fromkeys(paths)]

    def name_of(self, campaign: Path) -> str:
        """Returns the campaign's name, with the capitals that the GM gave it."""
        spellings = (name for name in self.recent() if self.campaign(name) == campaign)
        return next(spellings, unquote(campaign.stem))

    def make_room(self, name: str) -> Path:
        """Returns a campaign's file, having made the folder for it."""
        path = self.campaign(name)
        with files.named_errors(self.folder):
            path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def remember(self, name: str) -> None:
        """Records it as the campaign last opened. It keeps the capitals that it has."""
        recent = self.recent()
        name = next((each for each in recent if self.campaign(each) == self.campaign(name)), name)
        if name != self._settings().get("campaign"):
            before = [other for other in recent if other != name]
            self._save(self._settings_file, {"campaign": name, "before": before})

    def rename(self, old: str, new: str) -> None:
        """Renames it among those remembered. The file itself has its new name already."""
        settings, was = self._settings(), self.campaign(old)
        names = [settings["campaign"], *settings["before"], new] if settings else [new]
        latest, *before = dict.fromkeys(
            new if self.campaign(each) == was else each for each in names
        )
        self._save(self._settings_file, {"campaign": latest, "before": before})

    def sound(self) -> Settings:
        if not self._sound_file.is_file():
            return Settings()
        try:
            return Settings(**json.loads(self._sound_file.read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise Trouble(f"Can't read {self._sound_file}. Mend it or delete it.") from error

    def remember_sound(self, settings: Settings) -> None:
        self._save(self._sound_file, asdict(settings))

    def _save(self, path: Path, values: dict[str, Any]) -> None:
        with files.new(path, overwrite=True) as draft:
            draft.write_text(json.dumps(values), encoding="utf-8")

    @property
    def _settings_file(self) -> Path:
        return self.folder / "settings.json"

    @property
    def _sound_file(self) -> Path:
        return self.folder / "sound.json"

    def _settings(self) -> dict[str, Any]:
        if not self._settings_file.is_file():
            return {}
        try:
            settings = json.loads(self._settings_file.read_bytes())
            name = str(settings["campaign"])
            return {"campaign": name, "before": list(map(str, settings.get("before", ())))}
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise Trouble(f"Can't read {self._settings_file}. Mend it or delete it.") from error


def _file_name(name: str) -> str:
    """Lower case, as some file systems ignore case; quoted, so that a name is never a path."""
    return f"{quote(name.casefold(), safe=' ', errors='replace')}.db"


def _fit_for_windows(file_name: str) -> str:
    """Quotes it differently if it is a device's name or too long. It still unquotes the same."""
    if len(file_name) > _LONGEST_ON_WINDOWS:
        letters = unquote(file_name)
        file_name = "".join(quote(each, safe=" ") if each.isascii() else each for each in letters)
    if files.is_reserved(file_name):
        return f"%{ord(file_name[0]):02X}{file_name[1:]}"
    return file_name
