"""Tries each link from the microphone to the speaker, and says what to fix."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from companion.common.errors import Trouble
from companion.conversation import Conversation
from companion.speech import capture, loading
from companion.speech.audio import RATE, Samples
from companion.speech.messages import Fault, FromSpeaker, Heard
from companion.speech.settings import Settings
from companion.speech.speaker import Speaker

if TYPE_CHECKING:
    from companion.speech.ears import Ears

PHRASES = ("roll 2d6 plus 3", "timer 3 rounds", "countdown 10 minutes")

_MISHEARD = "Move closer, or try a larger model: companion settings --model small"

_SECONDS_A_PHRASE = 12
_TOO_QUIET_DECIBELS = -32
_LEAST_DECIBELS_OVER_THE_ROOM = 12
_CLIPPED_ABOVE, _MOST_CLIPPED = 0.99, 0.002


@dataclass
class Doctor:
    settings: Settings
    conversation: Conversation
    """A dry run, so that nothing said here is kept."""
    log: Path
    tell: Callable[[str], object]
    faults: list[str] = field(default_factory=list)

    def examine(self) -> None:
        self._speaker()
        ears = self._model()
        try:
            with (
                self.log.open("ab") as log,
                closing(capture.blocks(self.settings.microphone, log)) as blocks,
            ):
                next(blocks)
                self._note("Microphone", f"{self.settings.microphone or 'the default'} is open.")
                if ears:
                    self._level([self._phrase(phrase, ears, blocks) for phrase in PHRASES])
        except Trouble as trouble:
            self._fault("Microphone", str(trouble))
        self.tell(f"To fix: {', '.join(self.faults)}." if self.faults else "All is well.")

    def _speaker(self) -> None:
        reports: list[FromSpeaker] = []
        with closing(Speaker(self.settings, reports.append, self.log)) as speaker:
            speaker.start()
            speaker.say("This is my voice.", "soft")
            speaker.wait()
        faults = {each.part: each.notice for each in reports if isinstance(each, Fault)}
        if "speaker" in faults:
            self._fault("Speaker", faults["speaker"])
            return
        self._note("Speaker", "If you heard no tone, turn it up, or run: companion settings")
        if faults:
            self._fault("Voice", " ".join(faults.values()))
        else:
            self._note("Voice", 'It said "This is my voice."')

    def _model(self) -> "Ears | None":
        try:
            ears = loading.load_ears(self.settings.model, self.conversation.interpreter.language)
        except Trouble as trouble:
            self._fault("Model", str(trouble))
            return None
        ears.warm_up()
        self._note("Model", f"{self.settings.model} is loaded.")
        return ears

    def _phrase(
        self, phrase: str, ears: "Ears", blocks: Iterator[tuple[Samples, float]]
    ) -> Samples:
        """Returns the sound that was caught."""
        self.tell(f"Say: {phrase}")
        ears.reset()
        deadline, caught, heard = time.monotonic() + _SECONDS_A_PHRASE, [], None
        for block, at in blocks:
            caught.append(block)
            heard = next((each for each in ears.feed(block, at) if isinstance(each, Heard)), None)
            if heard or at > deadline:
                break
        understood = self.conversation.hear
        if not heard:
            self._fault(
                "Hearing",
                "I heard no speech. Is this the right microphone? Run: companion settings",
            )
        elif understood(heard.text).command != understood(phrase).command:
            self._fault(
                "Hearing",
                f'I heard "{heard.text}". {_MISHEARD}',
            )
        else:
            self._note("Hearing", f'I heard "{heard.text}".')
        return np.concatenate(caught)

    def _level(self, sounds: list[Samples]) -> None:
        sound = np.concatenate(sounds)
        if advice := level_advice(sound):
            self._fault("Level", advice)
        else:
            self._note("Level", f"Your voice peaks at {capture.decibels(sound):.0f} dB.")

    def _note(self, part: str, text: str) -> None:
        self.tell(f"ok   {part}: {text}")

    def _fault(self, part: str, advice: str) -> None:
        self.faults = list(dict.fromkeys([*self.faults, part.lower()]))
        self.tell(f"FIX  {part}: {advice}")


def level_advice(sound: Samples) -> str:
    """For speech with pauses in it. Empty if the level is good."""
    if not sound.any():
        return capture.SILENT
    if np.mean(np.abs(sound) > _CLIPPED_ABOVE) > _MOST_CLIPPED:
        return "It is too loud, and distorts. Turn the microphone down in the system's settings."
    tenths = [capture.decibels(each) for each in np.array_split(sound, 1 + len(sound) * 10 // RATE)]
    room, voice = np.percentile(tenths, [15, 95])
    if voice < _TOO_QUIET_DECIBELS:
        return (
            "It is too quiet. Move the microphone closer, or turn it up in the system's settings."
        )
    if voice - room < _LEAST_DECIBELS_OVER_THE_ROOM:
        return "The room is nearly as loud as you. Move the microphone closer, and away from fans."
    return ""
