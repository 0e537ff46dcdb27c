"""Reads evenings and searches out of a campaign. It never writes."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from companion.common.wording import day_of
from companion.review import glance, lines, players
from companion.review.glance import Glance
from companion.review.lines import Line, Place
from companion.review.recap.collecting import story_of
from companion.review.recap.written import Recap, recap_of
from companion.rules import Game
from companion.scene import Scene
from companion.scene.events import SceneStarted
from companion.storage.journal import Exchange, Journal, Played, Replay, Session, Talk
from companion.storage.journal.search import Scope


@dataclass(frozen=True)
class Evening:
    session: Session
    lines: list[Line]
    glance: Glance | None = None
    """A search's matches have none."""
    heroes: Sequence[str] = ()
    recap: Recap | None = None
    """It has only what the players know, in the GM's version too."""

    @property
    def title(self) -> str:
        return title_of(self.session)


@dataclass(frozen=True)
class Transcript:
    campaign: str
    game: str
    for_players: bool
    evenings: Sequence[Evening]


def title_of(session: Session) -> str:
    return f"Session {session.number}, {day_of(session.started)}"


@dataclass(frozen=True)
class Archive:
    journal: Journal
    game: Game
    quoting: Collection[str] = ()
    """The commands that show what is elsewhere, and would be found along with it."""

    def evening(self, session: Session, for_players: bool = False) -> Evening:
        played = self.played(session)
        talk = [] if for_players else self.journal.talk.of(session.number)
        heroes = {hero.name: None for each in played for hero in each.after.heroes}
        heroes |= {each.speaker.hero: None for each in talk if each.speaker.hero}
        story = story_of(played, self.game)
        return Evening(
            session,
            list(_lines(session, played, talk, for_players)),
            glance.of(played, story if for_players else None),
            list(heroes),
            recap_of(story),
        )

    def played(self, session: Session) -> list[Played]:
        before, last = self.journal.sessions.span(session)
        return list(Replay(self.journal, self.game.opening, before).read_on(last))

    def scene_after(self, exchange: int) -> Scene:
        return Replay(self.journal, self.game.opening, exchange).history.scene

    def search(self, words: str, scope: Scope) -> list[Line]:
        """The latest matches, in the order that they were said.

        A hero's name finds both the lines that have it and all that their player said. If there
        is not room for them all, each kind is sure of half, so that neither hides the other.
        """
        exchanges = self.journal.search(words, scope, but=self.quoting)
        found = (_line(exchange, Place(), scope.public) for exchange in reversed(exchanges))
        by_words, by_speaker = list(filter(None, found)), []
        if not scope.public:
            by_words += _talk_matches(self.journal.talk.search(words, scope))
            by_speaker = _talk_matches(self.journal.talk.search_by_speaker(words, scope))
        if scope.most >= 0:
            by_words = _latest(by_words, scope.most - min(len(by_speaker), scope.most // 2))
            by_speaker = _latest(by_speaker, scope.most - len(by_words))
        return sorted(by_words + by_speaker, key=_order)

    def transcript(self, name: str, evenings: Sequence[Evening], for_players: bool) -> Transcript:
        title = self.game.titles[0]
        return Transcript(title if name == self.game.id else name, title, for_players, evenings)

    def close(self) -> None:
        self.journal.close()

    def by_evening(self, found: Iterable[Line]) -> list[Evening]:
        return [
            Evening(self.journal.sessions.numbered(number), list(run))
            for number, run in groupby(found, key=lambda line: line.session)
        ]


def _order(line: Line) -> tuple[int, bool, datetime]:
    return line.session, line.seconds is not None, line.at


def _latest(found: Iterable[Line], most: int) -> list[Line]:
    return list(deque(sorted(found, key=_order), maxlen=most))


def _talk_matches(latest_first: Sequence[Talk]) -> list[Line]:
    return [lines.of_talk(each, Place()) for each in reversed(latest_first)]


def _line(exchange: Exchange, place: Place, for_players: bool) -> Line | None:
    return (players.line if for_players else lines.for_the_gm)(exchange, place)


def _lines(
    session: Session, evening: Sequence[Played], talk: Sequence[Talk], for_players: bool
) -> Iterator[Line]:
    """Live talk comes where it was said. A recording's clock is its own, so it comes last."""
    live = deque(sorted((each for each in talk if not each.recording), key=lambda each: each.at))
    place = _place(evening[0].before, 0) if evening else Place()
    for played in evening:
        exchange = played.exchange
        while live and live[0].at <= exchange.at:
            yield lines.of_talk(live.popleft(), place)
        if session.is_long_before(exchange.at):  # A question in midweek.
            place = Place(f"later, on {day_of(exchange.at)}")
        elif exchange.stands:
            place = _place(played.after, place.turnover + len(exchange.facts(SceneStarted)))
        if line := _line(exchange, place, for_players):
            yield line
    recorded = (each for each in talk if each.recording)
    yield from (lines.of_talk(each, place) for each in (*live, *recorded))


def _place(scene: Scene, turnover: int) -> Place:
    return Place(scene.name or "", scene.turn.round, turnover)
