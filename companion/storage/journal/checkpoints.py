"""The scene as it stood every so often, so that opening a campaign need not replay a year.

They are only a short cut. A migration that changes `Scene` deletes them, and they are made again.
"""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from companion.scene import Actor, Item, Lasting, Scene, Switch, Timer, Turn
from companion.scene.events import CallsSet, Defined, Drafted, items_in
from companion.storage.journal import rows
from companion.storage.journal.file import CampaignFile

EVERY = 250


class Checkpoints:
    def __init__(self, file: CampaignFile) -> None:
        self._file = file

    def latest(self, until: int) -> tuple[int, Scene] | None:
        """An exchange no later than `until`, and the scene after it."""
        query = "SELECT * FROM checkpoints WHERE exchange <= ? ORDER BY exchange DESC LIMIT 1"
        for row in self._file.query(query, until):
            with self._file.decoding():
                return row["exchange"], _read(rows.load(row["scene"]))
        return None

    @property
    def reach(self) -> int:
        return self._file.value("SELECT max(exchange) FROM checkpoints") or 0

    def add(self, scenes: Mapping[int, Scene]) -> None:
        with self._file.transaction():
            for number, scene in scenes.items():
                fields = rows.dump(_fields(scene))
                self._file.query("INSERT OR IGNORE INTO checkpoints VALUES (?, ?)", number, fields)

    def clear(self) -> None:
        self._file.query("DELETE FROM checkpoints")


def _fields(scene: Scene) -> dict[str, Any]:
    known = scene.known and _fields(scene.known)
    return asdict(scene) | {"switches": sorted(scene.switches), "known": known}


def _read(fields: dict[str, Any]) -> Scene:
    parts: dict[str, Any] = {
        "actors": tuple(map(_actor, fields["actors"])),
        "timers": tuple(Timer(**timer) for timer in fields["timers"]),
        "turn": Turn(**fields["turn"]),
        "found": tuple(Item(**item) for item in fields["found"]),
        "calls": CallsSet.read(fields).calls,
        "draft": Drafted.read(fields).draft,
        "definitions": Defined.read(fields).definitions,
        "switches": frozenset(map(Switch, fields["switches"])),
        "known": fields["known"] and _read(fields["known"]),
    }
    return Scene(**fields | parts)


def _actor(fields: dict[str, Any]) -> Actor:
    lasting = {name: Lasting(**each) for name, each in fields["lasting"].items()}
    parts: dict[str, Any] = {"items": items_in(fields), "lasting": lasting}
    return Actor(**fields | parts)
