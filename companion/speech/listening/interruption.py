"""Listens for "stop" under the companion's own voice."""

from collections.abc import Sequence

import numpy as np

from companion.language import Language, Phrases, Vocabulary
from companion.speech.audio import RATE, Samples
from companion.speech.listening import echo
from companion.speech.recognition.grammar_recogniser import GrammarRecogniser
from companion.speech.recognition.model import Model
from companion.speech.recognition.voice_activity import FRAME, VoiceDetector, frames
from companion.speech.thresholds import Thresholds

_STOP = Language('start: "companion"? "stop" "stop"? "talking"?', Vocabulary())


class StopSpotter:
    def __init__(self, model: Model, thresholds: Thresholds) -> None:
        self._recogniser = GrammarRecogniser(model, Phrases(_STOP), thresholds)
        self._detector, self._thresholds = VoiceDetector(), thresholds
        self._check_every = frames(thresholds.stop_check_every_seconds)

    def hears(self, caught: Sequence[Samples], played: Samples) -> bool:
        """Whether "stop" has just been said. `caught` is every frame since `played` began."""
        too_soon = len(caught) < frames(self._thresholds.stop_first_check_seconds)
        if too_soon or len(caught) % self._check_every != 0:
            return False
        sound = self._without_our_voice(caught, played)
        # Recognition is slow, so it waits until someone has said a word and has just stopped.
        if not self._word_has_just_ended(sound):
            return False
        phrase = self._recogniser.encode(sound).phrase()
        if not phrase:
            return False
        return phrase.whole and phrase.regret <= self._thresholds.most_stop_regret

    def _without_our_voice(self, caught: Sequence[Samples], played: Samples) -> Samples:
        thresholds = self._thresholds
        first = max(len(caught) - frames(thresholds.echo_fit_seconds), 0)
        sound = np.concatenate(caught[first:])
        longest_delay = round(thresholds.longest_echo_delay_seconds * RATE)
        rest = echo.cancel(sound, played, first * FRAME, longest_delay)
        rest = rest[-frames(thresholds.stop_window_seconds) * FRAME :]
        # The voice detector hears even the faintest scraps, unless a little noise covers them.
        noise = np.random.default_rng(0).standard_normal(len(rest), np.float32)
        rest += noise * sound.std() * thresholds.stop_masking_noise
        return rest

    def _word_has_just_ended(self, sound: Samples) -> bool:
        thresholds = self._thresholds
        self._detector.reset()
        chances = [self._detector(frame) for frame in sound.reshape(-1, FRAME)]
        voiced = [chance > thresholds.stop_speech_chance for chance in chances]
        pause = frames(thresholds.stop_pause_seconds)
        just_stopped = not any(voiced[-pause:]) and any(voiced[-pause - self._check_every :])
        return just_stopped and sum(voiced) >= frames(thresholds.stop_word_seconds)
