"""The engine: words go in, and an Exchange comes out. It has no commands of its own."""

from companion.conversation.conversation import Conversation

__all__ = ["Conversation"]
