"""The text of a shipped adventure's rooms, from the GM's own copy of the book.

It is looked up when a room is shown, and gets into no campaign and no export.
"""

import re
from dataclasses import replace
from functools import lru_cache

from companion.common.errors import Trouble
from companion.prep.adventure import Adventure, Section
from companion.prep.shipped import Shipped, shipped_as
from companion.rules import Game, LibraryContents
from companion.rules.library import ADVENTURE
from companion.scene import Scene
from companion.storage.library.books import Books
from companion.storage.library.store import Library

_BEFORE_A_BULLET = re.compile(r"\s*(?=•)")
# Text that stops on a word in lower case, on a sentence's first word, or inside a word.
_UNFINISHED = re.compile(r"(?:\b[a-z]+,? |[.!?] [A-Z][a-z]* |\w)$")


def room_text(library: Library, game: Game, adventure: Adventure, room: Section) -> list[str]:
    """Returns lines for the GM's screen, or none if the book has not been imported."""
    contents = library.contents(game)
    if not (room.page and contents.has_book):
        return []
    try:
        return list(_looked_up(library, contents, game.id, adventure.title, room.name))
    except Trouble:  # The room can be played without it.
        return []


def prep_in_hand(library: Library, game: Game, scene: Scene) -> Section | None:
    """Returns the scene's prep. The book's text goes among its notes, as it has secrets."""
    contents = library.contents(game)
    if not (room := contents.playing(game.id, scene)):
        return None
    adventure = next(a for a in contents.at_hand(game.id, scene) if a.title == scene[ADVENTURE])
    text = room_text(library, game, adventure, room)
    return replace(room, notes=[*room.notes, *text]) if text else room


@lru_cache(maxsize=1)
def _looked_up(
    library: Library, _version: LibraryContents, game: str, title: str, name: str
) -> tuple[str, ...]:
    """The screen asks with every view. The contents are new whenever the library changes."""
    shipped = shipped_as(game, title)
    room = shipped.adventure.section(name) if shipped else None
    if not (shipped and room and (text := _text_of(library.books, shipped, room))):
        return ()
    first, *bullets = (line for line in _BEFORE_A_BULLET.split(text) if line.strip("• "))
    return (f"Your book, page {room.page}: {first}", *bullets)


def _text_of(books: Books, shipped: Shipped, room: Section) -> str:
    """Returns from its heading to the next one, or else its whole page."""
    game, rooms = shipped.adventure.game, shipped.adventure.scenes
    passages = books.page(game, room.page)
    page = " ".join(each.text for each in passages)
    if not (start := _pattern(shipped.headings[room.name]).search(page)):
        return page
    if any(each.page == room.page + 1 for each in rooms):  # It may run on overleaf.
        overleaf = (each for each in books.page(game, room.page + 1) if each not in passages)
        page = " ".join([page, *(each.text for each in overleaf)])

    text = page[start.start() :]
    place = rooms.index(room)
    following = [shipped.headings[each.name] for each in rooms[place + 1 : place + 2]]
    ends = _places(text, [*following, *shipped.other_headings])
    # Where two columns have run together, another room's heading falls inside a sentence.
    others = _places(text, list(shipped.headings.values()))
    ends += [at for at in others if not _UNFINISHED.search(text[:at])]
    return text[: min(ends, default=len(text))].strip()


def _places(text: str, headings: list[str]) -> list[int]:
    """Returns where each of them begins, after the text's own."""
    return [found.start() for each in headings for found in _pattern(each).finditer(text, 1)]


def _pattern(heading: str) -> re.Pattern[str]:
    """Copies differ in their spacing and their apostrophes."""
    return re.compile(r"\s*".join(map(re.escape, heading.split())).replace("'", "['’]"))
