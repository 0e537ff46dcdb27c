"""What passes between the ears and a conversation, live or from recordings."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.commands.session.speakers import CorrectSpeaker, VoiceHeard
from companion.common.speakers import Speaker
from companion.conversation import Conversation
from companion.speech.messages import Answerable, Expected, Focus, Heard, SpeakerCorrected
from companion.speech.speakers.voiceprint import Voiceprint
from companion.storage.journal import Exchange


def focus_of(conversation: Conversation) -> Focus:
    voices = conversation.voices.learned(conversation.scene)
    return Focus(conversation.wants_talk, voices, conversation.heroes_to_answer)


def overhear(conversation: Conversation, heard: Heard) -> Exchange:
    voice = VoiceHeard(heard.at, heard.voiceprint)
    return conversation.overhear(heard.text, heard.rivals, heard.dictated, heard.speaker, voice)


def foresee(
    conversation: Conversation, expected: Expected, tell_ears: Callable[[Answerable], object]
) -> Exchange | None:
    """Work out the likely reply. If there is one, the ears need not wait for more to be said."""
    likely = conversation.interpreter.foresee(expected.text, expected.speaker)
    if likely:
        tell_ears(Answerable(expected))
    return likely


@dataclass(frozen=True)
class _Lesson:
    speaker: Speaker
    sample: Voiceprint
    before: Voiceprint
    after: Voiceprint


class SpeakerCorrector:
    """Acts on "that was me"."""

    def __init__(self) -> None:
        self._last: _Lesson | None = None

    @staticmethod
    def for_the_ears(request: CorrectSpeaker) -> SpeakerCorrected | None:
        utterance = request.utterance
        if not utterance.voice:
            return None
        hear_again = not utterance.answered and utterance.speaker != request.speaker
        return SpeakerCorrected(utterance.voice.at, request.speaker, hear_again)

    def teach(self, conversation: Conversation, request: CorrectSpeaker) -> None:
        """Add the utterance to its speaker's voiceprint, if they have agreed to have one."""
        voices, scene, voice = conversation.voices, conversation.scene, request.utterance.voice
        if not (voice and voice.voiceprint):
            return
        last, self._last = self._last, None
        is_corrected_again = last and last.sample == voice.voiceprint
        if last and is_corrected_again and voices.learned(scene).get(last.speaker) == last.after:
            voices.keep(scene, last.speaker, last.before)
        if before := voices.learned(scene).get(request.speaker):
            after = before.with_more(voice.voiceprint)
            voices.keep(scene, request.speaker, after)
            self._last = _Lesson(request.speaker, voice.voiceprint, before, after)
