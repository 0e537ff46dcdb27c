"""The one door: words go in, and an Exchange comes out."""

from companion.conversation.conversation import Conversation
from companion.conversation.listening import DEAF, MUTED, mode_of

__all__ = ["DEAF", "MUTED", "Conversation", "mode_of"]
