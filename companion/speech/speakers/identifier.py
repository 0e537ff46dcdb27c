"""Says whose some speech is, and where one speaker gives way to another."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from companion.common.speakers import A_PLAYER, SOMEONE, Speaker
from companion.speech.recognition.voice_activity import FRAME_SECONDS, SpeechBuffer, frames
from companion.speech.speakers.printing import HOP_SECONDS, Voiceprinter
from companion.speech.speakers.roster import Roster
from companion.speech.speakers.voiceprint import Voiceprint
from companion.speech.thresholds import Thresholds


@dataclass(frozen=True)
class Identity:
    speaker: Speaker = SOMEONE
    voiceprint: Voiceprint | None = None


class Identifier:
    """Until the GM's voice is learned, it does no work and everyone is unknown."""

    def __init__(self, thresholds: Thresholds) -> None:
        self.printer, self.roster = Voiceprinter(), Roster(thresholds)
        self._thresholds = thresholds

    def identify(self, speech: SpeechBuffer, end: int | None = None) -> Identity:
        """Judge the speech before the frame `end`, by its latest part if it is long."""
        voiced = [place for place in speech.voiced if end is None or place < end]
        if not (voiced and self.roster.knows_the_gm):
            return Identity()
        voiceprint = self.printer(speech.sound_of(voiced[-self._most_frames :]))
        return Identity(self.roster.whose(voiceprint), voiceprint)

    def met(self, identity: Identity) -> Speaker:
        """Learn from a finished utterance. Return its speaker, who may now have a number."""
        if not identity.voiceprint:
            return identity.speaker
        return self.roster.met(identity.voiceprint, identity.speaker)

    def first_change(self, speech: SpeechBuffer, among_all: bool = False) -> int | None:
        """The frame at which someone else takes over, if anyone does.

        Only the latest few seconds are searched, unless `among_all`.
        """
        voiced = speech.voiced if among_all else speech.voiced[-self._most_frames :]
        least = frames(self._thresholds.shortest_turn_seconds)
        if len(voiced) < 2 * least or not self.roster.knows_the_gm:
            return None
        moments = self.printer.moments(speech.sound_of(voiced))

        def speaker_of(start: int, end: int) -> Speaker:
            span = (round(each * FRAME_SECONDS / HOP_SECONDS) for each in (start, end))
            return self._surely_whose(self.printer.of(moments.between(*span)))

        step, reach = (frames(each) for each in self._thresholds.turn_step_and_reach_seconds)
        starts = range(0, len(voiced), step)
        around = [(max(start - reach, 0), start + step + reach) for start in starts]
        spans = np.rint(np.array(around) * FRAME_SECONDS / HOP_SECONDS).astype(int)
        fits = self.roster.fits(
            self.printer.rows(moments, spans), (step + 2 * reach) * FRAME_SECONDS
        )
        gaps = np.diff(voiced, prepend=voiced[0])
        steps = _changes(fits * step * FRAME_SECONDS, self._thresholds.turn_cost)

        cuts = [_at_longest_gap(gaps, starts[each], step) for each in steps]
        edges = [0, *(each for each in cuts if least <= each <= len(voiced) - least), len(voiced)]
        for (start, cut), (_, end) in pairwise(pairwise(edges)):
            if end - cut >= least and _differ(speaker_of(start, cut), speaker_of(cut, end)):
                return (voiced[cut - 1] + voiced[cut] + 1) // 2
        return None

    def _surely_whose(self, voiceprint: Voiceprint) -> Speaker:
        """A false change would cut a sentence in two, and any few words may be unlike anyone."""
        speaker, thresholds = self.roster.whose(voiceprint), self._thresholds
        if speaker == A_PLAYER:
            return (
                speaker if voiceprint.seconds >= thresholds.shortest_new_turn_seconds else SOMEONE
            )
        is_sure = self.roster.chances(voiceprint).get(speaker, 0) >= thresholds.turn_chance
        return speaker if is_sure else SOMEONE

    @property
    def _most_frames(self) -> int:
        return frames(self._thresholds.longest_identified_seconds)


def _changes(fits: NDArray[np.float64], cost: float) -> list[int]:
    """Find the steps at which the best run of voices changes, by Viterbi's algorithm.

    `fits` has a row for each step and a column for each voice.
    """
    totals, paths = fits[0].copy(), [list[int]() for _ in fits[0]]
    for step in range(1, len(fits)):
        best = int(totals.argmax())
        by_changing, path = totals[best] - cost, [*paths[best], step]
        paths = [
            path if by_changing > total else own for total, own in zip(totals, paths, strict=True)
        ]
        totals = np.maximum(totals, by_changing) + fits[step]
    return paths[int(totals.argmax())]


def _at_longest_gap(gaps: NDArray[np.int64], near: int, step: int) -> int:
    """Move a change to the longest pause close by, or leave it if there is none."""
    close = range(max(near - 2 * step, 0), min(near + 3 * step, len(gaps)))
    return max(close, key=lambda place: (gaps[place], -abs(place - near)))


def _differ(one: Speaker, other: Speaker) -> bool:
    return one != other and SOMEONE not in (one, other)
