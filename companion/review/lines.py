"""An exchange, or a stretch of talk, as a line of the GM's transcript."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby

from companion.common.speakers import SOMEONE, Speaker
from companion.common.wording import joined, sentence
from companion.language import Command, Value
from companion.language.words import key
from companion.rules.rolling import OF_ONE_THROW, REPORTED
from companion.scene import events
from companion.storage.journal import Exchange, Fate, Talk

_FACTS_OF_KIND: dict[str, tuple[type[events.Event], ...]] = {
    "rolls": (events.Rolled, events.Judged),
    "damage": (events.Wounded,),
    "loot": (events.Found, events.ItemsSet),
    "tables": (events.Drawn,),
    "turns": (events.TurnSet, events.SceneStarted),
    "timers": (events.TimerSet,),
    "notes": (events.Noted,),
}
KINDS = (*_FACTS_OF_KIND, "secrets", "undone or corrected", "talk")

_BOOKKEEPING = (*(slot for slot in OF_ONE_THROW if slot != REPORTED), "judged", "secret")


@dataclass(frozen=True)
class Place:
    scene: str = ""
    round: int = 0
    turnover: int = 0
    """Tells apart two scenes of one name."""


@dataclass(frozen=True)
class Line:
    session: int
    at: datetime
    source: str
    place: Place = Place()
    heard: str = ""
    understood: str = ""
    dice: tuple[str, ...] = ()
    reply: str = ""
    details: tuple[str, ...] = ()
    success: bool | None = None
    secret: bool = False
    fate: Fate | None = None
    kinds: frozenset[str] = frozenset()
    seconds: int | None = None
    """How far into a recording it comes."""
    speaker: Speaker = SOMEONE
    """Only talk has one."""

    @property
    def when(self) -> str:
        if self.seconds is None:
            return f"{self.at.astimezone():%H:%M}"
        return str(timedelta(seconds=self.seconds))

    @property
    def speaker_label(self) -> str:
        """What goes before the words, such as "Reyna:". It is empty if nobody is named."""
        return f"{self.speaker.name}:" if self.speaker.name else ""

    @property
    def marks(self) -> list[str]:
        return [*(["secret"] if self.secret else []), *filter(None, [self.fate])]

    @property
    def reading(self) -> str:
        """What was understood, unless that is just what was heard, and the dice."""
        understood = "" if key(self.understood) == key(self.heard) else self.understood
        return " · ".join(filter(None, [understood, ", ".join(self.dice)]))

    def involves(self, hero: str) -> bool:
        """Whether it names the hero, or was said by their player."""
        if self.speaker.hero == hero:
            return True
        text = joined(self.heard, self.understood, self.reply, *self.details)
        return re.search(rf"(?<!\w){re.escape(hero)}(?!\w)", text, re.IGNORECASE) is not None


@dataclass(frozen=True)
class Passage:
    """The lines of one round, with the headings that are new at it."""

    scene: str
    round: str
    lines: list[Line]


def passages(lines: Iterable[Line]) -> Iterator[Passage]:
    last = Place()
    for place, run in groupby(lines, key=lambda line: line.place):
        yield Passage(_heading(place, last), f"Round {place.round}" if place.round else "", [*run])
        last = place


def _heading(place: Place, last: Place) -> str:
    """A scene that is set again needs no second heading, unless its rounds start over."""
    if (place.scene, place.turnover) == (last.scene, last.turnover):
        return ""
    if not place.scene or place.scene.casefold() != last.scene.casefold():
        return sentence(place.scene or "new scene")
    return sentence(f"{place.scene}, again") if last.round else ""


def for_the_gm(exchange: Exchange, place: Place) -> Line | None:
    if not exchange.shown:
        return None
    reply, *details = exchange.shown.splitlines()
    rolls = exchange.facts(events.Rolled)
    return Line(
        exchange.session,
        exchange.at,
        exchange.source,
        place,
        exchange.heard,
        gist(exchange.command) if exchange.command else "",
        tuple(thrown(roll.notation, roll.faces) for roll in rolls if roll.faces),
        reply,
        tuple(details),
        exchange.success,
        exchange.secret,
        exchange.fate,
        frozenset(_kinds(exchange)),
    )


def of_talk(talk: Talk, place: Place) -> Line:
    place = Place(f"Recording: {talk.recording}") if talk.recording else place
    return Line(
        talk.session,
        talk.at,
        "talk",
        place,
        talk.text,
        kinds=frozenset(["talk"]),
        seconds=talk.seconds,
        speaker=talk.speaker,
    )


def gist(command: Command) -> str:
    """'attempt: str, Krodar, hard, on door'."""
    slots = ((name, value) for name, value in command.slots.items() if name not in _BOOKKEEPING)
    parts = ", ".join(
        joined(
            name.replace("_", " ") if name == "on" or isinstance(value, int) else "", _plain(value)
        )
        for name, value in slots
        if name != "text"  # A note is there twice already.
    )
    return ": ".join(filter(None, [command.name.replace("_", " "), parts]))


def thrown(notation: str, faces: Iterable[int]) -> str:
    return f"{notation} [{', '.join(map(str, faces))}]"


def _plain(value: Value) -> str:
    if not isinstance(value, tuple):
        return str(value).replace("_", " ")
    several = all(isinstance(each, tuple) for each in value)
    return (", " if several else " ").join(map(_plain, value))


def _kinds(exchange: Exchange) -> Iterator[str]:
    for kind, facts in _FACTS_OF_KIND.items():
        if any(map(exchange.facts, facts)):
            yield kind
    if exchange.secret or exchange.secret_reading:
        yield "secrets"
    if exchange.fate or exchange.rewind:
        yield "undone or corrected"
