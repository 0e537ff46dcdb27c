"""The one door: words go in, and an Exchange comes out."""

from companion.commands.session.listening import DEAF, MUTED, mode_of
from companion.conversation.conversation import Conversation

__all__ = ["DEAF", "MUTED", "Conversation", "mode_of"]
