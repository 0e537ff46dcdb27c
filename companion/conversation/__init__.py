"""The one door: words go in, and an Exchange comes out."""

from companion.conversation.controls import DEAF, MUTED
from companion.conversation.conversation import Conversation

__all__ = ["DEAF", "MUTED", "Conversation"]
