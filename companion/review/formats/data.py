"""For programs and spreadsheets."""

import csv
import io
import json
from dataclasses import asdict
from typing import Any

from companion.common.escaping import for_a_spreadsheet
from companion.review.archive import Evening, Transcript
from companion.review.glance import Glance
from companion.review.lines import Line

_COLUMNS = (
    "session at source scene round heard understood dice reply details secret fate seconds speaker"
)
# Without it, Excel does not take the file for UTF-8.
_BYTE_ORDER_MARK = "\ufeff"


def write_json(transcript: Transcript) -> str:
    document = {
        "campaign": transcript.campaign,
        "game": transcript.game,
        "for_players": transcript.for_players,
        "sessions": list(map(_evening, transcript.evenings)),
    }
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def write_csv(transcript: Transcript) -> str:
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, _COLUMNS.split())
    writer.writeheader()
    for line in (line for evening in transcript.evenings for line in evening.lines):
        writer.writerow({name: _cell(value) for name, value in _fields(line).items()})
    return _BYTE_ORDER_MARK + sheet.getvalue()


def _evening(evening: Evening) -> dict[str, Any]:
    return {
        "session": evening.session.number,
        "started": evening.session.started.astimezone().isoformat(timespec="seconds"),
        "recap": evening.recap and asdict(evening.recap),
        "glance": evening.glance and _glance(evening.glance),
        "lines": list(map(_fields, evening.lines)),
    }


def _glance(glance: Glance) -> dict[str, Any]:
    """What no one is credited with is the last record, so that the columns add up."""
    fields: dict[str, Any] = asdict(glance) | {"d20s": glance.d20s.counts}
    unnamed = fields.pop("unnamed") | {"name": "Nobody named"}
    if any(glance.unnamed.figures):
        fields["records"].append(unnamed)
    return fields


def _fields(line: Line) -> dict[str, Any]:
    return {
        "session": line.session,
        "at": line.at.astimezone().isoformat(timespec="seconds"),
        "source": line.source,
        "scene": line.place.scene,
        "round": line.place.round,
        "heard": line.heard,
        "understood": line.understood,
        "dice": line.dice,
        "reply": line.reply,
        "details": line.details,
        "secret": line.secret,
        "fate": line.fate,
        "seconds": line.seconds,
        "speaker": line.speaker.name or None,
    }


def _cell(value: object) -> object:
    text = "\n".join(value) if isinstance(value, tuple) else value
    return for_a_spreadsheet(text) if isinstance(text, str) else text
