"""Where a reply that was paused goes on from."""

import numpy as np

from companion.speech.audio import Samples

BARELY_BEGUN_SECONDS = 0.4
"""A reply that was paused so soon has told the table nothing yet."""
NEARLY_OVER_SECONDS = 0.12
"""One with only so much left has told it everything."""

# The last moments were talked over, so they are said again.
_LEAST_REPEAT_SECONDS, _MOST_REPEAT_SECONDS = 0.35, 1.0
_GAP_SECONDS = 0.04


def resume_at(speech: Samples, rate: int, paused_at_seconds: float) -> int:
    """Return the quietest sample of a little before the pause, which is likely between words."""
    if paused_at_seconds < _MOST_REPEAT_SECONDS:
        return 0
    first = round((paused_at_seconds - _MOST_REPEAT_SECONDS) * rate)
    last = round((paused_at_seconds - _LEAST_REPEAT_SECONDS) * rate)
    gap = round(_GAP_SECONDS * rate)
    running = np.cumsum(np.square(speech[first:last], dtype=np.float64))
    if len(running) <= gap:
        return 0
    return first + int((running[gap:] - running[:-gap]).argmin()) + gap // 2
