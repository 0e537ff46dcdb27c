"""An evening as a story for the players, made from the events that they know of.

`collecting` picks out what happened, as the records of `story`. The other modules word them.
"""
