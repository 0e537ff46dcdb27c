"""The GM's copies of the rule books: passages to look up, and the wording of tables."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass

from companion.storage.library.file import LibraryFile

_SMALL_WORDS = frozenset({"a", "an", "the", "of", "to", "for", "from", "with", "in", "on", "s"})


@dataclass(frozen=True)
class Passage:
    heading: str
    """Its opening words, if they are set as a heading. They are in the text too."""
    text: str
    first_page: int
    last_page: int
    """These differ where a page's number was lost."""

    @property
    def pages(self) -> str:
        if self.first_page == self.last_page:
            return f"page {self.last_page}"
        return f"pages {self.first_page} to {self.last_page}"


class Books:
    def __init__(self, file: LibraryFile) -> None:
        self._file = file

    def listed(self) -> dict[str, tuple[str, int]]:
        """Returns, by game, the file that its book came from and the last page."""
        rows = self._file.query("SELECT * FROM books ORDER BY game")
        return {row["game"]: (row["file"], row["pages"]) for row in rows}

    def keep(
        self,
        game: str,
        file: str,
        passages: Iterable[Passage],
        wordings: Mapping[str, Mapping[int, str]],
    ) -> None:
        self.drop(game)
        pages = 0
        for passage in passages:
            self._file.insert("passages", {"game": game, **asdict(passage)})
            pages = max(pages, passage.last_page)
        self._file.insert("books", {"game": game, "file": file, "pages": pages})
        for name, texts in wordings.items():
            for roll, text in texts.items():
                row = {"game": game, "name": name, "roll": roll, "text": text}
                self._file.insert("wordings", row)

    def drop(self, game: str) -> None:
        for table in ("books", "passages", "wordings"):
            self._file.query(f"DELETE FROM {table} WHERE game = ?", game)

    def revert(self, game: str, tables: Iterable[str]) -> None:
        for table in tables:
            self._file.query("DELETE FROM wordings WHERE game = ? AND name = ?", game, table)

    def wordings(self, game: str) -> dict[str, dict[int, str]]:
        found: dict[str, dict[int, str]] = defaultdict(dict)
        for row in self._file.query("SELECT * FROM wordings WHERE game = ?", game):
            found[row["name"]][row["roll"]] = row["text"]
        return dict(found)

    def search(self, game: str, words: str) -> list[Passage]:
        """Ranks the words together before the words apart, and a heading before a mention."""
        terms = re.findall(r"[^\W_]+", words.casefold())
        telling = [term for term in terms if term not in _SMALL_WORDS] or terms
        where = "passages MATCH ? ORDER BY bm25(passages, 8, 1)"
        queries = f'"{" ".join(terms)}"', " AND ".join(f'"{term}"' for term in telling) or '""'
        found = (each for query in queries for each in self._passages(game, where, query))
        return list(dict.fromkeys(found))

    def passages(self, game: str) -> list[Passage]:
        return self._passages(game, "last_page >= ? ORDER BY rowid", 0)

    def page(self, game: str, number: int) -> list[Passage]:
        return self._passages(game, "? BETWEEN first_page AND last_page ORDER BY rowid", number)

    def _passages(self, game: str, where: str, value: object) -> list[Passage]:
        query = (
            f"SELECT heading, text, first_page, last_page FROM passages WHERE game = ? AND {where}"
        )
        return [Passage(**row) for row in self._file.query(query, game, value)]
