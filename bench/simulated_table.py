"""A table on a simulated clock, whose microphone hears its own loudspeaker through a room.

The ears, the conversation and the playing of replies are the product's. The devices are not.
"""

import math
import random
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from bench.acoustics import carried, distorted, level, room_response
from bench.table import set_table
from companion.app.hearing import foresee, overhear
from companion.app.replying import ReplyPlayer
from companion.speech.audio import RATE, Samples, resample
from companion.speech.listening.ears import Ears
from companion.speech.messages import (
    Expected,
    Heard,
    OwnVoiceNews,
    PlayRequest,
    VoiceEnded,
    VoiceStarted,
)
from companion.speech.recognition.model import Model
from companion.speech.recognition.voice_activity import FRAME, FRAME_SECONDS
from companion.speech.synthesis import tones
from companion.speech.synthesis.resuming import BARELY_BEGUN_SECONDS, NEARLY_OVER_SECONDS, resume_at
from companion.speech.thresholds import Thresholds
from companion.storage.journal import Exchange

TALK_LEVEL = 0.03
# From a frame's reaching the microphone to the loudspeaker's process acting on it.
_REACTION_SECONDS = 0.04
_FINER = 4


@dataclass(frozen=True)
class Acoustics:
    reply_decibels: float = 0
    """How much louder than a person the reply is, at the microphone."""
    delay_seconds: tuple[float, float] = (0.06, 0.1)
    """Each sound is heard after a delay in this range, and a pause takes as long."""
    drift: float = 6e-5
    drive: float = 1
    ring_seconds: float = 0.5
    noise_decibels: float = -30


class Air:
    """All that the microphone is yet to hear."""

    def __init__(self) -> None:
        self._sound, self._first = np.zeros(0, np.float32), 0

    def add(self, sound: Samples, at: float) -> None:
        start = round(at * RATE) - self._first
        sound, start = sound[max(-start, 0) :], max(start, 0)
        self._sound = np.pad(self._sound, (0, max(start + len(sound) - len(self._sound), 0)))
        self._sound[start : start + len(sound)] += sound

    def take_frame(self) -> Samples:
        frame, self._sound = self._sound[:FRAME], self._sound[FRAME:]
        self._first += FRAME
        return np.pad(frame, (0, FRAME - len(frame)))


@dataclass
class Playing:
    request: PlayRequest
    started: float
    skipped_seconds: float
    delay: float
    emitted: Samples

    @property
    def ends(self) -> float:
        return self.started + len(self.emitted) / RATE


@dataclass
class SimulatedSpeaker:
    air: Air
    acoustics: Acoustics
    chance: random.Random
    voice: Callable[[str], Samples]
    report: Callable[[OwnVoiceNews], None]
    now: float = 0
    playing: Playing | None = None
    waiting: deque[PlayRequest] = field(default_factory=deque)
    is_paused: bool = False
    paused_at: list[float] = field(default_factory=list)
    """When the room fell silent, for each pause."""
    finished: list[str] = field(default_factory=list)
    """The replies that were said to their end."""

    def __post_init__(self) -> None:
        self.move()

    def move(self) -> None:
        self._response = room_response(self.chance, self.acoustics.ring_seconds)

    def prepare(self, text: str) -> None:
        self.voice(text)

    def say(self, text: str, tone: str | None = None) -> None:
        self.waiting.append(PlayRequest(text, tone))

    def pause(self) -> None:
        self.is_paused = True
        if playing := self.playing:
            self.paused_at.append(self.now + _REACTION_SECONDS + playing.delay)
            seconds = playing.skipped_seconds + self._cut(playing)
            if playing.ends - self.now - _REACTION_SECONDS < NEARLY_OVER_SECONDS:
                self.finished.append(playing.request.text)
            else:
                self.waiting.appendleft(replace(playing.request, paused_at_seconds=seconds))

    def resume(self) -> None:
        self.is_paused = False

    def skip(self) -> None:
        if playing := self.playing:
            if playing.skipped_seconds + self.now - playing.started > BARELY_BEGUN_SECONDS:
                self._cut(playing)
        elif self.waiting and (self.waiting[0].paused_at_seconds or 0) > BARELY_BEGUN_SECONDS:
            self.waiting.popleft()

    def hush(self) -> None:
        self.waiting.clear()
        self.is_paused = False
        if self.playing:
            self._cut(self.playing)

    def advance(self, now: float) -> None:
        self.now = now
        if self.playing and now >= self.playing.ends:
            self.finished.append(self.playing.request.text)
            self.playing = None
            self.report(VoiceEnded(now, reply=True))
        if self.waiting and not (self.playing or self.is_paused):
            self._start(self.waiting.popleft())

    def _start(self, request: PlayRequest) -> None:
        started, delay = self.now, self.chance.uniform(*self.acoustics.delay_seconds)
        if request.tone:
            tone = tones.tone(request.tone, RATE)
            self.air.add(self._echo(self._emitted(tone, like=self.voice("Time!"))), started + delay)
            self.report(tones.started(request.tone, started))
            started += len(tone) / RATE
        if request.text:
            speech = self.voice(request.text)
            first = resume_at(speech, RATE, request.paused_at_seconds or 0)
            emitted = self._emitted(speech[first:], like=speech)
            self.playing = Playing(
                replace(request, tone=None), started, first / RATE, delay, emitted
            )
            self.air.add(self._echo(emitted), started + delay)
            is_resumed = request.paused_at_seconds is not None
            self.report(VoiceStarted(started, speech[first:], is_resumed=is_resumed))

    def _cut(self, playing: Playing) -> float:
        """Take the rest of the sound back out of the air, and return how much was played."""
        seconds = max(self.now + _REACTION_SECONDS - playing.started, 0)
        rest = playing.emitted.copy()
        rest[: round(seconds * RATE)] = 0
        self.air.add(-self._echo(rest), playing.started + playing.delay)
        self.playing = None
        self.report(VoiceEnded(self.now, reply=True, cut_after_seconds=seconds))
        return seconds

    def _emitted(self, sound: Samples, like: Samples) -> Samples:
        """The sound as the speaker makes it, at the volume that suits the speech `like`."""
        acoustics, peak = self.acoustics, np.abs(like).max()
        loudness = TALK_LEVEL * 10 ** (acoustics.reply_decibels / 20)
        gain = loudness / level(distorted(like / peak, acoustics.drive))
        # No delay is a whole number of samples, and the two clocks do not agree.
        fine = np.pad(
            resample(sound / peak, RATE, _FINER * RATE), (self.chance.randrange(_FINER), 0)
        )
        bent = gain * distorted(fine, acoustics.drive)
        return resample(bent, _FINER * RATE, RATE * (1 + acoustics.drift))

    def _echo(self, emitted: Samples) -> Samples:
        return carried(emitted, self._response)


class SimulatedTable:
    def __init__(
        self, model: Model, voice: Callable[[str], Samples], acoustics: Acoustics, seed: int
    ) -> None:
        """`voice` makes the sound of a reply, and must make the same one each time."""
        self.now, self.acoustics, self.chance = 0.0, acoustics, random.Random(seed)
        self.conversation = set_table(None, dry_run=True, clock=lambda: self.now)
        self.ears = Ears(model, self.conversation.interpreter.language, Thresholds())
        self._air, self._noise = Air(), np.random.default_rng(seed)
        self.speaker = SimulatedSpeaker(self._air, acoustics, self.chance, voice, self.ears.take)
        self._replies = ReplyPlayer(self.speaker)
        self._seats: dict[str, Samples] = {}
        self._talk_ends = 0.0
        self.heard: list[Heard] = []
        self.answered: list[Exchange] = []

    def from_seat(self, who: str, sound: Samples) -> Samples:
        """The sound as it reaches the microphone from where that person sits."""
        if who not in self._seats:
            self._seats[who] = room_response(self.chance, self.acoustics.ring_seconds)
        return carried(sound * (TALK_LEVEL / level(sound)), self._seats[who])

    def speak(self, who: str, sound: Samples, after: float = 0) -> None:
        self._air.add(self.from_seat(who, sound), self.now + after)
        self._talk_ends = max(self._talk_ends, self.now + after + len(sound) / RATE)

    def noise(self, count: int) -> Samples:
        loudness = TALK_LEVEL * 10 ** (self.acoustics.noise_decibels / 20)
        return self._noise.standard_normal(count, np.float32) * np.float32(loudness)

    def run(self, seconds: float) -> None:
        for _ in range(math.ceil(seconds / FRAME_SECONDS)):
            self._step()

    def run_until_quiet(self, seconds: float = 2) -> None:
        """Go on until nobody has spoken, and no reply has played or waited, for so long."""
        quiet_from = self.now
        while self.now < max(quiet_from, self._talk_ends) + seconds:
            self._step()
            if self.speaker.playing or self.speaker.waiting:
                quiet_from = self.now

    def _step(self) -> None:
        self.now += FRAME_SECONDS
        self.speaker.advance(self.now)
        for message in self.ears.feed(self._air.take_frame() + self.noise(FRAME), self.now):
            self._replies.note(message)
            if isinstance(message, Expected):
                foresee(self.conversation, message, self.ears.take)
            elif isinstance(message, Heard):
                self._answer(message)

    def _answer(self, heard: Heard) -> None:
        exchange = overhear(self.conversation, heard)
        self.heard.append(heard)
        if exchange.status != "ignored":
            self.answered.append(exchange)
        self._replies.play(exchange, self.conversation.game, heard)
