"""Plays recordings to a conversation, through the same ears as the microphone."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from companion.app.hearing import SpeakerCorrector, focus_of, foresee, overhear
from companion.commands.session.speakers import CorrectSpeaker
from companion.conversation import Conversation
from companion.speech import loading
from companion.speech.audio import Samples
from companion.speech.messages import Expected, Heard, TalkClip
from companion.speech.setup import weights
from companion.storage.journal import Exchange

if TYPE_CHECKING:
    from companion.speech.listening.ears import Ears


class RecordingPlayer:
    def __init__(self, size: str) -> None:
        weights.fetch(size)
        self._size, self._now = size, 0.0
        self._ears: Ears | None = None
        self._corrector = SpeakerCorrector()

    def clock(self) -> float:
        """Return the time in the recording, which is what follow-ups and repeats are judged by."""
        return self._now

    def play(self, blocks: Iterable[Samples], conversation: Conversation) -> Iterator[Exchange]:
        interpreter = conversation.interpreter
        interpreter.forget()
        conversation.speakers.forget()
        self._ears = ears = self._ears or loading.load_ears(self._size, interpreter.language)
        self._steer(ears, conversation)
        for message in ears.recording(blocks, self._now):
            if isinstance(message, TalkClip):
                style = conversation.interpreter.language.vocabulary.prose
                talk = ears.talk_transcriber.transcribe(message, style)
                if talk.text:
                    conversation.keep_talk(talk.text, (talk.start, talk.end), talk.speaker)
            elif isinstance(message, Expected):
                foresee(conversation, message, ears.take)
            elif isinstance(message, Heard):
                self._now = message.at
                yield overhear(conversation, message)
                self._steer(ears, conversation)

    def _steer(self, ears: "Ears", conversation: Conversation) -> None:
        for request in conversation.speakers.take_requests():
            if isinstance(request, CorrectSpeaker):
                self._corrector.teach(conversation, request)
                if correction := self._corrector.for_the_ears(request):
                    ears.take(correction)
        ears.take(conversation.interpreter.language)
        ears.take(focus_of(conversation))
