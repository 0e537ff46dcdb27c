"""The companion's voice."""

import io
import re
from contextlib import closing
from pathlib import Path
from typing import IO

import numpy as np
import soundfile

from companion.common.errors import Trouble
from companion.speech import piper_voices
from companion.speech.audio import Samples, mono, resample
from companion.speech.child import Child, Gone
from companion.speech.settings import Settings

SECONDS = 15
_NO_VOICE = "No voice. On Linux, run: sudo apt install espeak-ng"
_NO_PIPER = "Piper's voice failed. Go online and run: companion setup --afresh"

# What the voices would otherwise spell out, misread, or take for their own markup.
_FOR_THE_EAR = (
    (r"[\[\]<>]", " "),
    (r"(?<![\w-])-(?=\d)", "minus "),
    (r"\bHP\b", "hit points"),
    (r"\bGM\b", "G M"),
)


def for_the_ear(text: str) -> str:
    for pattern, words in _FOR_THE_EAR:
        text = re.sub(pattern, words, text)
    return text


def system_voices(log: IO[bytes] | None = None) -> list[str]:
    with closing(Child("tts_process", ("", Settings.rate), log)) as child:
        child.send(None)
        try:
            return list(child.receive(SECONDS))
        except Gone:
            raise Trouble(_NO_VOICE) from None


class Voice:
    def __init__(self, name: str = "", words_a_minute: int = Settings.rate) -> None:
        self._voice = piper_voices.find(name) if name in piper_voices.NAMES else name
        self._words_a_minute = words_a_minute
        self._child: Child | None = None

    def get_ready(self) -> Child:
        """Start the process now, so that the next reply does not wait for it."""
        self._child = self._child or Child("tts_process", (self._voice, self._words_a_minute))
        return self._child

    def speech(self, text: str, rate: int) -> Samples:
        child, by_piper = self.get_ready(), isinstance(self._voice, Path)
        child.send(for_the_ear(text))
        try:
            file = io.BytesIO(child.receive(SECONDS))
            channels, its_rate = soundfile.read(file, dtype="float32", always_2d=True)
        except (Gone, soundfile.LibsndfileError) as error:
            self.close()
            raise Trouble(_NO_PIPER if by_piper else _NO_VOICE) from error
        if not by_piper:
            self.close()
        # Only "stop" is heard while this plays, so silence at either end would cost the GM time.
        samples = mono(channels)
        audible = np.flatnonzero(np.abs(samples) > 0.002)
        spoken = samples[audible[0] : audible[-1] + 1] if audible.size else samples[:1]
        return resample(spoken, its_rate, rate)

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None
