"""Finds each of our tables in a book, and takes its wording only if every entry reads cleanly.

Text that comes out of a PDF may have columns shuffled together and words broken apart. Our own
entry says roughly what should be there, and the rest of the book says what is a word.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations

from companion.importing.book import lists
from companion.importing.book.lists import PAGE, PARAGRAPH, Numbered
from companion.importing.book.pages import Page
from companion.importing.listing import tidy
from companion.tables import Entry, Table, Tables

_FEWEST_ROWS = 8
_LEAST_LIKENESS = 0.18
_UNLIKE, _ALIKE = 0.3, 0.6
_STEM = 4
_LONGEST = 700
_JUNK = re.compile(r"\(cid:\d+\)|[\ufffd\ue000-\uf8ff]|â€|Ã.|[a-z]{22}|\b(\w{3,}) \1 \1\b")
# Three words, since an entry may itself end in capitals: "Build for BASIC WORK".
_A_HEADING = re.compile(
    r"\n(?=[A-Z]{2,}:? [A-Z]+ [A-Z]{2,})(?!.*\n?D\d+ [A-Z])|\s(?=D\d+ [A-Z]{4})"
)
_RUNNING_HEAD = re.compile(r"[^a-z]*\bTABLE\b[^a-z]*|[^a-z ]+( [^a-z ]+){2,}")
_AFTER_A_VERSE = re.compile(r"(?<=[.!?”])\s+[A-Z][A-Z\s]{3,}$|\n\s*\n")
_LETTERS_THAT_ARE_WORDS = frozenset("aiox")


class _Garbled(Exception):
    pass


@dataclass(frozen=True)
class Wordings:
    taken: dict[str, dict[int, str]]
    left: dict[str, str]
    """With the reason."""


def wordings(pages: Sequence[Page], tables: Tables) -> Wordings:
    wanted = [table for table in tables.values() if _is_a_plain_list(table)]
    found = _matched(list(lists.numbered_lists(pages)), wanted)
    reader, result = _Reader(pages, tables), Wordings({}, {})
    for table in wanted:
        try:
            if table.name not in found:
                raise _Garbled("its numbers are not all there, in order")
            result.taken[table.name] = reader.entries(table, found[table.name])
        except _Garbled as garbled:
            result.left[table.name] = str(garbled)
    for table in (each for each in tables.values() if each.die == "d66"):
        on_its_pages = {row.page for row in table.rows}
        verses = lists.verses(
            [each for each in pages if any(each.first <= n <= each.last for n in on_its_pages)]
        )
        try:
            if verses:
                result.taken[table.name] = reader.verses(table, verses)
        except _Garbled as garbled:
            result.left[table.name] = str(garbled)
    return result


def _is_a_plain_list(table: Table) -> bool:
    """Whether the book numbers it from 1, a row to a number."""
    in_the_book = table.where or table.rows[0].page
    one_each = (
        list(table.entries) == [row.roll for row in table.rows] == [*range(1, len(table.rows) + 1)]
    )
    long_enough = one_each and len(table.rows) >= _FEWEST_ROWS
    return bool(in_the_book) and not table.numbered_by_us and (long_enough or table.die == "d20")


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+(?:['’][a-z]+)?", text.casefold().replace("’", "'"))


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in _words(text) if len(word) >= _STEM}


def _likeness(ours: Entry, theirs: str) -> float:
    stems = _stems(f"{ours.name} {ours.text}")
    return len(stems & _stems(theirs[:300])) / len(stems) if stems else 0


def _matched(found: Sequence[Numbered], tables: Sequence[Table]) -> dict[str, Numbered]:
    """A list goes to the table that it is most like, since two worlds' may be much alike."""
    best: dict[str, tuple[float, Numbered]] = {}
    for numbered in found:
        scores = {
            table.name: sum(map(_likeness, table.rows, numbered)) / len(table.rows)
            for table in tables
            if len(table.rows) == len(table.entries) == len(numbered)
        }
        name = max(scores, key=lambda each: scores[each], default="")
        if name and scores[name] > best.get(name, (_LEAST_LIKENESS,))[0]:
            best[name] = scores[name], numbered
    return {name: numbered for name, (_, numbered) in best.items()}


class _Reader:
    def __init__(self, pages: Sequence[Page], tables: Tables) -> None:
        self._counts = Counter(word for page in pages for word in _words(page.text))
        rows = (row for table in tables.values() for row in table.rows)
        self._ours = {word for row in rows for word in _words(f"{row.name} {row.text}")}

    def entries(self, table: Table, numbered: Numbered) -> dict[int, str]:
        parts = [_parts(raw, row) for row, raw in zip(table.rows, numbered, strict=True)]
        wraps = any(len(each) > 1 for each in parts[:-1])
        raw = [
            *map(_inner, table.rows, parts[:-1]),
            _last(table.rows[-1], numbered[-1], wraps),
        ]
        texts = {row.roll: self._joined(text) for row, text in zip(table.rows, raw, strict=True)}
        usual = sorted(map(len, texts.values()))[-2]
        for row in table.rows:
            if fault := self._fault(table, row, texts[row.roll], usual):
                raise _Garbled(f"entry {row.roll} {fault}")
        unlike = [row for row in table.rows if _likeness(row, texts[row.roll]) < _UNLIKE]
        for row, other in permutations(unlike, 2):
            if (
                len(_stems(f"{other.name} {other.text}")) > 1
                and _likeness(other, texts[row.roll]) > _ALIKE
            ):
                raise _Garbled(f"entry {row.roll} has the words of entry {other.roll}")
        return texts

    def verses(self, table: Table, verses: Mapping[int, str]) -> dict[int, str]:
        """Each ends with its paragraph, or at the heading of the next group."""
        if any(row.roll not in verses for row in table.rows):
            raise _Garbled("its numbers are not all there, in order")
        texts = {
            row.roll: self._joined(_AFTER_A_VERSE.split(verses[row.roll])[0]) for row in table.rows
        }
        usual = sorted(map(len, texts.values()))[-2]
        for row in table.rows:
            if fault := self._fault(table, row, texts[row.roll], usual):
                raise _Garbled(f"entry {row.roll} {fault}")
        return texts

    def _joined(self, text: str) -> str:
        def mended(broken: re.Match[str]) -> str:
            whole = broken[1] + broken[2]
            both_words = self._is_word(broken[1].lower()) and self._is_word(broken[2])
            return (
                whole
                if self._is_word(whole.lower()) or not both_words
                else f"{broken[1]}-{broken[2]}"
            )

        return tidy(re.sub(r"(\w+)-\n+([a-z]+)", mended, text))

    def _is_word(self, word: str) -> bool:
        if len(word) == 1:
            return word in _LETTERS_THAT_ARE_WORDS
        return word in self._ours or self._counts[word] > (1 if len(word) > 3 else 4)

    def _fault(self, table: Table, row: Entry, text: str, usual: int) -> str:
        """`usual` is how long the table's longer entries are."""
        own_numbers = set(map(int, re.findall(r"\d+", f"{row.name} {row.text}")))
        marks = [number for number in lists.marks_in(text) if number <= len(table.rows)]
        name = _stems(row.name) if table.kind == "loot" and not row.redirect else set()
        has_choices = ("|" in row.text or row.draws) and marks == [*range(1, len(marks) + 1)]
        faults = {
            "is empty": not text,
            "has damaged letters": _JUNK.search(text),
            "has other text run into it": len(text) > min(1.6 * usual + 20, _LONGEST),
            "has another entry's number in it": (set(marks) - own_numbers and not has_choices),
            "has lost its beginning": text[:1].islower() and not re.match(r"d\d", text),
            "has words broken apart": self._has_a_broken_word(text),
            "is scrambled": self._is_scrambled(text),
            f"is not {row.name}": name and name.isdisjoint(_stems(text[: len(row.name) + 20])),
        }
        return next((fault for fault, found in faults.items() if found), "")

    def _has_a_broken_word(self, text: str) -> bool:
        """Whether it has one such as "Fortre ss". "Bull whip" is none."""
        if re.search(r"(?<!\S)[b-hj-np-wyz](?![^\s.,])", text):
            return True
        for first, second in re.findall(
            r"(?<![^\s“\"(])(?=([a-z]+) ([a-z]+)\b(?!['’]))", text.lower()
        ):
            known = first + second in self._ours or self._counts[first + second] > 0
            scrap = not self._is_word(second) or (len(first) <= 3 and not self._is_word(first))
            if known and scrap and first != "a":
                return True
        return False

    def _is_scrambled(self, text: str) -> bool:
        words = _words(re.sub(r"\S*\d\S*", " ", text))
        unknown = sum(not self._is_word(word) for word in words)
        return unknown >= 5 and unknown > 0.7 * len(words)


def _parts(raw: str, row: Entry) -> list[str]:
    """Splits it at the ends of paragraphs and of pages, and drops any running head."""
    raw = re.sub(rf"(?<!\S){row.page}\s+(?=[A-Z]{{3}}|D\d|$)", PAGE, f"{raw.strip()} ")
    first, *others = (part.strip() for part in re.split(f"{PARAGRAPH}|{PAGE}", raw))
    return [first, *(part for part in others if part and not _RUNNING_HEAD.fullmatch(part))]


def _inner(row: Entry, parts: Sequence[str]) -> str:
    if any(not part[0].islower() and not before.endswith(",") for before, part in pairwise(parts)):
        raise _Garbled(f"entry {row.roll} has other text run into it")
    return "\n".join(parts)


def _last(row: Entry, raw: str, wraps: bool) -> str:
    """It stops at a heading, at its page's number, or at the end of its paragraph."""
    first, *others = _parts(raw, row)
    text = _A_HEADING.split(first)[0]
    runs_into_the_next = 1 in lists.marks_in(text)
    may_go_on = (wraps or f"{first[-20:]}{PAGE}" in raw) and not text.endswith(".")
    if runs_into_the_next or (text == first and may_go_on and others and others[0][0].islower()):
        raise _Garbled(f"entry {row.roll} has no clear end")
    return text
