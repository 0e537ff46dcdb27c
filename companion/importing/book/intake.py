"""Telling a rule book from any other file, and keeping it."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable

from companion.common.wording import counted
from companion.importing.book.pages import paged
from companion.importing.book.passages import passages
from companion.importing.book.wording import wordings
from companion.importing.listing import Unclear
from companion.importing.report import Report
from companion.importing.sources import Source
from companion.rules import Game
from companion.storage.library import Library

# A supplement or a GM's own notes name the game too, but few of its creatures and classes.
_LEAST_SHARE_NAMED = 0.5
_FEWEST_PAGES = 4


def game_of(text: str, games: Iterable[Game], sure: bool) -> Game | None:
    """Returns the game whose book it is. If we are `sure` of a book, the likeliest will do."""
    plain = " ".join(text.casefold().split())

    def share(game: Game) -> float:
        if not any(title.casefold() in plain for title in game.titles):
            return 0
        articles = (each for named in game.glossary().values() for each in named)
        names = {a.name.casefold() for a in articles if a.kind.endswith(("creature", "class"))}
        return (1 + sum(name in plain for name in names)) / (1 + len(names))

    shares = {game: share(game) for game in games}
    best = max(shares, key=lambda game: shares[game])
    if sure and not shares[best]:
        raise Unclear(f"This names neither {' nor '.join(game.titles[0] for game in shares)}.")
    likely = shares[best] >= _LEAST_SHARE_NAMED and len(paged(text)) >= _FEWEST_PAGES
    return best if sure or likely else None


def take(source: Source, game: Game, library: Library, report: Report) -> None:
    pages = paged(source.text)
    found = wordings(pages, game.tables)
    again = game.id in library.books.listed()
    library.books.keep(game.id, source.origin, passages(pages), found.taken)

    in_place = ", in place of the earlier one" if again else ""
    report.add(f"Your copy of {game.titles[0]}, to page {pages[-1].last}{in_place}.")
    report.add(
        f"Took its wording for {counted(len(found.taken), 'table')}{':' if found.taken else '.'}"
    )
    report.lines += _listed("", found.taken)
    if found.left:
        report.add(f"Left ours in {counted(len(found.left), 'table')}, which did not read cleanly:")
    by_reason = defaultdict(list)
    for name, reason in found.left.items():
        by_reason[reason].append(name)
    for reason, names in by_reason.items():
        report.lines += _listed(f": {reason}", names)
    report.hint = (
        'It stays on this computer. Say "companion, look up" and a word.\n'
        f"To go back to our wording, run: companion books revert {game.id}"
    )


def _listed(ending: str, names: Iterable[str]) -> list[str]:
    return textwrap.wrap(
        ", ".join(names) + ending,
        78,
        initial_indent="  ",
        subsequent_indent="    " if ending else "  ",
    )
