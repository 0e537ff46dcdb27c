"""The roll call: whose turn it is to talk, and what comes of it. It has no sound of its own."""

import math
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from companion.commands.session.voices import NEEDS_THE_GM, voice_of
from companion.common.errors import Refusal, Trouble
from companion.common.speakers import THE_GM, Speaker
from companion.common.wording import joined, sentence
from companion.speech.speakers.enrolment import WANTED_SECONDS, Enrolled, Failure, enrol
from companion.speech.speakers.voiceprint import Voiceprint

SILENCE_SECONDS = 10
# With no voice to say it, this is the time to read whose turn it is, and for the last one to stop.
READING_SECONDS = 4
_LONGEST_ANNOUNCEMENT_SECONDS = 40
_LONGEST_TURN_SECONDS = 60

_CONSENT = "I keep no sound. To be left out, stay silent."
_GMS_TOPIC = "Describe a tavern, as you would in play"
_TOPICS = (
    "Tell us what your hero looks like",
    "Tell us what your hero carries, and why",
    "Tell us where your hero grew up",
    "Tell us about the best meal you had this year",
)
_FAILURES = {
    Failure.TOO_LITTLE: "I heard too little.",
    Failure.SEVERAL_VOICES: "I heard more than one voice.",
}


@dataclass(frozen=True)
class Person:
    speaker: Speaker
    called: str


@dataclass(frozen=True)
class RollCallView:
    called: str
    place: int
    people: int
    topic: str
    progress: float
    """This runs from 0 to 1."""
    is_listening: bool


@dataclass
class _Turn:
    person: Person
    is_second_try: bool = False
    samples: list[Voiceprint] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        return sum(each.seconds for each in self.samples)

    @property
    def own_samples(self) -> list[Voiceprint]:
        """The first sample may begin with the last words of whoever spoke before."""
        return self.samples[1:]


class RollCall:
    """It runs by the clock and the samples alone, since no words are made out meanwhile."""

    def __init__(
        self,
        people: Sequence[Person],
        known: Mapping[Speaker, Voiceprint],
        keep: Callable[[Speaker, Voiceprint], None],
        announce: Callable[[str], None],
        clock: Callable[[], float],
    ) -> None:
        self._people, self._known = people, dict(known)
        self._keep, self._say, self._clock = keep, announce, clock
        self._waiting = deque(people)
        self._turn: _Turn | None = None
        self._awaits_voice = True
        self._listens_from, self._last_sample_at = math.inf, -math.inf
        self.is_over = False
        self._next_turn(_CONSENT)

    @property
    def view(self) -> RollCallView | None:
        if not (turn := self._turn):
            return None
        return RollCallView(
            turn.person.called,
            self._place,
            len(self._people),
            self._topic(turn.person),
            min(turn.seconds / WANTED_SECONDS, 1),
            self._is_listening,
        )

    def take(self, sample: Voiceprint) -> None:
        if self._turn and self._is_listening:
            self._turn.samples.append(sample)
            self._last_sample_at = self._clock()
            if self._turn.seconds >= WANTED_SECONDS:
                self._judge(self._turn)

    def voice_started(self) -> None:
        """Our own voice has begun. Until the announcement, whoever spoke before may talk on."""
        if self._turn and self._awaits_voice:
            self._turn.samples.clear()
        self._awaits_voice = False
        self._listens_from = self._clock() + _LONGEST_ANNOUNCEMENT_SECONDS

    def voice_ended(self) -> None:
        if not self._awaits_voice:  # Otherwise it is the end of something that was cut short.
            self._listens_from = self._clock()

    def hold(self) -> None:
        """Nothing can be heard yet, so this is nobody's silence."""
        self._listens_from = max(self._listens_from, self._clock())

    def tick(self) -> None:
        now, turn = self._clock(), self._turn
        if not turn:
            # The last speaker talks on until they are told, and that must not become a command.
            self.is_over |= self._is_listening
            return
        is_silent = now - max(self._last_sample_at, self._listens_from) > SILENCE_SECONDS
        if is_silent and not turn.own_samples:
            self.skip()
        elif is_silent or now - self._listens_from > _LONGEST_TURN_SECONDS:
            self._judge(turn)

    def skip(self) -> None:
        if self._turn:
            self._next_turn(f"Skipping {self._turn.person.called}.")

    def cancel(self, reason: str = "") -> None:
        """End at once. The voices that were learned so far are kept."""
        if self._turn:
            self._turn = None
            self._announce(joined(reason, "Roll call stopped.", self._warning))
        self.is_over = True

    def _judge(self, turn: _Turn) -> None:
        others = {who: each for who, each in self._known.items() if who != turn.person.speaker}
        result = enrol(turn.own_samples, others)
        if isinstance(result, Failure):
            fault = _FAILURES[result]
        elif result.sounds_like and not turn.is_second_try:
            fault = f"That sounded like {voice_of(result.sounds_like)}."
        else:
            self._learn(turn.person, result)
            return
        if turn.is_second_try:
            self._next_turn(f"{fault} Skipping {turn.person.called}.")
            return
        self._turn = _Turn(turn.person, is_second_try=True)
        self._announce(f"{fault} Once more, {turn.person.called} alone, and keep talking.")

    def _learn(self, person: Person, result: Enrolled) -> None:
        try:
            self._keep(person.speaker, result.voiceprint)
        except (Refusal, Trouble) as failure:
            self._next_turn(f"I couldn't keep that voice. {failure}")
            return
        self._known[person.speaker] = result.voiceprint
        alike = (
            f", though it is much like {voice_of(result.sounds_like)}" if result.sounds_like else ""
        )
        self._next_turn(f"Thank you, I know your voice{alike}.")

    def _next_turn(self, news: str) -> None:
        if not self._waiting:
            self._turn = None
            self._announce(joined(news, "Roll call over.", self._warning))
            return
        self._turn = _Turn(person := self._waiting.popleft())
        length = "talk for 15 seconds, until I stop you" if self._place == 1 else "your turn"
        call = sentence(f"{person.called}, {length}. {self._topic(person)}.")
        self._announce(joined(news, call))

    def _announce(self, text: str) -> None:
        self._awaits_voice = True
        self._listens_from = self._clock() + READING_SECONDS
        self._say(text)

    def _topic(self, person: Person) -> str:
        return _GMS_TOPIC if person.speaker == THE_GM else _TOPICS[self._place % len(_TOPICS)]

    @property
    def _place(self) -> int:
        return len(self._people) - len(self._waiting)

    @property
    def _is_listening(self) -> bool:
        return self._clock() >= self._listens_from

    @property
    def _warning(self) -> str:
        return NEEDS_THE_GM if self._known and THE_GM not in self._known else ""
