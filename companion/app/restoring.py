"""Brings a backup's campaigns into the GM's folder, and replaces none that is there."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from companion.app.campaigns import STORE
from companion.common import limits
from companion.common.errors import Trouble
from companion.games import DEFAULT
from companion.storage.backup import SavedCampaign, without_time_stamp
from companion.storage.campaign_store import game_of
from companion.storage.home import Home
from companion.storage.journal import Journal, Replay


@dataclass(frozen=True)
class Restored:
    name: str
    was_here: bool = False
    """Nothing was copied, since the campaign of that name has it all."""


def restore_campaign(saved: SavedCampaign, backup: Path, name: str | None) -> Restored:
    """Restores the one that was open. If its name is in use, it is called as the file is."""
    with _opened(saved, backup) as (journal, last):
        if saved.path == backup and not last:
            raise Trouble(f"{backup} holds no campaign.")
        if name:
            STORE.require_unused(name)
            return _copied(journal, name)
        names = [saved.name, backup.stem, without_time_stamp(saved.name)]
        return _placed(journal, last, chain(names, _numbered(names[-1])), later_will_do=False)


def restore_other_campaign(saved: SavedCampaign, backup: Path) -> Restored:
    """Restores one of the rest, unless it is here and has only been played further since."""
    with _opened(saved, backup) as (journal, last):
        return _placed(
            journal, last, chain([saved.name], _numbered(saved.name)), later_will_do=True
        )


@contextmanager
def _opened(saved: SavedCampaign, backup: Path) -> Iterator[tuple[Journal, int]]:
    """Gives its journal, and the number of its last exchange."""
    try:
        journal = Journal(saved.path, DEFAULT.id, reading=True)
    except Trouble as trouble:
        if saved.path == backup:
            raise
        message = f"The campaign {saved.name} in {backup} is damaged, or from a newer companion."
        raise Trouble(message) from trouble
    with closing(journal):
        yield journal, _last_exchange(journal)


def _placed(journal: Journal, last: int, names: Iterable[str], later_will_do: bool) -> Restored:
    home = Home.find()

    def will_do(name: str) -> bool:
        path = home.campaign(name)
        return not path.exists() or _has_it_all(path, journal, last, later_will_do)

    name = next(each for each in map(str.strip, names) if home.is_a_name(each) and will_do(each))
    if home.campaign(name).exists():
        return Restored(name, was_here=True)
    return _copied(journal, name)


def _copied(journal: Journal, name: str) -> Restored:
    home = Home.find()
    journal.file.copy_to(home.campaign(name))
    home.remember(name)
    return Restored(name)


def _has_it_all(path: Path, saved: Journal, last: int, later_will_do: bool) -> bool:
    """A journal is only appended to, so two that share an exchange share all before it."""
    try:
        with closing(Journal(path, DEFAULT.id, reading=True)) as here:
            if here.game != saved.game or not (later_will_do or _last_exchange(here) == last):
                return False
            return _signature(here, last) == _signature(saved, last)
    except Trouble:  # It is damaged, which is what a backup is for.
        return False


def _signature(journal: Journal, number: int) -> list[tuple[object, ...]]:
    return [(each.at, each.heard) for each in journal.after(number - 1, until=number)]


def _last_exchange(journal: Journal) -> int:
    return Replay(journal, game_of(STORE, journal).opening).last


def _numbered(name: str) -> Iterator[str]:
    """Yields "Fridays restored", "Fridays restored 2" and so on, cut to a length that will do."""
    printable = "".join(filter(str.isprintable, name))[: limits.NAME_CHARACTERS]
    for ending in chain(["restored"], (f"restored {number}" for number in count(2))):
        start = printable
        while not Home.is_a_name(f"{start} {ending}"):
            start = start[:-1]
        yield f"{start.rstrip()} {ending}"
