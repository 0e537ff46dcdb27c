"""An offline voice-and-chat companion for a game master at a physical table."""
