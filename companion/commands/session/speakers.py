"""Who has been speaking lately, and what commands ask of the ears. None of it is stored."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeAlias

from companion.common.speakers import SOMEONE, Speaker
from companion.speech.speakers.voiceprint import Voiceprint
from companion.storage.journal import Exchange

RECENT_SECONDS = 30
_TYPING_PAUSE_SECONDS = 3
_REMEMBERED = 30


@dataclass(frozen=True)
class VoiceHeard:
    """What the ears made of an utterance, apart from its words."""

    at: float
    voiceprint: Voiceprint | None


@dataclass(frozen=True)
class Utterance:
    number: int
    at: float
    speaker: Speaker
    voice: VoiceHeard | None
    carried_out: tuple[datetime, ...]
    """The times of the exchanges that did something because of it."""


@dataclass(frozen=True)
class StartRollCall:
    people: tuple[Speaker, ...]


@dataclass(frozen=True)
class CorrectSpeaker:
    utterance: Utterance
    speaker: Speaker


EarsRequest: TypeAlias = StartRollCall | CorrectSpeaker


class Speakers:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.has_microphone = False
        self.current: Speaker = SOMEONE
        """Whose phrase is being answered. What is typed is the GM's."""
        self._utterances: deque[Utterance] = deque(maxlen=_REMEMBERED)
        self._by_exchange: deque[tuple[datetime, Speaker]] = deque(maxlen=_REMEMBERED)
        self._requests: list[EarsRequest] = []
        self._key_pressed_at = self._typing_since = -math.inf

    @property
    def by_exchange(self) -> dict[datetime, Speaker]:
        """Who said each of the latest exchanges that were spoken, by its time."""
        return dict(self._by_exchange)

    @property
    def latest(self) -> Speaker | None:
        """Whoever a correction would be about, if they spoke recently."""
        utterance = self.to_correct()
        return utterance.speaker if utterance else None

    def note(self, exchanges: Iterable[Exchange]) -> None:
        self._by_exchange.extend((each.at, self.current) for each in exchanges)

    def note_utterance(self, exchanges: Iterable[Exchange], voice: VoiceHeard | None) -> None:
        """Make the current phrase the one that "that was me" is about."""
        done = tuple(each.at for each in exchanges if each.status == "done")
        number = self._utterances[-1].number + 1 if self._utterances else 1
        self._utterances.append(Utterance(number, self._clock(), self.current, voice, done))

    def note_key(self) -> None:
        if not self._is_typing:
            self._typing_since = self._clock()
        self._key_pressed_at = self._clock()

    def note_typed(self) -> None:
        self._key_pressed_at = -math.inf

    def to_correct(self, number: int | None = None) -> Utterance | None:
        """Return the one of that number, or else the latest, if it is recent.

        The table talks on while the GM types, so what was said since they began is passed over.
        """
        until = self._typing_since if self._is_typing else self._clock()
        for each in reversed(self._utterances):
            if each.number == number or (number is None and 0 <= until - each.at <= RECENT_SECONDS):
                return each
        return None

    def forget(self) -> None:
        self._utterances.clear()

    def request(self, request: EarsRequest) -> None:
        if isinstance(request, CorrectSpeaker):
            corrected = replace(request.utterance, speaker=request.speaker)
            self._utterances[self._utterances.index(request.utterance)] = corrected
        self._requests.append(request)

    def take_requests(self) -> list[EarsRequest]:
        requests, self._requests = self._requests, []
        return requests

    @property
    def _is_typing(self) -> bool:
        return self._clock() - self._key_pressed_at <= _TYPING_PAUSE_SECONDS
