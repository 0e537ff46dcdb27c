"""What a game can be asked about."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Article:
    """What there is to say of a rule, a spell, an item or a creature."""

    name: str
    page: int
    text: str
    """One sentence or so, to be spoken."""
    more: Sequence[str] = ()
    kind: str = ""
    """What the screen calls it: "rule", "weapon tag"."""
    entry: tuple[str, int] | None = None
    """Its table and number, if it is an entry of one."""
    habits: Sequence[str] = ()
    """A creature's actions and traits, which are shown with the sheet of one in play."""


def indexed(articles: Iterable[tuple[Sequence[str], Article]]) -> dict[str, list[Article]]:
    """Each under its own name and the others given, in the order given."""
    found = defaultdict(list)
    for names, article in articles:
        for name in dict.fromkeys(name.lower() for name in (article.name, *names)):
            found[name].append(article)
    return dict(found)
