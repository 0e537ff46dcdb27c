"""Opens a campaign: its file, its game and a conversation about it."""

import time
from collections.abc import Callable
from itertools import chain, count

from companion.conversation import Conversation, Shelf
from companion.dice import Dice
from companion.games import DEFAULT, GAMES
from companion.home import Home
from companion.journal import Journal


def open_journal(name: str | None, *, reading: bool) -> Journal:
    """Reading a campaign that does not exist yet gives an empty one, and creates nothing."""
    home = Home.find()
    name = home.name(name, DEFAULT.id)
    path = home.campaign(name) if reading else home.make_room(name)
    journal = Journal(None if reading and not path.exists() else path, _first_game(name))
    if not reading:
        home.remember(name)
    return journal


def open_conversation(
    name: str | None,
    dice: Dice,
    *,
    dry_run: bool = False,
    clock: Callable[[], float] = time.monotonic,
) -> Conversation:
    return Conversation(SHELF, open_journal(name, reading=dry_run), dice, clock, dry_run)


def _campaign_of(game: str, leaving: Journal) -> Journal:
    """The one last played. But one that the GM has just named and not begun takes the game on."""
    home = Home.find()
    if leaving.path and home.name_of(leaving.path) not in GAMES and leaving.adopt(game):
        return leaving
    names = chain(home.recent(), [game], (f"{game} {number}" for number in count(2)))
    while (journal := Journal(home.make_room(name := next(names)), game)).game != game:
        journal.close()
    home.remember(name)
    return journal


def _first_game(name: str) -> str:
    return name.casefold() if name.casefold() in GAMES else DEFAULT.id


SHELF = Shelf(GAMES, _campaign_of)
