"""Text to its readings, under one grammar and the names in play."""

from dataclasses import dataclass
from typing import TypeAlias

from companion.language import meaning
from companion.language.chart import Chart
from companion.language.command import Reading
from companion.language.grammar import Grammar, compiled
from companion.language.lattice import Lattice
from companion.language.vocabulary import Vocabulary

Span: TypeAlias = tuple[int, int]

_OPENING_CHARACTERS = 120
_IN_PLAY = ("ACTOR_NAME", "CROWD_NAME", "TIMER_NAME", "TABLE_NAME", "CONDITION_NAME")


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
        """
        phrase = self._stretched(text) if stretch else self._plain(text)
        parses = Chart(self.grammar, self.vocabulary, phrase).cheapest()
        found = [reading for parse in parses for reading in meaning.readings(parse)]
        plainest = min(map(_strain, found), default=None)
        return [reading for reading in found if _strain(reading) == plainest]

    def wakes(self, text: str) -> bool:
        """Whether it opens with the wake word, whatever comes after."""
        return self.after_summons(text) != text

    def after_summons(self, text: str) -> str:
        phrase = self._plain(text[:_OPENING_CHARACTERS])
        words = Chart(self.grammar, self.vocabulary, phrase).opening("_summons")
        return text[phrase.words[words - 1].end :] if words else text

    def remarks(self, text: str) -> list[Span]:
        """Asides that have no bearing on a command: "well fought, all of you"."""
        phrase = self._stretched(text)
        spans = phrase.remarks(self.vocabulary.words("ACTOR_NAME"))
        return [(phrase.words[span[0]].start, phrase.words[span[-1]].end) for span in spans]

    def strays(self, text: str) -> list[Span]:
        """Words that are nothing to the grammar or the scene, however they are taken."""
        phrase = self._stretched(text)
        known = self.grammar.terminals.keys() | self.vocabulary.words(*_IN_PLAY)
        return [(w.start, w.end) for n, w in enumerate(phrase.words) if phrase.is_stray(n, known)]

    def _plain(self, text: str) -> Lattice:
        return Lattice(text, self.grammar.terminals, self.vocabulary.tolerance)

    def _stretched(self, text: str) -> Lattice:
        phrase, vocabulary = self._plain(text), self.vocabulary
        phrase.stretch(vocabulary.words(), vocabulary.words("ACTOR_NAME"))
        return phrase


def _strain(reading: Reading) -> tuple[int, bool]:
    return len(reading.clauses), reading.terse
