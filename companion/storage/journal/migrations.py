"""The file's format, one named step at a time. A step that has shipped never changes."""

import json

from sqlite_utils import Database, Migrations

from companion.storage.journal import upgrade_5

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


@migrations()
def sessions_search_and_talk(db: Database) -> None:
    for statement in _SESSIONS_SEARCH_AND_TALK.split("\n\n"):
        db.execute(statement)
    db.execute("UPDATE exchanges SET public = spoken")
    _number_the_evenings(db)
    _link_the_rewinds(db)
    db.execute("INSERT INTO exchanges_fts (exchanges_fts) VALUES ('rebuild')")


@migrations()
def what_the_players_know(db: Database) -> None:
    db.execute("ALTER TABLE exchanges ADD COLUMN record TEXT NOT NULL DEFAULT ''")
    db.execute("ALTER TABLE exchanges ADD COLUMN secret_reading INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE exchanges ADD COLUMN reason TEXT")
    db.execute("ALTER TABLE events ADD COLUMN secret INTEGER NOT NULL DEFAULT 0")
    db.execute("DELETE FROM checkpoints")
    upgrade_5.upgrade(db)


@migrations()
def who_spoke(db: Database) -> None:
    for statement in _WHO_SPOKE.split("\n\n"):
        db.execute(statement)


@migrations()
def effects(db: Database) -> None:
    db.execute("DELETE FROM checkpoints")
    # A command that is corrected, repeated or waiting for a die is run again by these names.
    renamed = {
        '"medicine":': '"using":',
        '"blood_rage": "blood_rage"': '"counting": ["Blood Rage"]',
        '"command": "medicate"': '"command": "use"',
    }
    db.execute("UPDATE exchanges SET command = 'use' WHERE command = 'medicate'")
    for old, new in renamed.items():
        db.execute(
            "UPDATE exchanges SET slots = replace(slots, ?1, ?2) WHERE instr(slots, ?1)", [old, new]
        )
        db.execute(
            "UPDATE events SET data = replace(data, ?, ?) WHERE type = 'CallsSet'", [old, new]
        )


_SESSIONS_SEARCH_AND_TALK = """\
CREATE TABLE sessions (
   id INTEGER PRIMARY KEY,
   started TEXT NOT NULL,
   last_played TEXT,
   closed_by INTEGER REFERENCES exchanges(id),
   talk_erased TEXT
)

ALTER TABLE exchanges ADD COLUMN session INTEGER REFERENCES sessions(id)

ALTER TABLE exchanges ADD COLUMN public TEXT NOT NULL DEFAULT ''

ALTER TABLE exchanges ADD COLUMN rewinds INTEGER REFERENCES exchanges(id)

CREATE INDEX exchanges_by_session ON exchanges (session)

CREATE INDEX exchanges_by_rewinds ON exchanges (rewinds) WHERE rewinds IS NOT NULL

CREATE VIEW undone AS
SELECT rewinds AS id FROM exchanges AS undo
WHERE rewind = 'undo' AND NOT EXISTS (
   SELECT 1 FROM exchanges WHERE rewinds = undo.rewinds AND rewind = 'redo' AND id > undo.id
)

CREATE VIEW transcript AS
SELECT *, CASE
   WHEN EXISTS (
      SELECT 1 FROM exchanges AS mend WHERE rewinds = line.id AND rewind = 'mend'
      AND NOT EXISTS (SELECT 1 FROM undone WHERE id = mend.id)
   ) THEN 'corrected'
   WHEN EXISTS (SELECT 1 FROM undone WHERE id = line.id) THEN 'undone'
END AS fate FROM exchanges AS line

CREATE TABLE checkpoints (
   exchange INTEGER PRIMARY KEY REFERENCES exchanges(id),
   scene TEXT NOT NULL
)

CREATE TABLE talk (
   id INTEGER PRIMARY KEY,
   session INTEGER NOT NULL REFERENCES sessions(id),
   at TEXT NOT NULL,
   text TEXT NOT NULL,
   recording TEXT,
   seconds INTEGER
)

CREATE INDEX talk_by_session ON talk (session, recording, seconds)

CREATE VIRTUAL TABLE exchanges_fts USING fts5 (
   heard, shown, public, tokenize='unicode61 remove_diacritics 2', content="exchanges"
)

CREATE TRIGGER exchanges_ai AFTER INSERT ON exchanges BEGIN
   INSERT INTO exchanges_fts (rowid, heard, shown, public)
   VALUES (new.id, new.heard, new.shown, new.public);
END

CREATE VIRTUAL TABLE talk_fts USING fts5 (
   text, tokenize='unicode61 remove_diacritics 2', content="talk"
)

CREATE TRIGGER talk_ai AFTER INSERT ON talk BEGIN
   INSERT INTO talk_fts (rowid, text) VALUES (new.id, new.text);
END"""

_WHO_SPOKE = """\
ALTER TABLE talk ADD COLUMN voice TEXT NOT NULL DEFAULT 'unknown'

ALTER TABLE talk ADD COLUMN hero TEXT

ALTER TABLE talk ADD COLUMN player_number INTEGER

ALTER TABLE talk ADD COLUMN speaker TEXT NOT NULL DEFAULT ''

DROP TRIGGER talk_ai

DROP TABLE talk_fts

CREATE VIRTUAL TABLE talk_fts USING fts5 (
   text, speaker, tokenize='unicode61 remove_diacritics 2', content="talk"
)

CREATE TRIGGER talk_ai AFTER INSERT ON talk BEGIN
   INSERT INTO talk_fts (rowid, text, speaker) VALUES (new.id, new.text, new.speaker);
END

CREATE TRIGGER talk_au AFTER UPDATE ON talk BEGIN
   INSERT INTO talk_fts (talk_fts, rowid, text, speaker)
   VALUES ('delete', old.id, old.text, old.speaker);
   INSERT INTO talk_fts (rowid, text, speaker) VALUES (new.id, new.text, new.speaker);
END

INSERT INTO talk_fts (talk_fts) VALUES ('rebuild')"""


def _number_the_evenings(db: Database) -> None:
    """Nobody could end a session, so each ends at a gap of six hours."""
    db.execute(
        """
        UPDATE exchanges SET session = evenings.number FROM (
            SELECT id, sum(opens) OVER (ORDER BY id) AS number FROM (
                SELECT id, coalesce(julianday(at) - julianday(lag(at) OVER (ORDER BY id)), 1) > 0.25
                AS opens FROM exchanges
            )
        ) AS evenings WHERE evenings.id = exchanges.id
        """
    )
    db.execute(
        "INSERT INTO sessions (id, started, last_played) "
        "SELECT session, min(at), max(at) FROM exchanges GROUP BY session"
    )


def _link_the_rewinds(db: Database) -> None:
    """Which exchange was undone, redone or corrected was left to be worked out by replay."""
    query = """
        SELECT id, rewind, undo_as IS NOT NULL, total IS NOT NULL
        OR EXISTS (SELECT 1 FROM events WHERE exchange = id AND type = 'Rolled')
        FROM exchanges ORDER BY id
    """
    done, undone, links, mendable = list[int](), list[int](), dict[int, int](), 0
    for number, rewind, undoable, rolled in db.execute(query).fetchall():
        if rewind == "undo":
            undone.append(links.setdefault(number, done.pop()))
            mendable = links.get(undone[-1], mendable)
        elif rewind == "redo":
            done.append(links.setdefault(number, undone.pop()))
        elif rewind or undoable or rolled:
            links |= {number: mendable} if rewind else {}
            done += [number] * undoable
            mendable = number
    for number, earlier in links.items():
        db.execute("UPDATE exchanges SET rewinds = ? WHERE id = ?", [earlier, number])
