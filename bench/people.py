"""Recordings of real people, and the simulated rooms that they are put in."""

import random
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from companion.speech.audio import RATE, Samples

_SOUND_FILES = (".flac", ".ogg", ".wav")
_MOST_REFLECTIONS = 15


def people_in(folders: Iterable[Path]) -> dict[str, list[Path]]:
    """Each person has a folder of their own, or files that are named alike up to the first dash."""
    found = defaultdict(list)
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.suffix in _SOUND_FILES:
                is_loose = path.parent == folder
                found[path.name.partition("-")[0] if is_loose else path.parent.name].append(path)
    return dict(found)


def seats(count: int, chance: random.Random) -> list[Samples]:
    """Simulate a room, and return the response from each of so many seats to a laptop."""
    import pyroomacoustics

    size = [chance.uniform(3, 7), chance.uniform(3, 8), chance.uniform(2.3, 3.2)]
    absorption, reflections = pyroomacoustics.inverse_sabine(chance.uniform(0.2, 0.7), size)
    walls, order = pyroomacoustics.Material(absorption), min(reflections, _MOST_REFLECTIONS)
    room = pyroomacoustics.ShoeBox(size, fs=RATE, materials=walls, max_order=order)
    laptop = np.array([size[0] / 2, size[1] / 2, 0.8]) + chance.uniform(-0.2, 0.2)
    room.add_microphone(laptop)
    for _ in range(count):
        angle, metres = chance.uniform(0, 2 * np.pi), chance.uniform(0.35, 1.25)
        height = chance.uniform(0.2, 0.5)
        room.add_source(laptop + np.array([metres * np.cos(angle), metres * np.sin(angle), height]))
    room.compute_rir()
    return [response.astype(np.float32) for response in room.rir[0]]
