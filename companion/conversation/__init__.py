"""The one door: words go in, and an Exchange comes out."""

from companion.conversation.conversation import Conversation
from companion.conversation.listening import DEAF, MUTED, mode_of
from companion.conversation.shelf import Shelf

__all__ = ["DEAF", "MUTED", "Conversation", "Shelf", "mode_of"]
