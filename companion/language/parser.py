"""Text to its readings, under one grammar and the names in play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from companion.language import meaning
from companion.language.chart import Chart
from companion.language.command import SECRET, Reading
from companion.language.grammar import Grammar, compiled
from companion.language.lattice import Lattice
from companion.language.vocabulary import Vocabulary
from companion.language.wishes import Wish, wishes_in, without
from companion.language.words import key, split

Span: TypeAlias = tuple[int, int]

_OPENING_CHARACTERS = 120
_MOST_WISHES_TRIED = 3
_TAKE_A_LISTENER = ("tell", "telling", "show", "showing")


@dataclass(frozen=True)
class Language:
    """A Lark grammar and its word lists. Plain data, so it can be sent to another process."""

    source: str
    vocabulary: Vocabulary

    @property
    def grammar(self) -> Grammar:
        return compiled(self.source)

    def read(self, text: str, *, stretch: bool = False) -> list[Reading]:
        """The plainest readings: those that forgive least, and leave least to free words.

        With `stretch`, padding, shorthand and slips are forgiven. Talk would too often pass
        for a command, so that is only for a phrase that is surely meant for us.

        A wish for secrecy may stand anywhere, and gives every command the `secret` slot.
        """
        text = self.as_taught(text)
        wishes = self._wishes_beside_other_words(text)
        as_said = self._read(text, stretch, wishes)
        if as_said and not (stretch and _is_secret(as_said[0])):
            return as_said
        # One of them may be no wish at all: "Reyna is hidden, but don't tell them".
        for wish in wishes[:_MOST_WISHES_TRIED] if len(wishes) > 1 else ():
            found = self._read_without([wish], text, stretch)
            if found and not _is_secret(found[0]):
                return list(map(in_secret, found))
        found = self._read_without(wishes, text, stretch) if wishes else []
        return list(map(in_secret, found)) or as_said

    def as_taught(self, text: str) -> str:
        """With its meaning in the place of a wording that the GM has taught.

        The wording must be the whole of the command, and a real command in those words wins.
        """
        for wording in sorted(self.vocabulary.taught, key=len, reverse=True):
            if (span := _place_of(wording, text)) and self._is_only_taught(text):
                # After dice, an exclamation mark would make them explode.
                rest = text[span[1] :].replace("!", "")
                return text[: span[0]] + self.vocabulary.taught[wording] + rest
        return text

    def _is_only_taught(self, text: str) -> bool:
        rest = without(text, wishes_in(text))
        left_over = rest[self._opening(rest, "_taught") :]
        return not key(left_over) and not self._read(rest, loose=False, wishes=())

    def wakes(self, text: str) -> bool:
        """Whether it opens with the wake word, whatever comes after."""
        return self.after_summons(text) != text

    def after_summons(self, text: str) -> str:
        return text[self._opening(text, "_summons") :]

    def _read(self, text: str, loose: bool, wishes: Sequence[Wish]) -> list[Reading]:
        parses = Chart(self.grammar, self.vocabulary, self._lattice(text, loose, wishes)).cheapest()
        found = [reading for parse in parses for reading in meaning.readings(parse)]
        found = [reading for reading in found if reading.clauses]  # A taught wording has none.
        plainest = min(map(_complexity, found), default=None)
        return [reading for reading in found if _complexity(reading) == plainest]

    def _read_without(self, wishes: Sequence[Wish], text: str, loose: bool) -> list[Reading]:
        rest = without(text, [self._with_its_listener(wish, text) for wish in wishes])
        return self._read(rest, loose, wishes_in(rest))

    def _with_its_listener(self, wish: Wish, text: str) -> Wish:
        """In "don't tell Tobin" the name is part of the wish, and he is not the one to roll."""
        if key(text[wish.start : wish.end])[-1] not in _TAKE_A_LISTENER:
            return wish
        rest = text[wish.end :]
        set_apart = not rest.lstrip()[:1].isalpha()
        return wish if set_apart else replace(wish, end=wish.end + self._opening(rest, "_group"))

    def _opening(self, text: str, symbol: str) -> int:
        """How many characters at the start of the text make this symbol."""
        phrase = self._lattice(text[:_OPENING_CHARACTERS])
        words = Chart(self.grammar, self.vocabulary, phrase).opening(symbol)
        return phrase.words[words - 1].end if words else 0

    def _wishes_beside_other_words(self, text: str) -> Sequence[Wish]:
        """Its wishes, unless they are all there is: by itself, "keep quiet" is a command."""
        wishes = wishes_in(text)
        return wishes if wishes and key(self.after_summons(without(text, wishes))) else ()

    def _lattice(self, text: str, loose: bool = False, wishes: Sequence[Wish] = ()) -> Lattice:
        phrase = Lattice(text, self.grammar.terminals, self.vocabulary, wishes)
        if loose:
            phrase.loosen()
        return phrase


def _place_of(phrase: str, text: str) -> Span | None:
    wanted, plain = key(phrase), key(text)
    for first in range(len(plain) - len(wanted) + 1):
        if plain[first : first + len(wanted)] == wanted:
            words = split(text)[first : first + len(wanted)]
            return words[0].start, words[-1].end
    return None


def _complexity(reading: Reading) -> tuple[int, bool]:
    return len(reading.clauses), reading.terse


def _is_secret(reading: Reading) -> bool:
    return any(clause.command.is_secret for clause in reading.clauses)


def in_secret(reading: Reading) -> Reading:
    clauses = (replace(each, command=each.command.given(SECRET)) for each in reading.clauses)
    return replace(reading, clauses=tuple(clauses))
