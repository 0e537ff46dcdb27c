"""Turns a stream of sound into phrases, and knows when each has ended."""
