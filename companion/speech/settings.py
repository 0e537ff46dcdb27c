"""The GM's choice of microphone, speaker, voice and model."""

from dataclasses import dataclass

MODEL_MEGABYTES = {"tiny": 150, "base": 290, "small": 970}
VOICEPRINT_MODEL = "base"
"""Voices are told apart by this one, whichever is chosen, so that stored voiceprints still fit."""
RATES = range(100, 301)


@dataclass(frozen=True)
class Settings:
    """The GM's choices for sound. An empty name leaves that choice to the system."""

    microphone: str = ""
    speaker: str = ""
    voice: str = ""
    rate: int = 180
    """The voice's speed, in words a minute."""
    model: str = "base"

    def __post_init__(self) -> None:
        named = all(isinstance(name, str) for name in (self.microphone, self.speaker, self.voice))
        if not (named and self.rate in RATES and self.model in MODEL_MEGABYTES):
            raise ValueError(self)
