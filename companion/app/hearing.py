"""What passes between the ears and a conversation, live or from recordings."""

from companion.commands.session.speakers import VoiceHeard
from companion.conversation import Conversation
from companion.speech.messages import Focus, Heard
from companion.storage.journal import Exchange


def focus_of(conversation: Conversation) -> Focus:
    voices = conversation.voices.learned(conversation.scene)
    return Focus(conversation.wants_talk, voices, conversation.heroes_to_answer)


def overhear(conversation: Conversation, heard: Heard) -> Exchange:
    voice = VoiceHeard(heard.at, heard.voiceprint)
    return conversation.overhear(heard.text, heard.rivals, heard.dictated, heard.speaker, voice)
