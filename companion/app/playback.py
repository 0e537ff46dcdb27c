"""Plays recordings to a conversation, through the same ears as the microphone."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from companion.conversation import Conversation
from companion.speech import loading, weights
from companion.speech.audio import Samples
from companion.speech.messages import Stretch, TalkWanted
from companion.storage.journal import Exchange

if TYPE_CHECKING:
    from companion.speech.ears import Ears


class Player:
    def __init__(self, size: str) -> None:
        weights.fetch(size)
        self._size, self._now = size, 0.0
        self._ears: Ears | None = None

    def clock(self) -> float:
        """Time in the recording, which is what follow-ups and repeats are judged by."""
        return self._now

    def play(self, blocks: Iterable[Samples], conversation: Conversation) -> Iterator[Exchange]:
        interpreter = conversation.interpreter
        interpreter.forget()
        self._ears = ears = self._ears or loading.load_ears(self._size, interpreter.language)
        self._steer(ears, conversation)
        for caught in ears.recording(blocks, self._now):
            if isinstance(caught, Stretch):
                said = ears.scribe.write(caught, conversation.interpreter.language.vocabulary.prose)
                if said.text:
                    conversation.keep_talk(said.text, (said.start, said.end))
            else:
                self._now = caught.at
                yield conversation.overhear(caught.text, caught.rivals)
                self._steer(ears, conversation)

    @staticmethod
    def _steer(ears: "Ears", conversation: Conversation) -> None:
        ears.take(conversation.interpreter.language)
        ears.take(TalkWanted(conversation.wants_talk))
