"""One clause as a phrase of the grammar, with whom it concerns."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.language.words import key
from companion.restating.examples import OPTIONAL, SLOT, ClauseKind, Treatment
from companion.restating.judging import Judgement, drops_what_matters
from companion.restating.lexicon import Lexicon
from companion.restating.people import People, Resolver
from companion.restating.slots import VICTIM, is_for_people, side_of
from companion.restating.tokens import NUMBER, Side, Token, Who

_SURELY_TALK = 0.9


@dataclass(frozen=True)
class Restatement:
    kind: ClauseKind
    confidence: float
    people: Mapping[str, People]
    values: Mapping[str, str]
    """The words in its other slots."""
    said: str
    """The clause that it was found in."""
    in_own_words: str
    """That clause with names for its pronouns, which the grammar may be able to read."""
    part: int
    """Which of the texts had it."""
    is_doubtful: bool = False
    """A word that matters found no place, or it names nobody. It may be offered, and never run."""
    is_contradicted: bool = False
    """A clause beside it takes it back, or adds what it has no slot for. The same holds."""
    is_repeat: bool = False
    """It says "again", or "another"."""
    names_anyone: bool = False
    """The clause itself refers to someone."""
    is_first_person: bool = False
    drops_a_name: bool = False
    """It leaves out a name that we do not know, as in "agility test with Bob"."""

    @property
    def phrase(self) -> str:
        if self.kind.treatment is Treatment.AS_SAID:
            return self.in_own_words
        words = {**self.values, **{slot: each.written for slot, each in self.people.items()}}

        def if_filled(part: re.Match[str]) -> str:
            return part[1] if all(slot[1] in words for slot in SLOT.finditer(part[1])) else ""

        kept = OPTIONAL.sub(if_filled, self.kind.phrase)
        return " ".join(SLOT.sub(lambda slot: words[slot[1]], kept).split())

    @property
    def is_sure_of_whom(self) -> bool:
        return all(each.is_sure for each in self.people.values())

    @property
    def is_whole(self) -> bool:
        """A newcomer needs hit points, unless the GM has said "add" in so many words."""
        needed = self.kind.needs_one_of
        is_explicit = key(self.said)[:1] == key(self.kind.phrase)[:1]
        return not needed or is_explicit or any(slot in self.values for slot in needed)


@dataclass(frozen=True)
class Restater:
    lexicon: Lexicon
    judgement: Judgement
    resolver: Resolver
    subject: People | None
    """Of the clause before, for "the ogre walks up and swings"."""

    def restatement(self, part: int) -> Restatement | None:
        """None unless the clause is a call that is being made now, to people who are known."""
        judgement, tokens = self.judgement, self.judgement.clause.tokens
        if judgement.talk > _SURELY_TALK or not self._is_being_made:
            return None
        if (people := self._people()) is None:
            return None
        words = [word for token in tokens for word in token.words]
        return Restatement(
            judgement.kind,
            judgement.confidence,
            people,
            values_in(judgement),
            said=_written(tokens),
            in_own_words=_written([self._with_names(token) for token in tokens]),
            part=part,
            is_doubtful=self._is_doubtful(people),
            is_repeat=self.lexicon.repeats.occurs_in(words),
            names_anyone=any(token.people for token in tokens),
            is_first_person=tokens[0].is_just(Who.ME),
        )

    @property
    def _is_being_made(self) -> bool:
        kind, clause = self.judgement.kind, self.judgement.clause
        last = max(
            (each[-1] for each in self.judgement.places.values()), default=len(clause.tokens)
        )
        if clause.is_hedged_before(last + 1) and not kind.may_be_hedged:
            return False
        if not clause.is_question or kind.answers:
            return not clause.is_conditional
        if kind.treatment is Treatment.AS_SAID:
            return not (clause.is_conditional or clause.asks_the_players)
        return kind.query and not clause.asks_the_players

    def _is_doubtful(self, people: Mapping[str, People]) -> bool:
        kind = self.judgement.kind
        if kind.treatment is Treatment.AS_SAID:
            return False
        may_be_guessed = kind.for_addressee or kind.answers or kind.changes_hit_points
        is_guessed = any(each.by_cues for each in people.values())
        is_guessed |= not kind.query and not all(each.is_sure for each in people.values())
        return (is_guessed and not may_be_guessed) or drops_what_matters(
            self.lexicon, self.judgement
        )

    def _people(self) -> dict[str, People] | None:
        kind, clause, places = self.judgement.kind, self.judgement.clause, self.judgement.places
        found = {}
        for slot in (each for each in kind.slots if is_for_people(each, self.lexicon)):
            side = Side.HERO if kind.answers else side_of(slot, self.lexicon)
            token = clause.tokens[places[slot][0]] if slot in places else None
            people = self.resolver.meant_by(token, side) if token else self._understood(slot, side)
            acts = kind.narrative and slot == kind.slots[0]
            if people and acts and self.resolver.is_an_obstacle(people):
                return None  # In "it swings at Krodar", a door only swings.
            if people:
                found[slot] = people
            elif slot in kind.required or (token and not self._may_go_unnamed(token)):
                return None
        if found and clause.names_others and not found.keys() & places.keys():
            return None  # It is about someone, and we have taken it to be about someone else.
        return found if len({each.names for each in found.values()}) == len(found) else None

    def _may_go_unnamed(self, token: Token) -> bool:
        """The rules then find whom it is for: whoever is up, or whoever owes a roll."""
        is_their_own_roll = self.judgement.kind.answers and token.refers_by(Who.ME, Who.HE)
        return is_their_own_roll or token.is_just(Who.YOU)

    def _understood(self, slot: str, side: Side | None) -> People | None:
        """Whom a slot is for, when the clause names nobody for it."""
        resolver, kind = self.resolver, self.judgement.kind
        has_a_subject = self.judgement.clause.tokens[0].word in self.lexicon.determiners
        if side is Side.FOE:
            if slot not in kind.required:
                return resolver.latest_here(side)
            return None if has_a_subject else resolver.latest_foe()

        if slot == VICTIM:
            named = resolver.spoken_to or resolver.latest_here(None)
            return named or (resolver.addressee() if kind.for_addressee else None)
        if resolver.spoken_to:
            return resolver.spoken_to
        if has_a_subject:
            return None  # "The child falls prone" has a subject, and it is nobody in play.
        if self.subject and side in (self.subject.side, None):
            return self.subject
        if speaker := resolver.situation.speaker:
            return People((speaker,), Side.HERO)
        return resolver.addressee() if kind.for_addressee else resolver.latest_here(side)

    def _with_names(self, token: Token) -> Token:
        is_clear = token.people and not token.refers_by(Who.IT, Who.ME, Who.HE, Who.THEY)
        people = self.resolver.meant_by(token) if is_clear else None
        return replace(token, written=people.written) if people and not people.by_cues else token


def values_in(judgement: Judgement) -> dict[str, str]:
    """The words for each slot that is not for people."""
    found = {}
    for slot, places in judgement.places.items():
        filling = [judgement.clause.tokens[place] for place in places]
        if not filling[0].people or slot in filling[0].mentions:
            number = filling[0].mentions.get(NUMBER)
            found[slot] = _written(filling) if number is None else str(number)
    return found


def _written(tokens: Sequence[Token]) -> str:
    text = ""
    for token in tokens:
        gap = ", " if token.after_pause else " "
        text += token.written if not text or token.word == "'s" else gap + token.written
    return text
