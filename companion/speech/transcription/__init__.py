"""Writes down ordinary talk for the transcript. Nothing here is obeyed."""
