"""The lists behind a grammar's declared terminals: heroes, foes, tables, numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from companion.language.command import Value
from companion.language.tolerance import Tolerance
from companion.language.words import key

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


@dataclass(frozen=True)
class Vocabulary:
    lists: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    """Terminal, then phrase, then the value that the phrase stands for."""
    hints: tuple[str, ...] = ()
    """Names and jargon that a recogniser would not think of, as they are written."""
    tolerance: Tolerance = field(default_factory=Tolerance)
    prose: str = ""
    """The names in plain sentences, to set the style for speech that is written freely."""
    usage: Mapping[str, int] = field(default_factory=dict)
    """How often each word is in the examples, so that completion offers the usual ones first."""
    taught: Mapping[str, str] = field(default_factory=dict)
    """The GM's own wordings, each with the phrase that it stands for."""
    cast: tuple[str, ...] = ()
    """Everyone in play, as a sentence would name them: "Krodar", "the ogre", "goblin 2"."""
    brisk: frozenset[str] = frozenset()
    """The commands that are over with their last word."""

    def __reduce__(self) -> tuple[type["Vocabulary"], tuple[object, ...]]:
        """Pickle it without the caches, which another thread may be adding to."""
        fields = self.lists, self.hints, self.tolerance, self.prose, self.usage, self.taught
        return Vocabulary, (*fields, self.cast, self.brisk)

    def with_taught(self, taught: Mapping[str, str]) -> "Vocabulary":
        """With these wordings in place of its own. They are listed too, for the recogniser."""
        lists = {**self.lists, "TAUGHT_WORDING": {wording: wording for wording in taught}}
        return replace(self, lists=lists, taught=taught)

    def has(self, terminal: str) -> bool:
        return terminal in SPOKEN_NUMBERS or bool(self.lists.get(terminal))

    def tree(self, terminal: str) -> Branch:
        if terminal not in self._trees:
            numbers = {str(number): number for number in SPOKEN_NUMBERS.get(terminal, ())}
            self._trees[terminal] = _tree(tuple(self.lists.get(terminal, numbers).items()))
        return self._trees[terminal]

    def words(self, *terminals: str) -> set[str]:
        """Every word in these lists, or in all of them."""
        phrases = (
            phrase for each in terminals or self.lists for phrase in self.lists.get(each, ())
        )
        return {word for phrase in phrases for word in key(phrase)}

    def names(self, *terminals: str) -> set[tuple[str, ...]]:
        """Every phrase in these lists, as plain words."""
        return {key(phrase) for each in terminals for phrase in self.lists.get(each, ())}

    @cached_property
    def capitals(self) -> Mapping[str, str]:
        """Plain words, and how the names in play that hold them are written."""
        names = (*self.hints, *self.lists.get("ACTOR_NAME", ()))
        written = (word for name in names for word in name.split())
        return {plain[0]: word for word in written if len(plain := key(word)) == 1}

    @cached_property
    def weapon_nouns(self) -> frozenset[str]:
        """The last word of each weapon that the rules tell apart."""
        return frozenset(key(name)[-1] for name in self.lists.get("WEAPON_NAME", ()))

    @cached_property
    def fillers(self) -> frozenset[str]:
        """Small words that seldom bear on what a command means."""
        padding = {phrase[0] for phrase in self.tolerance.padding if len(phrase) == 1}
        return frozenset(padding - self.tolerance.never_fillers - self.capitals.keys())

    @cached_property
    def _trees(self) -> dict[str, Branch]:
        return {}


@lru_cache(maxsize=256)
def _tree(phrases: tuple[tuple[str, Value], ...]) -> Branch:
    root = Branch()
    for phrase, value in phrases:
        branch = root
        for word in key(phrase):
            branch = branch.children.setdefault(word, Branch())
        branch.value = value
    return root
