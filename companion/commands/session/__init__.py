"""Commands about the evening and the companion: undo, questions, campaigns and listening."""
