"""A sentence's clauses, and whether each is plainly stated or only supposed, denied or asked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.language.sentences import sentences
from companion.restating.lexicon import Lexicon, PhraseList
from companion.restating.tagging import Tagger
from companion.restating.tokens import Side, Token, Who

_BROKEN_OFF = re.compile(r"\w(--|—)$")
_TAG_QUESTION = re.compile(r",\s*(okay|ok|alright|all right|please)\W*$", re.IGNORECASE)


@dataclass(frozen=True)
class Clause:
    tokens: tuple[Token, ...]
    """Without its fillers, and without the word that joins it to the clause before."""
    is_question: bool = False
    is_conditional: bool = False
    """Its sentence hangs on an "if" or a "when"."""
    first_hedge: int | None = None
    """The place of its first "would", "not" or "took"."""

    @property
    def is_only_a_name(self) -> bool:
        return len(self.tokens) == 1 and bool(self.tokens[0].people)

    def is_hedged_before(self, place: int) -> bool:
        return self.first_hedge is not None and self.first_hedge <= place


def clauses_in(text: str, tagger: Tagger, lexicon: Lexicon) -> list[Clause]:
    """Those of each of its sentences, but for one that was broken off."""
    found = []
    for sentence in sentences(text):
        is_question = "?" in sentence and not _TAG_QUESTION.search(sentence)
        clauses = clauses_of(tagger.tokens(sentence), lexicon, is_question)
        found += clauses[:-1] if _BROKEN_OFF.search(sentence) else clauses
    return found


def clauses_of(tokens: Sequence[Token], lexicon: Lexicon, is_question: bool) -> list[Clause]:
    """A name by itself goes with the clause that is said to that person."""
    runs = [run for run in _runs(tokens, lexicon) if run]
    conditional = _marked(tokens, lexicon.conditions, lexicon) is not None
    clauses = []
    for run in _with_names_attached(runs):
        is_a_reason = lexicon.reasons.length_at(_words(run), 0) > 0
        hedge = 0 if is_a_reason else _marked(run, lexicon.hedges, lexicon)
        is_request = lexicon.requests.occurs_in(_words(run))
        clauses.append(Clause(tuple(run), is_question and not is_request, conditional, hedge))
    return clauses


def _words(tokens: Sequence[Token]) -> list[str]:
    """One for each token, so that the "it" of a longer mention is not taken for a word."""
    return [token.word for token in tokens]


def _runs(tokens: Sequence[Token], lexicon: Lexicon) -> Iterator[list[Token]]:
    words, place = _words(tokens), 0
    run: list[Token] = []
    while place < len(tokens):
        token = tokens[place]
        if token.after_pause and token.word != "or":
            yield run
            run = []
        if length := lexicon.unbroken.length_at(words, place):
            run += tokens[place : place + length]
        elif length := lexicon.fillers.length_at(words, place):
            pass
        elif length := lexicon.joiners.length_at(words, place):
            yield run
            run = []
        elif length := lexicon.reasons.length_at(words, place):
            yield run
            run = list(tokens[place : place + length])
        else:
            length = 1
            run.append(token)
        place += length
    yield run


def _marked(tokens: Sequence[Token], marks: PhraseList, lexicon: Lexicon) -> int | None:
    """The place of the first of `marks` that is no part of a harmless phrase."""
    words, place = _words(tokens), 0
    while place < len(words):
        if length := lexicon.harmless.length_at(words, place):
            place += length
        elif marks.length_at(words, place):
            return place
        else:
            place += 1
    return None


def _with_names_attached(runs: list[list[Token]]) -> list[list[Token]]:
    joined: list[list[Token]] = []
    waiting: list[Token] = []
    for place, run in enumerate(runs):
        following = runs[place + 1] if place + 1 < len(runs) else []
        if len(run) > 1 or not _calls_someone(run[0]) or waiting:
            joined.append([*waiting, replace(run[0], after_pause=bool(waiting)), *run[1:]])
            waiting = []
        elif joined and (not following or _is_spoken_to_before(joined[-1], following)):
            joined[-1].append(replace(run[0], after_pause=True))
        else:
            waiting = [replace(run[0], after_pause=False)]
    return [*joined, waiting] if waiting else joined


def _is_spoken_to_before(before: Sequence[Token], after: Sequence[Token]) -> bool:
    """True in "that's 5 damage to you, Reyna, as it bites"."""
    return before[-1].refers_by(Who.YOU, Who.YOU_TWO) and not after[0].refers_by(Who.YOU)


def _calls_someone(token: Token) -> bool:
    return token.is_a_name or token.side is Side.HERO
