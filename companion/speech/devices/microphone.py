"""Sound from the microphone, for as long as it gives any."""

from collections.abc import Generator
from contextlib import closing
from typing import IO

import numpy as np

from companion.common.errors import Trouble
from companion.speech.audio import Samples
from companion.speech.child_process import ChildLost, ChildProcess

_PROCESS = f"{__package__}.microphone_process"
_OPENING_SECONDS = 8
_STALLED_SECONDS = 2


def blocks(name: str, log: IO[bytes] | None = None) -> Generator[tuple[Samples, float]]:
    """Yield blocks of sound at the recogniser's rate, each with the time that it ended."""
    with closing(ChildProcess(_PROCESS, name, log)) as microphone:
        try:
            yield microphone.receive(_OPENING_SECONDS)
            while True:
                yield microphone.receive(_STALLED_SECONDS)
        except ChildLost:
            raise Trouble(
                "The microphone has stopped. Check it, and I will find it again."
            ) from None


def decibels(sound: Samples) -> float:
    """Measure the sound's peak, where 0 is as loud as it goes."""
    return float(20 * np.log10(np.abs(sound).max(initial=1e-6)))
