"""The microphone and the speaker, each in a process of its own."""
