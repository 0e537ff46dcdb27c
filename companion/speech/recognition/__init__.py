"""Turns the sound of one utterance into words, steered by a grammar or dictated freely."""
