"""What a conversation needs of the world outside its own campaign."""

from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from companion.common.errors import Trouble
from companion.rules import Game, Move
from companion.storage.journal import Journal
from companion.storage.library import Library
from companion.storage.voices import VoiceStore


class CampaignStore(Protocol):
    """The games that there are, and where their campaigns are kept."""

    @property
    def games(self) -> Mapping[str, Game]: ...

    def library(self) -> Library:
        """Opens the library afresh, for the caller to close."""

    def voices(self) -> VoiceStore: ...

    def names(self) -> list[str]:
        """Returns every campaign's name, the one last opened first."""

    def name_of(self, journal: Journal) -> str: ...

    def require_unused(self, name: str, but: Journal | None = None) -> None: ...

    def move(self, move: Move, leaving: Journal) -> Journal: ...

    def rename(self, journal: Journal, name: str) -> None: ...

    def new_export(self, journal: Journal, label: str) -> Path:
        """Returns a file's name that is not in use. The label has its ending."""

    def new_backup(self, journal: Journal) -> Path:
        """Returns a name for a backup that is not in use."""

    def back_up(self, journal: Journal, target: Path) -> None:
        """Writes this campaign, every other and the library to one file."""


def game_of(store: CampaignStore, journal: Journal) -> Game:
    if journal.game not in store.games:
        raise Trouble(f"{journal.path} plays {journal.game}, which needs a newer companion.")
    return store.games[journal.game]
