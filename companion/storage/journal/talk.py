"""The table's ordinary talk. It has its own table and index, so that it can be erased."""

from dataclasses import dataclass
from datetime import UTC, datetime

from companion.common.speakers import SOMEONE, Speaker, Voice
from companion.language.words import key
from companion.storage.database import Row
from companion.storage.journal.file import CampaignFile
from companion.storage.journal.search import Scope, expression, expression_with_speaker

_OPENING_WORDS = 3
_STORED_VOICES = {Voice.GM: "gm", Voice.PLAYER: "player", Voice.UNKNOWN: "unknown"}
_VOICES = {stored: voice for voice, stored in _STORED_VOICES.items()}


@dataclass(frozen=True)
class Talk:
    session: int
    at: datetime
    """When it was said or, for a recording, when that was transcribed."""
    text: str
    recording: str | None = None
    seconds: int | None = None
    """How far into the recording it comes."""
    speaker: Speaker = SOMEONE


class TalkLog:
    def __init__(self, file: CampaignFile) -> None:
        self._file = file

    def add(self, talk: Talk) -> None:
        """Store a line, unless it was still on its way when the talk was erased.

        A recording's line that is here already is not added again. It takes the new words and
        speaker, unless the old speaker was better known.
        """
        erased = "SELECT 1 FROM sessions WHERE id = ? AND talk_erased > ?"
        with self._file.transaction():
            if self._file.value(erased, talk.session, talk.at.isoformat()):
                return
            if stored := self._stored(talk):
                self._improve(stored, talk)
            else:
                self._file.insert("talk", _row(talk))

    def of(self, session: int) -> list[Talk]:
        return self._read("SELECT * FROM talk WHERE session = ? ORDER BY id", session)

    def search(self, words: str, scope: Scope) -> list[Talk]:
        """The lines that have all the words, the latest first."""
        return self._matching(_in_text(words), scope)

    def search_by_speaker(self, words: str, scope: Scope) -> list[Talk]:
        """The further lines that match if their speaker's name counts too, the latest first."""
        with_speaker = expression_with_speaker(words)
        return self._matching(f"({with_speaker}) NOT ({_in_text(words)})", scope)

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

    def _stored(self, talk: Talk) -> Row | None:
        """The line that begins alike. It may go on further, if its speakers were not told apart."""
        query = "SELECT * FROM talk WHERE session = ? AND recording = ? AND seconds = ?"
        found = self._file.query(query, talk.session, talk.recording, talk.seconds)
        opening = key(talk.text)[:_OPENING_WORDS]
        return next((row for row in found if key(row["text"])[: len(opening)] == opening), None)

    def _improve(self, stored: Row, talk: Talk) -> None:
        with self._file.decoding():
            earlier = _read_speaker(stored)
        if _how_well_known(talk.speaker) >= _how_well_known(earlier):
            columns = {"text": talk.text, **_speaker_columns(talk.speaker)}
            assignments = ", ".join(f"{column} = ?" for column in columns)
            self._file.query(
                f"UPDATE talk SET {assignments} WHERE id = ?", *columns.values(), stored["id"]
            )

    def _matching(self, wanted: str, scope: Scope) -> list[Talk]:
        query = """
            SELECT talk.* FROM talk_fts JOIN talk ON id = talk_fts.rowid
            WHERE talk_fts MATCH ? AND session = coalesce(?, session)
            ORDER BY talk_fts.rowid DESC LIMIT ?
        """
        return self._read(query, wanted, scope.session, scope.most)

    def _read(self, query: str, *values: object) -> list[Talk]:
        found = self._file.query(query, *values)
        with self._file.decoding():
            return [_read_talk(row) for row in found]


def _in_text(words: str) -> str:
    return f"text: ({expression(words)})"


def _how_well_known(speaker: Speaker) -> int:
    """Ranks a learned voice over a numbered player, that over any player, and that over nobody."""
    if speaker.voice is Voice.UNKNOWN:
        return 0
    if speaker.voice is Voice.GM or speaker.hero:
        return 3
    return 2 if speaker.number else 1


def _row(talk: Talk) -> Row:
    return {
        "session": talk.session,
        "at": talk.at.isoformat(),
        "text": talk.text,
        "recording": talk.recording,
        "seconds": talk.seconds,
        **_speaker_columns(talk.speaker),
    }


def _speaker_columns(speaker: Speaker) -> Row:
    return {
        "voice": _STORED_VOICES[speaker.voice],
        "hero": speaker.hero,
        "player_number": speaker.number,
        "speaker": speaker.name,  # This is for the search index, and is never read back.
    }


def _read_talk(row: Row) -> Talk:
    at = datetime.fromisoformat(row["at"])
    return Talk(
        row["session"], at, row["text"], row["recording"], row["seconds"], _read_speaker(row)
    )


def _read_speaker(row: Row) -> Speaker:
    return Speaker(_VOICES[row["voice"]], row["hero"], row["player_number"])
