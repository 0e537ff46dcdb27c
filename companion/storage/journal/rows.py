"""Exchanges and events to database rows, and back."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from typing import Any

from companion.common.errors import Reason
from companion.language import Command
from companion.scene import events, knowledge
from companion.scene.events import Event
from companion.scene.knowledge import Believed, Hidden
from companion.storage.database import Row
from companion.storage.journal.exchange import Exchange

_EVENTS = {
    name: kind
    for module in (events, knowledge)
    for name, kind in vars(module).items()
    if isinstance(kind, type) and issubclass(kind, Event)
}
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
    "record",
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
        "reason": exchange.reason,
        "unspoken": exchange.reading,
        "secret_reading": exchange.secret_reading,
    }


def event_row(event: Event) -> dict[str, Any]:
    """A hidden event keeps its own type, so that a query for what happened finds it."""
    if isinstance(event, Hidden):
        return event_row(event.event) | {"secret": True}
    fields = asdict(event)
    if isinstance(event, Believed):
        fields = {"type": type(event.event).__name__, "data": fields["event"]}
    return {"type": type(event).__name__, "data": dump(fields), "secret": False}


def read_exchange(row: Row, its_events: Iterable[Row]) -> Exchange:
    return Exchange(
        at=datetime.fromisoformat(row["at"]),
        command=Command(row["command"], load(row["slots"])) if row["command"] else None,
        success=None if row["success"] is None else bool(row["success"]),
        secret=bool(row["secret"]),
        events=tuple(map(read_event, its_events)),
        reason=Reason(row["reason"]) if row["reason"] else None,
        reading=row["unspoken"],
        secret_reading=bool(row["secret_reading"]),
        **{name: row[name] for name in _AS_THEY_ARE + _READ_BACK},
    )


def read_event(row: Row) -> Event:
    kind, fields = _EVENTS[row["type"]], load(row["data"])
    if kind is Believed:
        return Believed(_EVENTS[fields["type"]].read(fields["data"]))
    return Hidden(kind.read(fields)) if row["secret"] else kind.read(fields)


def dump(fields: Row) -> str:
    return json.dumps(fields, ensure_ascii=False)


def load(text: str) -> dict[str, Any]:
    fields: dict[str, Any] = json.loads(text, object_hook=_with_tuples)
    return fields


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: _frozen(value) for name, value in fields.items()}


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
