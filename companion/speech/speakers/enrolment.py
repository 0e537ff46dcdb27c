"""Makes one person's voiceprint from samples of their speech, and judges whether that worked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from companion.common.speakers import Speaker
from companion.speech.speakers.voiceprint import Voiceprint, averaged, likeness

WANTED_SECONDS = 11.0
"""The speech in about 15 seconds of talking, without its pauses."""
LEAST_SECONDS = 4.0

# A sample that is less like the rest than this was someone else's, or a noise.
_LEAST_LIKENESS = 0.2
_LEAST_SHARE_KEPT = 0.6
_CONFUSABLE_LIKENESS = 0.85


class Failure(Enum):
    TOO_LITTLE = auto()
    SEVERAL_VOICES = auto()


@dataclass(frozen=True)
class Enrolled:
    voiceprint: Voiceprint
    sounds_like: Speaker | None
    """Someone already learned, for whom they may be mistaken."""


def enrol(
    samples: Sequence[Voiceprint], others: Mapping[Speaker, Voiceprint]
) -> Enrolled | Failure:
    seconds = sum(each.seconds for each in samples)
    if seconds < LEAST_SECONDS:
        return Failure.TOO_LITTLE
    whole = averaged(samples)
    kept = [each for each in samples if likeness(each, whole) >= _LEAST_LIKENESS]
    if sum(each.seconds for each in kept) < _LEAST_SHARE_KEPT * seconds:
        return Failure.SEVERAL_VOICES
    voiceprint = averaged(kept)
    alike = (
        who for who, other in others.items() if likeness(voiceprint, other) > _CONFUSABLE_LIKENESS
    )
    return Enrolled(voiceprint, next(alike, None))
