"""The best reading of a near miss, on offer for a moment. It is never stored."""

import math
from collections.abc import Callable

from companion.common.speakers import Speaker, Voice
from companion.language import Language
from companion.language.words import key

_SECONDS = 12
_YES = {("yes",), ("yes", "please"), ("yes", "that"), ("yes", "do", "it"), ("yes", "do", "that")}


class Offer:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._phrase, self._made_at, self.is_latest = "", -math.inf, False

    @property
    def phrase(self) -> str:
        return self._phrase if self._clock() - self._made_at <= _SECONDS else ""

    def make(self, phrase: str) -> None:
        self._phrase, self._made_at, self.is_latest = phrase, self._clock(), True

    def withdraw(self) -> None:
        self._phrase = ""

    def taken_by(self, text: str, language: Language, speaker: Speaker, addressed: bool) -> str:
        """The phrase, if this says yes to it. Once a player has spoken, a yes may be for them."""
        is_next, self.is_latest = self.is_latest, False
        if not self.phrase or speaker.voice is Voice.PLAYER:
            return ""
        is_for_us = addressed or language.wakes(text) or (is_next and speaker.voice is Voice.GM)
        return self.phrase if is_for_us and key(language.after_summons(text)) in _YES else ""
