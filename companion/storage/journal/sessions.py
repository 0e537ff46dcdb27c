"""Which evening an exchange belongs to. Nobody has to say that one is starting."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from companion.common.errors import Reason, Refusal
from companion.common.wording import counted
from companion.scene.events import SessionEnded
from companion.storage.database import Row
from companion.storage.journal.exchange import Exchange
from companion.storage.journal.file import CampaignFile

_BETWEEN_EVENINGS = timedelta(hours=6)
_SELECT = """
    SELECT *, EXISTS (SELECT 1 FROM transcript WHERE id = closed_by AND fate IS NULL) AS closed
    FROM sessions
"""


@dataclass(frozen=True)
class Session:
    number: int
    started: datetime
    last_played: datetime | None
    closed: bool
    closed_by: int | None
    """The last `end session`, even if that was undone."""

    def is_over(self, now: datetime | None = None) -> bool:
        return self.closed or self.is_long_before(now or datetime.now(UTC))

    def is_long_before(self, moment: datetime) -> bool:
        return bool(self.last_played and moment - self.last_played > _BETWEEN_EVENINGS)


class Sessions:
    def __init__(self, file: CampaignFile) -> None:
        self._file = file

    def every(self) -> list[Session]:
        return [self._read(row) for row in self._file.query(f"{_SELECT} ORDER BY id")]

    def latest(self) -> Session | None:
        found = self._file.query(f"{_SELECT} ORDER BY id DESC LIMIT 1")
        return self._read(found[0]) if found else None

    def numbered(self, number: int | None) -> Session:
        """With no number, the latest."""
        if not (latest := self.latest()):
            raise Refusal(Reason.NOTHING_TO_DO, "Nothing has been played yet.")
        if number is None:
            return latest
        if not 0 < number <= latest.number:
            had = counted(latest.number, "session")
            raise Refusal(
                Reason.NOT_FOUND, f"There is no session {number}. This campaign has had {had}."
            )
        return self._read(self._file.query(f"{_SELECT} WHERE id = ?", number)[0])

    def span(self, session: Session) -> tuple[int, int]:
        """The last exchange before it, and its own last."""
        last = "SELECT id FROM exchanges WHERE session <= ? ORDER BY session DESC, id DESC LIMIT 1"
        before, own = (self._file.value(last, session.number - back) or 0 for back in (1, 0))
        return before, own

    def admit(self, exchange: Exchange) -> int:
        """The session for an exchange that is about to be written. Only play starts another."""
        if not (latest := self.latest()):
            return self.start(exchange.at)
        about_its_end = exchange.facts(SessionEnded) or (
            exchange.rewinds and exchange.rewinds == latest.closed_by
        )
        if about_its_end or not (exchange.is_play and latest.is_over(exchange.at)):
            return latest.number

        number = self.start(exchange.at)
        # The recap that opened tonight was filed under last week, until now.
        ended = latest.last_played or latest.started
        tonight = max(exchange.at - _BETWEEN_EVENINGS, ended + _BETWEEN_EVENINGS)
        self._file.query(
            "UPDATE exchanges SET session = ? WHERE session = ? AND id > "
            "(SELECT max(id) FROM exchanges WHERE session = ? AND (at < ? OR id = ?))",
            *(number, latest.number, latest.number, tonight.isoformat(), latest.closed_by),
        )
        return number

    def note(self, exchange: Exchange, session: int, number: int) -> None:
        """That the exchange has been written, with this number."""
        if exchange.facts(SessionEnded):
            self._file.query("UPDATE sessions SET closed_by = ? WHERE id = ?", number, session)
        elif exchange.is_play:
            at = exchange.at.isoformat()
            self._file.query(
                "UPDATE sessions SET last_played = ?, "
                "started = CASE WHEN last_played IS NULL THEN ? ELSE started END WHERE id = ?",
                *(at, at, session),
            )

    def start(self, at: datetime) -> int:
        """Call this inside a transaction."""
        return self._file.insert("sessions", {"started": at.isoformat()})

    def _read(self, row: Row) -> Session:
        with self._file.decoding():
            started = datetime.fromisoformat(row["started"])
            played = row["last_played"] and datetime.fromisoformat(row["last_played"])
        return Session(row["id"], started, played, bool(row["closed"]), row["closed_by"])
