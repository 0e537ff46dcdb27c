"""The file's format, one named step at a time. A step that has shipped never changes."""

import json

from sqlite_utils import Database, Migrations

migrations = Migrations("journal")


@migrations()
def exchanges_and_events(db: Database) -> None:
    db.table("campaign").create({"game": str}, not_null={"game"})
    db.table("exchanges").create(
        {
            "id": int,
            "at": str,
            "source": str,
            "heard": str,
            "status": str,
            "command": str,
            "slots": str,
            "spoken": str,
            "shown": str,
            "total": int,
            "success": int,
            "undo_as": str,
            "rewind": str,
            "signal": str,
        },
        pk="id",
        not_null={"at", "source", "heard", "status", "spoken", "shown"},
    )
    db.table("events").create(
        {"exchange": int, "position": int, "type": str, "data": str},
        pk=("exchange", "position"),
        not_null={"type", "data"},
        foreign_keys=[("exchange", "exchanges", "id")],
    )


@migrations()
def secrets_and_gear(db: Database) -> None:
    db.execute("ALTER TABLE exchanges ADD COLUMN secret INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE exchanges ADD COLUMN unspoken TEXT NOT NULL DEFAULT ''")
    db.execute("ALTER TABLE exchanges ADD COLUMN working TEXT NOT NULL DEFAULT ''")
    # Items were bare names.
    for row in list(db.query("SELECT rowid, data FROM events WHERE type IN ('Found', 'ItemsSet')")):
        fields = json.loads(row["data"])
        fields["items"] = [{"name": name} for name in fields["items"]]
        db.execute("UPDATE events SET data = ? WHERE rowid = ?", [json.dumps(fields), row["rowid"]])
