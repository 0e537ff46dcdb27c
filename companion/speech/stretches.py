"""Cuts talk into stretches that Whisper can take. Silence never reaches it, as it would invent."""

from collections.abc import Iterator

from companion.speech.audio import Samples
from companion.speech.endpointing import Speech, frames
from companion.speech.messages import Stretch

# From each length of speech, the pause that ends it. The first outlasts the wait for a command.
_PAUSES = ((frames(26), 0), (frames(18), frames(0.06)), (frames(8), frames(0.3)), (0, frames(1)))


class Cutter:
    def __init__(self) -> None:
        self._speech, self._start, self._end = Speech(), 0.0, 0.0

    def feed(self, frame: Samples, chance_of_speech: float, at: float) -> Iterator[Stretch]:
        speech = self._speech
        self._start = self._start if len(speech) else at
        speech.add(frame, chance_of_speech)
        self._end = self._end if speech.quiet else at
        if any(len(speech) > length and speech.quiet >= pause for length, pause in _PAUSES):
            yield from self.finish()

    def finish(self) -> Iterator[Stretch]:
        if self._speech.is_a_word_long:
            yield Stretch(self._speech.sound(), self._start, self._end)
        if self._speech.quiet >= _PAUSES[-1][1]:
            self._speech.end()
        else:  # The moment before has been written already.
            self._speech = Speech()
