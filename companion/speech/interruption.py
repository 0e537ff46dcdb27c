"""Listens for "stop" under the companion's own voice."""

from collections.abc import Sequence

import numpy as np

from companion.language import Language, Phrases, Vocabulary
from companion.speech import echo
from companion.speech.audio import Samples
from companion.speech.endpointing import FRAME, VoiceDetector
from companion.speech.model import Model
from companion.speech.recogniser import Recogniser

_STOP = Language('start: "companion"? "stop" "stop"? "talking"?', Vocabulary())
# Scraps of our own voice are always left, and one short word is easily found in them.
_MOST_REGRET = 4.5
_HISS = 0.02

# All in frames, of which there are about 31 to the second.
_CHECK_EVERY = 8
_ECHO_FITTED_OVER = 64
_SEARCHED = 40
_WORD = 5
_PAUSE = 3


class StopSpotter:
    def __init__(self, model: Model) -> None:
        self._recogniser, self._detector = Recogniser(model, Phrases(_STOP)), VoiceDetector()

    def hears(self, caught: Sequence[Samples], played: Samples) -> bool:
        """Call with each new frame: `caught` is every frame since `played` began."""
        if len(caught) % _CHECK_EVERY or len(caught) < 3 * _CHECK_EVERY:
            return False
        first = max(len(caught) - _ECHO_FITTED_OVER, 0)
        sound = np.concatenate(caught[first:])
        rest = echo.cancel(sound, played, first * FRAME)[-_SEARCHED * FRAME :]
        # The voice detector hears even the faintest scraps, unless a little hiss covers them.
        hiss = np.random.default_rng(0).standard_normal(len(rest), np.float32)
        rest += hiss * sound.std() * _HISS

        self._detector.reset()
        voiced = [self._detector(frame) > 0.5 for frame in rest.reshape(-1, FRAME)]
        # Recognition is dear, so it waits until someone has said a word and has just stopped.
        just_stopped = not any(voiced[-_PAUSE:]) and any(voiced[-_PAUSE - _CHECK_EVERY :])
        if sum(voiced) < _WORD or not just_stopped:
            return False
        hearing = self._recogniser.encode(rest).phrase()
        return hearing is not None and hearing.whole and hearing.regret <= _MOST_REGRET
