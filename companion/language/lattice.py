"""A phrase's words, with everything that each may be taken for and what that costs."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.language import tolerance
from companion.language.known_words import KnownWords, known_words
from companion.language.sentences import ends_sentence
from companion.language.vocabulary import Branch, Vocabulary
from companion.language.wishes import Wish, reads_as_a_request
from companion.language.words import split

# The reading that costs least wins. Free words cost more than any of these: see free_words.py.
_INITIAL = 1
_SYNONYM = 2
_PADDING = 3
_SOUND = 4
_SHORTHAND = 5
_SLIP = 7
_LONGEST_PHRASE = 6
_ARTICLES = ("a", "an", "the")
_BEFORE_A_UNIT = ("a", "an", "per")


@dataclass(frozen=True)
class Edge:
    end: int
    word: str | None
    """None passes the words over."""
    cost: int = 0
    in_name_only: bool = False


class Lattice:
    """`wishes` are the wishes for secrecy in the text. Their words are taken only as written."""

    def __init__(
        self,
        text: str,
        keywords: Collection[str],
        vocabulary: Vocabulary,
        wishes: Sequence[Wish] = (),
    ) -> None:
        self.text, self.words, self.keywords = text, split(text), keywords
        self.tolerance, self._vocabulary = vocabulary.tolerance, vocabulary
        self.is_loose = False
        self._wishes = {index: wish for wish in wishes for index in wish.words}
        self._plain = tuple(word.text for word in self.words)
        self._edges: dict[int, Sequence[Edge]] = {}
        self._opens_a_wish: dict[int, bool] = {}

    def loosen(self) -> None:
        """Allow for padding, synonyms, shorthand and slips."""
        self.is_loose = True
        self._edges.clear()

    def edges_from(self, index: int) -> Sequence[Edge]:
        if index not in self._edges:
            self._edges[index] = self._find_edges(index) if index < len(self._plain) else ()
        return self._edges[index]

    def wish_at(self, index: int) -> Wish | None:
        return self._wishes.get(index)

    def may_open_a_wish(self, index: int) -> bool:
        """Whether the words from here to the next pause may be a wish that we do not know."""
        if index not in self._opens_a_wish:
            pause = next((place for place in self._pauses if place > index), None)
            self._opens_a_wish[index] = reads_as_a_request(self._plain[index:pause])
        return self._opens_a_wish[index]

    def is_significant(self, index: int) -> bool:
        """Whether the word changes what is meant, so that it is no colour, label or slip."""
        return (self._plain[index],) in self.tolerance.significant or self.is_quantity(index)

    def is_quantity(self, index: int) -> bool:
        """Whether it is an amount such as "several", or the unit of an amount."""
        word, before = self._plain[index], self._word(index - 1)
        if word in self.tolerance.amounts:
            return True
        counted = before.isdecimal() or before in _BEFORE_A_UNIT or before in self.tolerance.amounts
        return counted and word in self.tolerance.units

    def is_padding(self, index: int) -> bool:
        word = (self._plain[index],)
        return word in self.tolerance.padding or word in self.tolerance.links

    def may_be_a_label(self, index: int) -> bool:
        """Whether padding stands where a timer's label would: "the big timer", "timer boom"."""
        before, nouns = self._word(index - 1), self.tolerance.timer_nouns
        placed = before in nouns or (before == "the" and self._word(index + 1) in nouns)
        return placed and self._plain[index] in self.tolerance.label_like

    def names_an_actor(self, index: int) -> bool:
        return any(edge.word in self._actors for edge in self.edges_from(index))

    def is_idle(self, index: int) -> bool:
        """Whether a command that is plain from its other words can do without this one."""
        return self.is_loose and self._may_be_left_out(index) and not self.names_an_actor(index)

    def gap_before(self, index: int) -> str:
        inside = 0 < index < len(self.words)
        return self.text[self.words[index - 1].end : self.words[index].start] if inside else ""

    def opens_sentence(self, index: int) -> bool:
        return index in self._sentence_starts

    def written(self, start: int, end: int) -> str:
        return self.text[self.words[start].start : self.words[end - 1].end]

    def _word(self, index: int) -> str:
        return self._plain[index] if 0 <= index < len(self._plain) else ""

    def _may_be_left_out(self, index: int) -> bool:
        if not self._plain[index].isalpha() or self.is_significant(index):
            return False
        if index in self._wishes or index in self._in_titles:
            return False
        if self._plain[index] in self._vocabulary.weapon_nouns:
            return False
        return not self._may_be_an_unknown_name(index)

    def _may_be_an_unknown_name(self, index: int) -> bool:
        """True of "test with Bob" for its capital, and of "jinx and bob" for its company."""
        if self._plain[index] in self.keywords or self.is_padding(index):
            return False
        if not self.opens_sentence(index) and self.written(index, index + 1).istitle():
            return True
        return any(
            self._word(index + side) == "and" and self._word(index + 2 * side) in self._actors
            for side in (-1, 1)
        )

    def _find_edges(self, index: int) -> list[Edge]:
        word, end = self._plain[index], index + 1
        edges = [Edge(end, spelling) for spelling in self.tolerance.spellings.get(word, (word,))]
        # "Roll for d6" counts something, and "got to roll" does not.
        counts = (self._word(end),) in self.tolerance.counted
        edges += (Edge(end, n, _SOUND, not counts) for n in self.tolerance.sounds.get((word,), ()))
        if not self.is_loose or index in self._wishes:
            return edges
        edges += self._phrase_edges(index)
        if word.isalpha() and not self.is_significant(index):
            edges += self._word_edges(index)
        cheapest = {(e.end, e.word): e for e in sorted(edges, key=lambda e: -e.cost)}
        return list(cheapest.values())

    def _phrase_edges(self, index: int) -> Iterator[Edge]:
        firsts = sorted({self._plain[index], *tolerance.forms(self._plain[index])})
        for end in range(index + 1, min(index + _LONGEST_PHRASE, len(self._plain)) + 1):
            if end - 1 in self._wishes:
                return
            if self._can_pass_over(index, end):
                yield Edge(end, None, _PADDING)
            rest = self._plain[index + 1 : end]
            for first in firsts:
                for word in sorted(self.tolerance.alike.get((first, *rest), ())):
                    yield Edge(end, word, _SYNONYM)
                    yield from (
                        Edge(end, form, 2 * _SYNONYM) for form in sorted(tolerance.forms(word))
                    )

    def _can_pass_over(self, start: int, end: int) -> bool:
        phrase = self._plain[start:end]
        if phrase in self.tolerance.padding:
            return not (self.is_quantity(start) or self.may_be_a_label(start))
        return phrase in self.tolerance.links and not self._names_a_value(end)

    def _names_a_value(self, start: int) -> bool:
        word = next((word for word in self._plain[start:] if word not in _ARTICLES), "")
        clipped = len(word) > 2 and any(name.startswith(word) for name in self._actors)
        return word.isdecimal() or word == "d" or word in self._actors or clipped

    def _word_edges(self, index: int) -> Iterator[Edge]:
        word, end = self._plain[index], index + 1
        yield from (Edge(end, form, _SYNONYM) for form in sorted(tolerance.forms(word)))
        before_number = self.text[self.words[index].end :][:1].isdecimal()
        if before_number:
            # "r2" is raider 2 sooner than a roll of 2, but "d66" is no doctor.
            cost = _INITIAL if len(word) == 1 else _SHORTHAND
            for name in self._known.before_in_a_name.get(self._word(end), ()):
                if name.startswith(word):
                    yield Edge(end, name, cost)
        is_known = word in self.keywords or word in self._actors or index in self._in_titles
        if is_known or self.is_padding(index):
            return
        for stem in {word, word.removesuffix("s") or word}:
            for other in self._known.shortened(stem, before_number):
                # "Gob" is one goblin, and "gobs" several.
                number_differs = word.endswith("s") != other.endswith("s")
                yield Edge(end, other, _SHORTHAND + 1 if number_differs else _SHORTHAND)
        yield from (Edge(end, other, _SLIP) for other in self._known.mistyped(word))

    @cached_property
    def _sentence_starts(self) -> set[int]:
        ends = (n for n, word in enumerate(self.words, 1) if ends_sentence(self.text, word.end))
        return {0, *ends}

    @cached_property
    def _pauses(self) -> list[int]:
        return [index for index in range(len(self._plain)) if self.gap_before(index).strip()]

    @cached_property
    def _known(self) -> KnownWords:
        return known_words(self.keywords, self._vocabulary)

    @property
    def _actors(self) -> set[str]:
        return self._known.actors

    @cached_property
    def _in_titles(self) -> set[int]:
        """The places of words that make up a timer's label or a table's name, said in full."""
        return {
            index
            for tree in map(self._vocabulary.tree, ("TIMER_NAME", "TABLE_NAME"))
            for start in range(len(self._plain))
            for index in range(start, self._end_of_longest(tree, start))
        }

    def _end_of_longest(self, branch: Branch, start: int) -> int:
        """Where the longest listed phrase that begins here ends, or `start` if none does."""
        end = start
        for index in range(start, len(self._plain)):
            if self._plain[index] not in branch.children:
                break
            branch = branch.children[self._plain[index]]
            if branch.value is not None:
                end = index + 1
        return end
