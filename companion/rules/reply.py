"""A reply as data. The voice, the screen and the players' version each take the parts for them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TypeAlias


class Audience(Enum):
    EVERYONE = auto()
    GM = auto()
    PLAYERS = auto()
    """What the players are told, where a secret makes the truth differ."""


class Kind(Enum):
    NEWS = auto()
    """What happened. It is spoken, and goes into the players' version."""
    SETUP = auto()
    """Spoken, but not for the players' version: it is often said before they arrive."""
    POINTER = auto()
    """Spoken, and only says that there is more on the screen."""
    RECORD = auto()
    """For the players' version alone, in place of setup."""
    DETAIL = auto()
    """A line on the screen: arithmetic, an effect, a page."""
    EXCERPT = auto()
    """A line on the screen that is never stored, since it may quote talk or a book."""
    READING = auto()
    """What "read it out" would say."""
    WORKING = auto()
    """What "explain that" would say."""


SAID = frozenset({Kind.NEWS, Kind.SETUP, Kind.POINTER})
_ANYONE = frozenset(Audience)
FOR_PLAYERS = frozenset({Audience.EVERYONE, Audience.PLAYERS})
FOR_THE_GM = frozenset({Audience.EVERYONE, Audience.GM})


@dataclass(frozen=True)
class Part:
    text: str
    kind: Kind
    audience: Audience

    @property
    def is_a_sentence(self) -> bool:
        return self.text[0].isupper() and self.text.endswith((".", "!", "?"))


@dataclass(frozen=True)
class Reply:
    parts: tuple[Part, ...] = ()

    def __add__(self, more: "Reply") -> "Reply":
        return Reply(self.parts + more.parts)

    def __bool__(self) -> bool:
        return bool(self.parts)

    def only(self, kinds: Collection[Kind], audiences: Collection[Audience] = _ANYONE) -> "Reply":
        return Reply(tuple(p for p in self.parts if p.kind in kinds and p.audience in audiences))

    def without(self, kinds: Collection[Kind]) -> "Reply":
        return self.only(set(Kind).difference(kinds))

    def to(self, audience: Audience) -> "Reply":
        return Reply(tuple(replace(part, audience=audience) for part in self.parts))

    def as_kind(self, kind: Kind) -> "Reply":
        return Reply(tuple(replace(part, kind=kind) for part in self.parts))

    def without_repeats(self) -> "Reply":
        """Each whole sentence only the first time that it comes."""
        kept: list[Part] = []
        for part in self.parts:
            if not (part.is_a_sentence and part in kept):
                kept.append(part)
        return Reply(tuple(kept))

    @property
    def text(self) -> str:
        """The parts in one line. One may be the end of a sentence, such as ", 6 left"."""
        line = ""
        for part in self.parts:
            needs_a_space = line and not part.text.startswith((",", "."))
            line += f" {part.text}" if needs_a_space else part.text
        return line

    @property
    def lines(self) -> list[str]:
        return [part.text for part in self.parts]


Words: TypeAlias = str | Reply
"""A plain string is news for everyone."""


def say(*pieces: Words) -> Reply:
    replies = (each if isinstance(each, Reply) else parts(Kind.NEWS, [each]) for each in pieces)
    return sum(replies, Reply())


def parts(kind: Kind, texts: Iterable[str], audience: Audience = Audience.EVERYONE) -> Reply:
    return Reply(tuple(Part(text, kind, audience) for text in texts if text))


def unspoken(words: Words, when: bool = True) -> Reply:
    """These words go to the screen alone."""
    return say(words).to(Audience.GM) if when else say(words)


def setup(text: str) -> Reply:
    return parts(Kind.SETUP, [text])


def pointer(text: str) -> Reply:
    return parts(Kind.POINTER, [text])


def record(text: str) -> Reply:
    return parts(Kind.RECORD, [text])


ON_SCREEN = pointer("On screen.")
