"""Takes the companion's own voice out of the microphone's frames."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from companion.speech.audio import RATE, Samples
from companion.speech.listening.alignment import PlayedSound, best_match, convolved
from companion.speech.listening.echo import EARLY, PARTS, EchoFilter, energy
from companion.speech.listening.own_tones import ToneSpotter
from companion.speech.listening.scraps import ScrapFilter
from companion.speech.messages import ToneStarted
from companion.speech.recognition.voice_activity import FRAME, frames
from companion.speech.thresholds import Thresholds

_RING = PARTS * FRAME
_LONGEST_RING = _RING + RATE // 4
# A shorter sound may be missed, and so does not show that there is no echo.
_SURELY_HEARD = RATE // 2
# The two processes' timestamps may make an echo seem to come this long before its sound.
_SLACK_SECONDS = 0.2
# These shares of each error in timing go to correct the place and the pace of our voice.
_PLACE_GAIN, _PACE_GAIN = 0.7, 0.08
_MOST_DRIFT = 0.003
_SAME_DELAY = 0.4  # Samples. A smaller error is left to those corrections.
_NEWLY_PLACED = RATE // 2
_POOR_SHARE_LEFT = 0.1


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
    """It holds more than noise and the scraps of our voice would account for."""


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
        self._count = 0  # Samples so far
        self._held = 0  # Of the recent frames
        self._explained_run = math.inf  # Frames since the last that was someone's
        self._expects_echo = True  # With headphones there is none.
        self._tones = ToneSpotter(thresholds.longest_echo_delay_seconds + _RING / RATE)
        self._pace = 1.0

    def start(self, at: float, samples: Samples) -> None:
        self._sounds.append(PlayedSound(at, samples))

    def start_tone(self, tone: ToneStarted) -> None:
        self._tones.start(tone)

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
        self._forget_old_sounds(at)
        self._recent.append(caught := _Caught(frame, self._count, frame, CleanFrame(frame, at)))
        self._held += 1
        self._clean(caught)
        if not any(sound.start - _SLACK_SECONDS < at for sound in self._sounds):
            return self._release()
        if caught.is_unexplained or self._may_be_misplaced(caught):
            self._look_for_our_voice()
        return [] if self._is_in_doubt() else self._release()

    def _may_be_misplaced(self, caught: _Caught) -> bool:
        """A sound is placed on its first moments, so a poor result soon after gets another look."""
        arrivals = (sound.arrival for sound in self._sounds if sound.arrival is not None)
        is_new = any(0 < caught.end - arrival < _NEWLY_PLACED for arrival in arrivals)
        return is_new and energy(caught.remainder) > _POOR_SHARE_LEFT * energy(caught.raw)

    def _forget_old_sounds(self, at: float) -> None:
        for sound in self._sounds:
            if not self._may_still_ring(sound, at):
                self._sounds = [each for each in self._sounds if each is not sound]
                if sound.arrival is not None or len(sound.samples) > _SURELY_HEARD:
                    self._expects_echo = sound.arrival is not None

    def _may_still_ring(self, sound: PlayedSound, at: float) -> bool:
        if sound.arrival is not None:
            return self._count < sound.arrival + len(sound.samples) + _LONGEST_RING
        return at < sound.end + self._thresholds.longest_echo_delay_seconds + _RING / RATE

    def _held_frames(self) -> list[_Caught]:
        return list(self._recent)[len(self._recent) - self._held :]

    @property
    def _someone_is_talking(self) -> bool:
        return self._explained_run <= frames(self._thresholds.scraps_gap_seconds)

    def _is_in_doubt(self) -> bool:
        thresholds = self._thresholds
        if not any(each.is_unexplained for each in self._held_frames()):
            return False
        if starts := [sound.start for sound in self._sounds if sound.arrival is None]:
            latest = max(starts) + thresholds.longest_echo_delay_seconds
            is_due = self._expects_echo and self._held_frames()[0].clean.at < latest
            waits = is_due and not self._someone_is_talking
            wait = thresholds.echo_wait_seconds if waits else thresholds.echo_check_seconds
            return self._held < frames(wait)
        return not self._someone_is_talking and self._held < frames(thresholds.echo_check_seconds)

    def _release(self) -> list[CleanFrame]:
        held, self._held = self._held_frames(), 0
        unexplained = sum(each.is_unexplained for each in held)
        is_lasting = unexplained >= frames(self._thresholds.over_scraps_seconds)
        for caught in held:
            is_believed = is_lasting or self._someone_is_talking or not caught.has_echo
            is_someones = caught.is_unexplained and is_believed
            self._explained_run = 0 if is_someones else self._explained_run + 1
            caught.clean.may_be_speech = self._someone_is_talking or not caught.has_echo
        return [each.clean for each in held]

    def _clean(self, caught: _Caught) -> None:
        if self._filter and any(sound.arrival is not None for sound in self._sounds):
            subtraction = self._filter.subtract(caught.raw, self._played(caught.end, _RING + FRAME))
            caught.remainder, caught.has_echo = subtraction.remainder, True
            self._scraps.note_noise(caught.remainder)
            caught.clean.samples, caught.is_unexplained = self._scraps.clean(subtraction)
            self._keep_in_step(subtraction.earliness, caught.end)
        else:
            self._scraps.note_noise(caught.raw)
            caught.is_unexplained = self._scraps.stands_out(caught.raw)
        if self._tones.is_a_tone(caught.remainder, caught.clean.at):
            caught.has_echo, caught.is_unexplained = True, False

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
        to_place, to_move = self._thresholds.least_echo_clarities
        if best_match(remainder, played).clarity < (to_place if sound.arrival is None else to_move):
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
