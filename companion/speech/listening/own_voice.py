"""Takes the companion's own voice out of the microphone's frames."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from companion.speech.audio import RATE, Samples
from companion.speech.listening.alignment import PlayedSound, best_match, convolved
from companion.speech.listening.echo import EARLY, PARTS, EchoFilter, energy
from companion.speech.listening.scraps import ScrapFilter
from companion.speech.recognition.voice_activity import FRAME, frames
from companion.speech.thresholds import Thresholds

_RING = PARTS * FRAME
# The two processes' timestamps may make an echo seem to come this long before its sound.
_SLACK_SECONDS = 0.2
# These shares of each error in timing go to correct the place and the pace of our voice.
_PLACE_GAIN, _PACE_GAIN = 0.7, 0.08
_MOST_DRIFT = 0.003
_SAME_DELAY = 1.5  # Samples. A smaller error is left to those corrections.


@dataclass
class CleanFrame:
    samples: Samples
    at: float
    may_be_speech: bool = True
    """This is false if it holds no more than scraps of our voice."""
    follows_a_leak: bool = False
    """The frames just before it have turned out to be our own voice."""


@dataclass
class _Caught:
    raw: Samples
    end: int
    """How many samples the microphone had given by the end of this frame."""
    remainder: Samples
    clean: CleanFrame
    has_echo: bool = False
    is_unexplained: bool = False


class OwnVoiceRemover:
    """Every frame that goes in comes out, in order. A few may be held back while we speak.

    A new sound in the microphone may be a person. It may also be our voice, come at a new delay
    or through a changed room. So it is held until there is enough to compare with what we played.
    """

    def __init__(self, thresholds: Thresholds) -> None:
        self._thresholds = thresholds
        self._sounds: list[PlayedSound] = []
        self._filter: EchoFilter | None = None
        self._scraps = ScrapFilter(thresholds)
        self._recent: deque[_Caught] = deque(maxlen=frames(thresholds.echo_search_seconds))
        self._count = self._held = self._explained = 0
        self._pace = 1.0

    def start(self, at: float, samples: Samples) -> None:
        self._sounds.append(PlayedSound(at, samples))

    def cut(self, seconds: float) -> None:
        """Only so much of the latest sound was played."""
        if self._sounds:
            self._sounds[-1].samples = self._sounds[-1].samples[: round(seconds * RATE)]

    def lose_place(self) -> None:
        """Some sound has been missed. The frames that are held are dropped, and the fit is kept."""
        self._recent.clear()
        self._held = 0
        for sound in self._sounds:
            sound.arrival = None

    def feed(self, frame: Samples, at: float) -> list[CleanFrame]:
        self._count += FRAME
        self._sounds = [each for each in self._sounds if self._may_still_ring(each, at)]
        self._recent.append(caught := _Caught(frame, self._count, frame, CleanFrame(frame, at)))
        self._held += 1
        if not any(sound.start - _SLACK_SECONDS < at for sound in self._sounds):
            self._scraps.note_noise(frame)
            caught.is_unexplained = self._scraps.stands_out(frame)
            return self._release()
        self._clean(caught)
        if caught.is_unexplained:
            self._look_for_our_voice()
        return [] if self._is_in_doubt() else self._release()

    def _release(self) -> list[CleanFrame]:
        held, self._held = list(self._recent)[len(self._recent) - self._held :], 0
        for caught in held:
            self._explained = 0 if caught.is_unexplained else self._explained + 1
            is_in_a_gap = self._explained <= frames(self._thresholds.scraps_gap_seconds)
            caught.clean.may_be_speech = is_in_a_gap or not caught.has_echo
        return [each.clean for each in held]

    def _may_still_ring(self, sound: PlayedSound, at: float) -> bool:
        if sound.arrival is None:
            return at < sound.end + self._thresholds.longest_echo_delay_seconds + _RING / RATE
        longest = self._thresholds.longest_echo_delay_seconds + 2 * _RING / RATE
        is_due = self._count < sound.arrival + len(sound.samples) + 1.5 * _RING
        return is_due and at < sound.end + longest

    def _is_in_doubt(self) -> bool:
        unexplained = [each.is_unexplained for each in self._recent]
        passed, held = unexplained[: -self._held], unexplained[-self._held :]
        if not any(held) or self._held >= frames(self._thresholds.echo_check_seconds):
            return False
        someone_is_talking = sum(passed[-6:]) >= 3
        return not someone_is_talking or any(sound.arrival is None for sound in self._sounds)

    def _clean(self, caught: _Caught) -> None:
        played = self._played(caught.end, _RING + FRAME)
        found = [sound for sound in self._sounds if sound.arrival is not None]
        if not (self._filter and found):
            self._scraps.note_noise(caught.raw)
            caught.is_unexplained = self._scraps.stands_out(caught.raw)
            return
        subtraction = self._filter.subtract(caught.raw, played)
        caught.remainder, caught.has_echo = subtraction.remainder, True
        self._scraps.note_noise(caught.remainder)
        caught.clean.samples, caught.is_unexplained = self._scraps.clean(subtraction)
        self._keep_in_step(subtraction.earliness, caught.end)

    def _keep_in_step(self, earliness: float, now: int) -> None:
        """Follow the drift between the speaker's clock and the microphone's."""
        drift = self._pace - 1 + _PACE_GAIN * earliness / FRAME
        pace = 1 + min(max(drift, -_MOST_DRIFT), _MOST_DRIFT)
        for sound in self._sounds:
            if sound.arrival is not None:
                place = (now - sound.arrival) * self._pace + _PLACE_GAIN * earliness
                sound.arrival = now - place / pace
        self._pace = pace

    def _played(self, end: int, count: int) -> Samples:
        """Our voice, as it should line up with the microphone's `count` samples before `end`."""
        played = np.zeros(count, np.float32)
        for sound in self._sounds:
            if sound.arrival is not None:
                first = (end - count - sound.arrival) * self._pace
                played += sound.stretch(first, count, self._pace)
        return played

    def _look_for_our_voice(self) -> None:
        raw = np.concatenate([each.raw for each in self._recent])
        remainder = np.concatenate([each.remainder for each in self._recent])
        for sound in self._sounds:
            if self._find_in_same_room(sound, raw, remainder) or self._find_in_new_room(
                sound, raw, remainder
            ):
                self._clean_again(raw)
                return

    def _candidates(self, sound: PlayedSound, count: int) -> tuple[int, int]:
        """The first sample and the length of the part that the last `count` could have caught."""
        longest = self._thresholds.longest_echo_delay_seconds
        newest = (self._recent[-1].clean.at - sound.start - longest) * RATE
        return round(newest) - count, count + round((longest + _SLACK_SECONDS) * RATE)

    def _find_in_same_room(self, sound: PlayedSound, raw: Samples, remainder: Samples) -> bool:
        """Move the sound, if at another delay the fit that we have would leave clearly less."""
        if not self._filter:
            return False
        response = self._filter.response()
        first, count = self._candidates(sound, len(raw))
        match = best_match(raw, convolved(sound.piece(first - _RING, count + _RING), response))
        before, arrival = sound.arrival, self._arrival(first + match.place, raw)
        if before is not None and abs(before - arrival) < _SAME_DELAY:
            return False
        sound.arrival = arrival
        left = raw - convolved(self._played(self._count, len(raw) + _RING), response)
        is_better = energy(left) < self._thresholds.most_left_at_new_delay * energy(remainder)
        sound.arrival = arrival if is_better else before
        return is_better

    def _find_in_new_room(self, sound: PlayedSound, raw: Samples, remainder: Samples) -> bool:
        """Move the sound, if it can be made out at another delay in what the fit leaves."""
        first, count = self._candidates(sound, len(raw))
        played = sound.piece(first, count)
        if best_match(remainder, played).clarity < self._thresholds.least_echo_clarity:
            return False
        arrival = self._arrival(first + best_match(raw, played).place, raw) - EARLY
        if sound.arrival is not None and abs(sound.arrival - arrival) < EARLY:
            return False
        sound.arrival = arrival
        return True

    def _arrival(self, place: float, raw: Samples) -> float:
        """When a sound began, if it matches the latest samples from `place` on."""
        # As the clocks drift, the match is exact only where the sound is loudest.
        middle = float(np.average(np.arange(len(raw)), weights=np.square(raw) + 1e-12))
        return self._count - len(raw) + middle - (place + middle) / self._pace

    def _clean_again(self, raw: Samples) -> None:
        played = self._played(self._count - EARLY, len(raw))
        gain = float(raw @ raw / (played @ played + 1e-3))
        self._filter = self._filter or EchoFilter(gain)
        self._filter.try_afresh(gain)
        self._scraps.forget_echo()
        passed = list(self._recent)[: -self._held]
        taken_for_speech = sum(each.is_unexplained for each in passed)
        for caught in self._recent:
            caught.clean = CleanFrame(caught.raw, caught.clean.at)
            self._clean(caught)
        still_speech = sum(each.is_unexplained for each in passed)
        self._recent[-self._held].clean.follows_a_leak = still_speech < taken_for_speech / 2 - 1
