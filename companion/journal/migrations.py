"""The file's format, one named step at a time. A step that has shipped never changes."""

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
