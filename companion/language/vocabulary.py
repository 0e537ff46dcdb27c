"""The lists behind a grammar's declared terminals: heroes, foes, tables, numbers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from companion.language.command import Value
from companion.language.words import Word, key

# What the recogniser listens for. Fewer choices mean fewer mix-ups, such as 60 for 16.
SPOKEN_NUMBERS: Mapping[str, Sequence[int]] = {
    "ANY_NUMBER": range(1000),
    "SMALL_NUMBER": range(31),
    "DIE_SIDES": (2, 3, 4, 6, 8, 10, 12, 20, 66, 100),
}


@dataclass(eq=False)
class Branch:
    """A node in a tree of phrases, word by word."""

    children: dict[str, "Branch"] = field(default_factory=dict)
    value: Value | None = None

    def matches(self, words: Sequence[Word], start: int) -> Iterator[tuple[int, Value]]:
        """The end and the value of each phrase that the words hold at `start`."""
        branch = self
        for index in range(start, len(words)):
            if words[index].text not in branch.children:
                return
            branch = branch.children[words[index].text]
            if branch.value is not None:
                yield index + 1, branch.value


@dataclass(frozen=True)
class Vocabulary:
    lists: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    """Terminal, then phrase, then the value that the phrase stands for."""
    hints: tuple[str, ...] = ()
    """Names and jargon that a recogniser would not think of, as they are written."""

    def tree(self, terminal: str) -> Branch:
        if terminal in SPOKEN_NUMBERS:
            return _tree(tuple((str(number), number) for number in SPOKEN_NUMBERS[terminal]))
        return self._trees.get(terminal) or Branch()

    @cached_property
    def capitals(self) -> Mapping[str, str]:
        """Plain words, and how the names that hold them are written."""
        names = (*self.hints, *(name for phrases in self.lists.values() for name in phrases))
        written = (word for name in names for word in name.split())
        return {plain[0]: word for word in written if len(plain := key(word)) == 1}

    @cached_property
    def _trees(self) -> dict[str, Branch]:
        return {terminal: _tree(tuple(names.items())) for terminal, names in self.lists.items()}


@lru_cache(maxsize=256)
def _tree(phrases: tuple[tuple[str, Value], ...]) -> Branch:
    root = Branch()
    for phrase, value in phrases:
        branch = root
        for word in key(phrase):
            branch = branch.children.setdefault(word, Branch())
        branch.value = value
    return root
