"""Opens a campaign: its file, its game and a conversation about it."""

import time
from collections.abc import Callable

from companion.conversation import Conversation
from companion.dice import Dice
from companion.errors import Trouble
from companion.games import DEFAULT, GAMES
from companion.home import Home
from companion.journal import Journal


def open_journal(name: str | None, *, reading: bool) -> Journal:
    """Reading a campaign that does not exist yet gives an empty one, and creates nothing."""
    home = Home.find()
    path = home.campaign(name) if reading else home.open_campaign(name)
    return Journal(None if reading and not path.exists() else path, DEFAULT.id)


def open_conversation(
    name: str | None,
    dice: Dice,
    *,
    dry_run: bool = False,
    clock: Callable[[], float] = time.monotonic,
) -> Conversation:
    journal = open_journal(name, reading=dry_run)
    if journal.game not in GAMES:
        raise Trouble(f"That campaign plays {journal.game}, which needs a newer companion.")
    return Conversation(GAMES[journal.game], journal, dice, clock, dry_run)
