"""Appending to a campaign's file, and reading it back."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from companion.storage.journal import rows, search
from companion.storage.journal.checkpoints import Checkpoints
from companion.storage.journal.exchange import Exchange
from companion.storage.journal.file import CampaignFile
from companion.storage.journal.sessions import Sessions
from companion.storage.journal.talk import TalkLog

THE_END = 2**62

_AT_A_TIME = 1000


class Journal:
    def __init__(self, path: Path | None, game: str, reading: bool = False) -> None:
        """Open a campaign, or start one of `game`. With no path, nothing is kept."""
        self.file = CampaignFile(path, game, reading)
        self.sessions = Sessions(self.file)
        self.talk = TalkLog(self.file)
        self.checkpoints = Checkpoints(self.file)

    @property
    def path(self) -> Path | None:
        return self.file.path

    @property
    def game(self) -> str:
        return str(self.file.value("SELECT game FROM campaign"))

    def adopt(self, game: str) -> bool:
        """Become a campaign of this game, if nothing has been played here yet."""
        played = "SELECT 1 FROM events WHERE type NOT IN ('SettingChosen', 'Switched') LIMIT 1"
        with self.transaction():
            if self.file.value(played):
                return False
            self.file.query("UPDATE campaign SET game = ?", game)
            self.checkpoints.clear()
        return True

    def transaction(self) -> AbstractContextManager[None]:
        return self.file.transaction()

    def append(self, exchange: Exchange) -> None:
        """Call this inside a transaction."""
        session = self.sessions.admit(exchange)
        number = self.file.insert("exchanges", rows.exchange_row(exchange) | {"session": session})
        for position, event in enumerate(exchange.events):
            place = {"exchange": number, "position": position}
            self.file.insert("events", place | rows.event_row(event))
        self.sessions.note(exchange, session, number)

    def after(self, number: int = 0, until: int = THE_END) -> Iterator[Exchange]:
        query = "SELECT * FROM transcript WHERE id > ? AND id <= ? ORDER BY id LIMIT ?"
        while found := self._read(query, number, until, _AT_A_TIME):
            yield from found
            number = found[-1].id

    def search(self, words: str, scope: search.Scope, but: Collection[str] = ()) -> list[Exchange]:
        """The latest first. `but` names commands to pass over."""
        columns = "public" if scope.public else "heard shown"
        query = """
            SELECT transcript.* FROM exchanges_fts JOIN transcript ON id = exchanges_fts.rowid
            WHERE exchanges_fts MATCH ? AND session = coalesce(?, session)
            AND coalesce(command, '') NOT IN (SELECT value FROM json_each(?))
            ORDER BY exchanges_fts.rowid DESC LIMIT ?
        """
        wanted = f"{{{columns}}}: ({search.expression(words)})"
        return self._read(query, wanted, scope.session, json.dumps([*but]), scope.most)

    def close(self) -> None:
        self.file.close()

    def _read(self, query: str, *values: object) -> list[Exchange]:
        found = self.file.query(query, *values)
        if not found:
            return []
        events = defaultdict(list)
        for event in self.file.query(
            "SELECT * FROM events WHERE exchange IN (SELECT value FROM json_each(?)) "
            "ORDER BY exchange, position",
            json.dumps([row["id"] for row in found]),
        ):
            events[event["exchange"]].append(event)
        with self.file.decoding():
            return [rows.read_exchange(row, events[row["id"]]) for row in found]
