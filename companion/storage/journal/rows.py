"""Exchanges and events to database rows, and back."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from typing import Any

from companion.language import Command
from companion.scene.events import Event
from companion.storage.database import Row
from companion.storage.journal.exchange import Exchange

_EVENTS = {kind.__name__: kind for kind in Event.__subclasses__()}
_AS_THEY_ARE = (
    "source",
    "heard",
    "status",
    "spoken",
    "shown",
    "total",
    "undo_as",
    "rewind",
    "signal",
    "unspoken",
    "working",
    "public",
    "rewinds",
)
_READ_BACK = ("id", "session", "fate")


def exchange_row(exchange: Exchange) -> dict[str, Any]:
    return {name: getattr(exchange, name) for name in _AS_THEY_ARE} | {
        "at": exchange.at.isoformat(),
        "command": exchange.command and exchange.command.name,
        "slots": exchange.command and dump(exchange.command.slots),
        "success": exchange.success,
        "secret": exchange.secret,
    }


def event_row(event: Event) -> dict[str, Any]:
    return {"type": type(event).__name__, "data": dump(asdict(event))}


def read_exchange(row: Row, events: Iterable[Row]) -> Exchange:
    return Exchange(
        at=datetime.fromisoformat(row["at"]),
        command=Command(row["command"], load(row["slots"])) if row["command"] else None,
        success=None if row["success"] is None else bool(row["success"]),
        secret=bool(row["secret"]),
        events=tuple(map(read_event, events)),
        **{name: row[name] for name in _AS_THEY_ARE + _READ_BACK},
    )


def read_event(row: Row) -> Event:
    return _EVENTS[row["type"]].read(load(row["data"]))


def dump(fields: Row) -> str:
    return json.dumps(fields, ensure_ascii=False)


def load(text: str) -> dict[str, Any]:
    fields: dict[str, Any] = json.loads(text, object_hook=_with_tuples)
    return fields


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: _frozen(value) for name, value in fields.items()}


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
