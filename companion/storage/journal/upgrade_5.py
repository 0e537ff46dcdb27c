"""Brings a campaign's rows from format 4 to format 5. Like any step that has shipped, it is frozen.

Format 4 marked secrets on the sheets, and cut the players' version out of its own replies. This
reads those marks and replies once, as that version did, so that nothing more is told than was.
"""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from sqlite_utils import Database

GAUGES = frozenset(
    {
        "dying",
        "temporary",
        "fury",
        "burn",
        "dog pile",
        "crystals",
        "sanity",
        "hero coin",
        "coin on effort",
    }
)
"""ICRPG's rules kept these among the GM's own tallies."""
_OF_FALLING = frozenset({"hp", "dead", "broken roll due"})
OF_A_WURM = re.compile(r"(secret )?würm|.* (pains|pleasures) \d+")
_PARTS = {"CounterSet": "counters", "LabelSet": "labels", "ConditionSet": "conditions"}
_ASIDE = re.compile("\x02([^\x03]*)\x03")
_SENTENCE_END = re.compile(
    r"(?<!\b[DM]r)(?<!\bMrs)(?<!\b[SM]t)(?<!\bvs)(?<!\.)((?:[.?;]|(?<!\d)!)[!?\"'”’]*)\s+",
    re.IGNORECASE,
)
_SIZING = ("set_hit_points", "set_trait", "raise_trait")


@dataclass
class _Event:
    type: str
    data: dict[str, Any]
    secret: bool = False

    @property
    def place(self) -> tuple[Any, str]:
        return self.data.get("actor"), self.data.get("name") or ""


@dataclass
class _Secrets:
    """Those that stand, as far as the campaign has been read."""

    places: set[tuple[int, str, str]] = field(default_factory=set)
    conditions: set[tuple[Any, str]] = field(default_factory=set)
    hosts: set[int] = field(default_factory=set)
    torments: set[str] = field(default_factory=set)

    def copy(self) -> "_Secrets":
        return _Secrets({*self.places}, {*self.conditions}, {*self.hosts}, {*self.torments})


def upgrade(db: Database) -> None:
    game = next((row["game"] for row in db.query("SELECT game FROM campaign")), None)
    stored = defaultdict(list)
    for number, kind, data in db.execute(
        "SELECT exchange, type, data FROM events ORDER BY 1, position"
    ):
        stored[number].append((kind, data))

    secrets, items = _Secrets(), set[str]()
    for row in list(db.query("SELECT * FROM transcript ORDER BY id")):
        events = [_Event(kind, json.loads(data)) for kind, data in stored[row["id"]]]
        record = _record(row, events)
        for event in events:
            if game == "icrpg" and event.type == "TallySet" and event.data["name"] in GAUGES:
                event.type = "CounterSet"
        _mark_rolls(row, events)
        standing = secrets.copy() if row["fate"] else secrets
        events = _with_secrets_marked(row, events, standing)
        events += _believed_torments(row, events, standing)
        events += _items_named(row, events, record, items)
        _save(db, row, record, events)


def _record(row: dict[str, Any], events: list[_Event]) -> str:
    """What the players' version had for this exchange."""
    types = {event.type for event in events}
    transcribing = any(e.data == {"name": "transcribing", "on": True} for e in events)
    played = row["rewind"] or row["total"] is not None or types - {"Switched", "SettingChosen"}
    happened = played or transcribing or row["command"] == "read_out" or row["source"] == "clock"
    if not happened or row["status"] != "done" or row["secret"] or "Noted" in types:
        return ""
    if row["command"] in _SIZING and any(event.place[1] == "max_hp" for event in events):
        return ""
    foes = [e.data for e in events if e.type == "ActorAdded" and e.data["role"] == "foe"]
    if foes and row["command"] != "prepared_scene":
        *most, last = (f"{foe['kind']} {foe['number'] or ''}".strip() for foe in foes)
        return f"Enter {', '.join(most)} and {last}." if most else f"Enter {last}."
    sentences = _SENTENCE_END.sub("\\1\n", row["public"]).splitlines()
    return " ".join(each for each in sentences if "on screen" not in each.lower())


def _mark_rolls(row: dict[str, Any], events: list[_Event]) -> None:
    hidden_timer = any(event.type == "TimerSet" and event.data.get("secret") for event in events)
    unexplained = hidden_timer or _ASIDE.search(row["working"])
    for event in events:
        if event.type in ("Judged", "Wounded"):
            event.secret = event.data.pop("secret", False) or bool(row["secret"])
        elif event.type == "Rolled":
            event.secret = bool(row["secret"] or unexplained)
            if row["command"] in ("roll", "chance"):
                event.data["in_the_open"] = True


def _with_secrets_marked(
    row: dict[str, Any], events: list[_Event], secrets: _Secrets
) -> list[_Event]:
    labels = {e.place: e.data["value"] for e in events if e.type == "LabelSet"}
    for (actor, name), value in labels.items():
        if name.startswith("secretly ") and value:
            secrets.conditions.add((actor, name.removeprefix("secretly ")))
        elif name == "secret würm" and value:
            secrets.hosts.add(actor)

    kept = []
    for event in events:
        actor, name = event.place
        if event.type in _PARTS:
            event.secret = bool(
                (name in _OF_FALLING and labels.get((actor, "veiled")))
                or (event.type == "ConditionSet" and event.place in secrets.conditions)
                or (actor in secrets.hosts and OF_A_WURM.fullmatch(name))
                or (row["secret"] and name.startswith("addicted to "))
            )
        if event.secret and event.type in _PARTS:
            secrets.places.add((actor, _PARTS[event.type], name))
        if not (event.type == "LabelSet" and name.startswith("secretly ")):
            kept.append(event)
    ended = (place for place, value in labels.items() if not value)
    return kept + [event for place in ended for event in _no_longer_secret(row, *place, secrets)]


def _no_longer_secret(
    row: dict[str, Any], actor: int, label: str, secrets: _Secrets
) -> list[_Event]:
    secrets.conditions.discard((actor, label.removeprefix("secretly ")))
    theirs = sorted(place for place in secrets.places if place[0] == actor)
    if label == "secret würm" and actor in secrets.hosts:
        secrets.hosts.remove(actor)
        return [_Event("Disclosed", {"places": [p for p in theirs if OF_A_WURM.fullmatch(p[2])]})]
    if label == "veiled" and row["command"] == "read_out":
        return [_Event("Disclosed", {"places": [p for p in theirs if p[2] in _OF_FALLING]})]
    return [_Event("WoundsShown", {"actor": actor})] if label == "veiled" else []


def _believed_torments(
    row: dict[str, Any], events: list[_Event], secrets: _Secrets
) -> list[_Event]:
    """One value lists every Torment, so the players get a copy without the secret ones."""
    believed = []
    for event in (e for e in events if e.type == "ValueSet" and e.data["name"] == "torments"):
        *earlier, newest = event.data["value"].split()
        if row["secret"]:
            secrets.torments.add(newest)
        if secrets.torments:
            event.secret = True
            known = " ".join(each for each in (*earlier, newest) if each not in secrets.torments)
            data = {"type": "ValueSet", "data": {"name": "torments", "value": known}}
            believed.append(_Event("Believed", data))
    return believed


def _items_named(
    row: dict[str, Any], events: list[_Event], record: str, seen: set[str]
) -> list[_Event]:
    own = {item["name"] for event in events for item in event.data.get("items", ())}
    seen |= own
    candidates = seen if row["command"] == "read_out" else own
    names = sorted(name for name in candidates if name.casefold() in record.casefold())
    return [_Event("ItemsNamed", {"names": names})] if names else []


def _save(db: Database, row: dict[str, Any], record: str, events: list[_Event]) -> None:
    working = _ASIDE.sub(r"\1" if row["secret"] else "", row["working"])
    on_a_sheet = any(event.secret and event.type in _PARTS for event in events)
    secret_reading = bool(row["unspoken"] and (row["secret"] or on_a_sheet))
    db.execute(
        "UPDATE exchanges SET record = ?, working = ?, secret_reading = ? WHERE id = ?",
        [record, " ".join(working.split()), secret_reading, row["id"]],
    )
    db.execute("DELETE FROM events WHERE exchange = ?", [row["id"]])
    db.conn.executemany(
        "INSERT INTO events (exchange, position, type, data, secret) VALUES (?, ?, ?, ?, ?)",
        [
            (
                row["id"],
                position,
                event.type,
                json.dumps(event.data, ensure_ascii=False),
                event.secret,
            )
            for position, event in enumerate(events)
        ],
    )
