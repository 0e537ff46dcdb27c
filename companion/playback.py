"""Plays audio files to a conversation, through the same ears as the microphone."""

from collections.abc import Iterator
from pathlib import Path

from companion.conversation import Conversation
from companion.journal import Exchange
from companion.voice import audio, loading, weights
from companion.voice.messages import Heard


class Player:
    def __init__(self) -> None:
        weights.fetch()
        self._ears = loading.load_ears()
        self._now = 0.0

    def clock(self) -> float:
        """Time in the recording, which is what follow-ups and repeats are judged by."""
        return self._now

    def play(self, path: Path, conversation: Conversation) -> Iterator[Exchange]:
        conversation.interpreter.forget()
        self._ears.reset()
        self._ears.take(conversation.interpreter.language)
        for heard in self._utterances(path):
            self._now = heard.at
            yield conversation.overhear(heard.text)
            self._ears.take(conversation.interpreter.language)

    def _utterances(self, path: Path) -> Iterator[Heard]:
        position = self._now
        for block in audio.read_blocks(path):
            position += len(block) / audio.RATE
            yield from (
                each for each in self._ears.feed(block, position) if isinstance(each, Heard)
            )
        yield from self._ears.finish(position)
