"""A phrase's words, with everything that each may be taken for and what that costs."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from companion.language import tolerance
from companion.language.tolerance import Tolerance
from companion.language.words import split

# The reading that costs least wins. Free words cost more than any of these: see free_words.py.
_INITIAL = 1
_SYNONYM = 2
_PADDING = 3
_SOUND = 4
_SHORTHAND = 5
_SLIP = 7
# Fewer words may well be a name that we do not know.
_SHORTEST_REMARK = 3
_LONGEST_PHRASE = 6
_ARTICLES = ("a", "an", "the")


@dataclass(frozen=True)
class Edge:
    end: int
    word: str | None
    """None passes the words over."""
    cost: int = 0
    in_name_only: bool = False


class Lattice:
    def __init__(self, text: str, keywords: Collection[str], forgiven: Tolerance) -> None:
        self.text, self.words, self.forgiven = text, split(text), forgiven
        self.keywords, self.stretched = keywords, False
        self._actors: Collection[str] = ()
        self._plain = tuple(word.text for word in self.words)
        self._edges = [
            [Edge(index + 1, spelling) for spelling in forgiven.spellings.get(word, (word,))]
            for index, word in enumerate(self._plain)
        ]
        for index, word in enumerate(self._plain):
            # "Roll for d6" counts something, and "got to roll" does not.
            counts = self._plain[index + 1 : index + 2] in forgiven.counted
            numbers = forgiven.sounds.get((word,), ())
            self._edges[index] += (Edge(index + 1, n, _SOUND, not counts) for n in numbers)

    def stretch(self, names: Collection[str], actors: Collection[str]) -> None:
        """Allow for padding, synonyms, shorthand and slips. `actors` are among the `names`."""
        self.stretched, self._actors = True, actors
        for index, edges in enumerate(self._edges):
            edges += self._phrase_edges(index, actors)
            if self._plain[index].isalpha() and not self.is_weighty(index):
                edges += self._word_edges(index, names, actors)
            cheapest = {(e.end, e.word): e for e in sorted(edges, key=lambda e: -e.cost)}
            edges[:] = cheapest.values()

    def edges_from(self, index: int) -> Sequence[Edge]:
        return self._edges[index] if index < len(self._edges) else ()

    def is_weighty(self, index: int) -> bool:
        return (self._plain[index],) in self.forgiven.weighty

    def is_padding(self, index: int) -> bool:
        word = (self._plain[index],)
        return word in self.forgiven.padding or word in self.forgiven.links

    def is_idle(self, index: int) -> bool:
        """Whether a command that is plain from its other words can do without this one."""
        word = self._plain[index]
        names_someone = any(edge.word in self._actors for edge in self._edges[index])
        return self.stretched and word.isalpha() and not (self.is_weighty(index) or names_someone)

    def is_stray(self, index: int, known: Collection[str]) -> bool:
        if self.is_weighty(index) or self.is_padding(index) or not self._plain[index].isalpha():
            return False
        # "Takes 50 gold" and "is immune to poison" turn on the very word that we do not know.
        before = self._plain[index - 1] if index else ""
        if before.isdecimal() or before in ("is", "are"):
            return False
        return not any(edge.word in known for edge in self._edges[index])

    def remarks(self, actors: Collection[str]) -> Iterator[range]:
        """Words by themselves between commas, with no name, number or word of weight among them."""
        size = len(self._plain)
        starts = [0, *(index for index in range(size) if "," in self.gap_before(index))]
        for span in map(range, starts, [*starts[1:], size]):
            words = [self._plain[index].lstrip("'") for index in span]
            weighty = any(map(self.is_weighty, span)) or not all(map(str.isalpha, words))
            # One that opens with a word of ours may be a second command, which must not be lost.
            opening = next((self._plain[n] for n in span if not self.is_padding(n)), "")
            idle = opening not in self.keywords and not weighty and not set(words) & set(actors)
            if idle and _SHORTEST_REMARK <= len(span) < size:
                yield span

    def gap_before(self, index: int) -> str:
        inside = 0 < index < len(self.words)
        return self.text[self.words[index - 1].end : self.words[index].start] if inside else ""

    def written(self, start: int, end: int) -> str:
        return self.text[self.words[start].start : self.words[end - 1].end]

    def _phrase_edges(self, index: int, actors: Collection[str]) -> Iterator[Edge]:
        for end in range(index + 1, min(index + _LONGEST_PHRASE, len(self._plain)) + 1):
            phrase = self._plain[index:end]
            linking = phrase in self.forgiven.links and not _names_a_value(
                self._plain[end:], actors
            )
            if linking or phrase in self.forgiven.padding:
                yield Edge(end, None, _PADDING)
            for first in sorted({phrase[0], *tolerance.forms(phrase[0])}):
                for word in sorted(self.forgiven.alike.get((first, *phrase[1:]), ())):
                    yield Edge(end, word, _SYNONYM)
                    yield from (
                        Edge(end, form, 2 * _SYNONYM) for form in sorted(tolerance.forms(word))
                    )

    def _word_edges(
        self, index: int, names: Collection[str], actors: Collection[str]
    ) -> Iterator[Edge]:
        word, end = self._plain[index], index + 1
        yield from (Edge(end, form, _SYNONYM) for form in sorted(tolerance.forms(word)))
        before_number = self.text[self.words[index].end :][:1].isdecimal()
        if before_number and len(word) == 1:  # "r2" is raider 2 sooner than a roll of 2.
            yield from (Edge(end, name, _INITIAL) for name in sorted(actors) if name[0] == word)
        if word in self.keywords or self.is_padding(index) or word in actors:
            return
        known = sorted(other for other in (*self.keywords, *names) if other[0] == word[0])
        for stem in {word, word.removesuffix("s") or word}:
            for other in tolerance.shortened(stem, known, before_number):
                # "Gob" is one goblin, and "gobs" several.
                yield Edge(end, other, _SHORTHAND + (word.endswith("s") != other.endswith("s")))
        yield from (Edge(end, other, _SLIP) for other in tolerance.mistyped(word, known))


def _names_a_value(words: Sequence[str], actors: Collection[str]) -> bool:
    following = next((word for word in words if word not in _ARTICLES), "")
    clipped = len(following) > 2 and any(name.startswith(following) for name in actors)
    return following.isdecimal() or following == "d" or following in actors or clipped
