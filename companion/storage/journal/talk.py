"""The table's ordinary talk. It has its own table and index, so that it can be erased."""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime

from companion.storage.journal import search
from companion.storage.journal.file import CampaignFile


@dataclass(frozen=True)
class Talk:
    session: int
    at: datetime
    """When it was said or, for a recording, when that was transcribed."""
    text: str
    recording: str | None = None
    seconds: int | None = None
    """How far into the recording it comes."""


class TalkLog:
    def __init__(self, file: CampaignFile) -> None:
        self._file = file

    def add(self, talk: Talk) -> None:
        """Unless we have it already, or it was still on its way when the talk was erased."""
        unwanted = """
            SELECT 1 FROM sessions WHERE id = ? AND talk_erased > ? UNION ALL
            SELECT 1 FROM talk WHERE session = ? AND recording = ? AND seconds = ? AND text = ?
        """
        row = asdict(talk) | {"at": talk.at.isoformat()}
        same = talk.session, talk.recording, talk.seconds, talk.text
        with self._file.transaction():
            if not self._file.value(unwanted, talk.session, row["at"], *same):
                self._file.insert("talk", row)

    def of(self, session: int) -> list[Talk]:
        return self._read("SELECT * FROM talk WHERE session = ? ORDER BY id", session)

    def search(self, words: str, scope: search.Scope) -> list[Talk]:
        """The latest first."""
        query = """
            SELECT talk.* FROM talk_fts JOIN talk ON id = talk_fts.rowid
            WHERE talk_fts MATCH ? AND session = coalesce(?, session)
            ORDER BY talk_fts.rowid DESC LIMIT ?
        """
        return self._read(query, search.expression(words), scope.session, scope.most)

    def was_erased(self, session: int) -> bool:
        return bool(self._file.value("SELECT talk_erased FROM sessions WHERE id = ?", session))

    def erase(self, session: int) -> None:
        now = datetime.now(UTC).isoformat()
        with self._file.transaction():
            self._file.query("DELETE FROM talk WHERE session = ?", session)
            self._file.query("UPDATE sessions SET talk_erased = ? WHERE id = ?", now, session)
            # Deleting from FTS5 only marks a word as gone, and keeps its spelling.
            self._file.query("INSERT INTO talk_fts (talk_fts) VALUES ('rebuild')")
        self._file.scrub()

    def _read(self, query: str, *values: object) -> list[Talk]:
        found = self._file.query(query, *values)
        with self._file.decoding():
            return [
                Talk(
                    row["session"],
                    datetime.fromisoformat(row["at"]),
                    row["text"],
                    row["recording"],
                    row["seconds"],
                )
                for row in found
            ]
