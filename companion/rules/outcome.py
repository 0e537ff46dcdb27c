"""What a rule comes to: a reply, and the facts behind it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from companion.dice import Roll
from companion.language import Command
from companion.rules.reply import FOR_PLAYERS, SAID, Audience, Kind, Reply, Words, parts, say
from companion.scene import Call, Scene, fold
from companion.scene.events import Event
from companion.scene.knowledge import hidden

Signal: TypeAlias = Literal["soft", "secret", "warning", "alarm", "hush"]
"""For the speaker, besides the words: a tone to play, or to fall silent."""

A_SECRET = "a secret"
"""What undo calls anything that was not spoken."""


@dataclass(frozen=True, init=False)
class Outcome:
    """Only data. Nothing has happened until it is in the journal, so it may be thrown away."""

    reply: Reply
    events: Sequence[Event]
    rolls: Sequence[Roll]
    undo_as: str | None
    """What `undo` calls this, aloud. None if there is nothing to take back."""
    total: int | None
    success: bool | None
    signal: Signal | None
    secret: bool
    """The whole command is secret, with whatever this is added to."""
    calls: Sequence[Call]
    then: Sequence[Command]
    """What this sets off, in the same reply and the same undo."""

    def __init__(
        self,
        reply: Words = "",
        events: Sequence[Event] = (),
        rolls: Sequence[Roll] = (),
        details: Iterable[str] = (),
        undo_as: str | None = None,
        total: int | None = None,
        success: bool | None = None,
        *,
        excerpt: Iterable[str] = (),
        reading: str = "",
        working: str = "",
        signal: Signal | None = None,
        secret: bool = False,
        calls: Sequence[Call] = (),
        then: Sequence[Command] = (),
    ) -> None:
        """`details`, `excerpt`, `reading` and `working` add parts of those kinds to the reply."""
        vars(self).update(
            reply=say(
                reply,
                parts(Kind.DETAIL, details, Audience.GM),
                parts(Kind.EXCERPT, excerpt, Audience.GM),
                parts(Kind.READING, [reading]),
                parts(Kind.WORKING, [working]),
            ),
            events=tuple(events),
            rolls=tuple(rolls),
            undo_as=undo_as,
            total=total,
            success=success,
            signal=signal,
            secret=secret,
            calls=tuple(calls),
            then=tuple(then),
        )

    def __add__(self, more: "Outcome") -> "Outcome":
        """One after the other. The total, the verdict and the tone are the first one's."""
        return replace(
            self,
            reply=self.reply + more.reply,
            events=(*self.events, *more.events),
            rolls=(*self.rolls, *more.rolls),
            undo_as=self.undo_as or more.undo_as,
            secret=self.secret or more.secret,
            calls=(*self.calls, *more.calls),
            then=(*self.then, *more.then),
        )

    @property
    def words(self) -> Reply:
        """The first line of the reply, which is spoken as far as its audience allows."""
        return self.reply.only(SAID)

    def saying(self, *words: Words) -> "Outcome":
        """The same facts, with these words in place of its own."""
        return replace(self, reply=say(*words) + self.reply.without(SAID))

    def kept_on_screen(self, when: bool = True) -> "Outcome":
        """Nothing of it is spoken, though what it does is no secret."""
        if not when:
            return self
        return replace(self, reply=self.reply.to(Audience.GM), undo_as=self.undo_as and A_SECRET)

    def concealed(self) -> "Outcome":
        """Kept from the players, words and facts alike, until it is read out."""
        reading = self.reply.only({Kind.READING})
        # A table's entry has a reading of its own. A roll's is its verdict.
        if self.total is not None or not reading.only({Kind.READING}, FOR_PLAYERS):
            news = self.reply.only({Kind.NEWS, Kind.SETUP}, FOR_PLAYERS)
            reading = news.as_kind(Kind.READING) + reading
        return replace(
            self,
            reply=(self.reply.without({Kind.READING}) + reading).to(Audience.GM),
            events=[hidden(event) for event in self.events],
            rolls=[replace(roll, secret=True) for roll in self.rolls],
            undo_as=self.undo_as and A_SECRET,
            secret=False,
        )

    def after(self, scene: Scene) -> Scene:
        return fold(scene, self.events)
