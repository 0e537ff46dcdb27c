"""From what was said in one breath to its calls, each as a phrase of the grammar."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from companion.restating.clauses import Clause
from companion.restating.examples import OPTIONAL, SLOT, ClauseKind, Treatment
from companion.restating.judging import Judgement, Moment, drops_what_matters, judge_all
from companion.restating.model import CallModel
from companion.restating.people import People, Resolver, Situation
from companion.restating.slots import VICTIM, is_for_people, side_of
from companion.restating.tokens import NUMBER, Side, Token, Who

_SURELY_TALK = 0.9
_LIKELY = 0.5
_SURE = 0.65


@dataclass(frozen=True)
class Restatement:
    phrase: str
    kind: ClauseKind
    said: str
    """The clause that it was found in."""
    part: int
    """Which of the texts had it."""
    confidence: float
    is_doubtful: bool = False
    """It was hedged, or a word that matters found no place. It may be offered, and never run."""
    people: Mapping[str, People] = field(default_factory=dict)
    values: Mapping[str, str] = field(default_factory=dict)
    """The words in its other slots."""
    is_repeat: bool = False
    """It says "again", or "another"."""

    in_own_words: str = ""
    """The clause with names for its pronouns, which the grammar may be able to read."""
    names_anyone: bool = False
    """The clause itself refers to someone."""

    @property
    def is_sure_of_whom(self) -> bool:
        return all(each.is_sure for each in self.people.values())


@dataclass(frozen=True)
class Findings:
    calls: Sequence[Restatement]
    preludes: frozenset[int]
    """The texts that only told the story of a call that came after."""
    talk: Sequence[float]
    """For each text, the probability that it is only talk."""


def find(model: CallModel, parts: Sequence[Sequence[Clause]], situation: Situation) -> Findings:
    """`parts` has the clauses of each text, in the order that they were said."""
    words = [w for part in parts for each in part for token in each.tokens for w in token.words]
    moment = Moment(bool(situation.scene.calls), model.lexicon.corrections.occurs_in(words))
    judged = judge_all(model, parts, moment)
    calls: list[Restatement] = []
    unclaimed: list[Judgement] = []
    resolver, subject = Resolver(situation), None
    for part, judgements in enumerate(judged):
        for judgement in judgements:
            name = judgement.clause.spoken_to
            resolver = replace(resolver, spoken_to=resolver.meant_by(name) if name else None)
            if judgement.kind.treatment is Treatment.DETAIL or _is_a_stake(judgement, calls):
                if calls:
                    calls[-1] = _with_detail(model, calls[-1], judgement)
                elif judgement.confidence >= _LIKELY:
                    unclaimed.append(judgement)
            elif call := _Restater(model, judgement, resolver, subject).restatement(part):
                for detail in unclaimed:
                    call = _with_detail(model, call, detail)
                calls.append(call)
                unclaimed = []
            if calls and calls[-1].part == part and _takes_back(model, judgement, calls[-1]):
                calls[-1] = replace(calls[-1], is_doubtful=True)
            subject = _subject(judgement.clause, resolver) or subject
            resolver = _after([*filter(None, [name]), *judgement.clause.tokens], resolver)
    kept = [
        call
        for place, call in enumerate(calls)
        if not (_gives_way(call, calls, place, situation) or _is_said_twice(call, calls[:place]))
    ]
    preludes = {call.part for call in calls} - {call.part for call in kept}
    talk = [_talk(judgements) for judgements in judged]
    return Findings(kept, frozenset(preludes), talk)


@dataclass(frozen=True)
class _Restater:
    model: CallModel
    judgement: Judgement
    resolver: Resolver
    subject: People | None
    """Of the clause before, for "the ogre walks up and swings"."""

    def restatement(self, part: int) -> Restatement | None:
        judgement, lexicon = self.judgement, self.model.lexicon
        kind, clause = judgement.kind, judgement.clause
        if judgement.talk > _SURELY_TALK:
            return None
        if clause.is_question and not (
            kind.query or kind.answers or kind.treatment is Treatment.AS_SAID
        ):
            return None
        people = self._people()
        if people is None or (clause.is_question and self._asks_a_player):
            return None
        values = _values(judgement, people.keys())
        as_said = kind.treatment is Treatment.AS_SAID
        last = max((each[-1] for each in judgement.places.values()), default=len(clause.tokens))
        is_hedged = clause.is_hedged_before(last + 1) and not kind.may_be_hedged
        if is_hedged or (clause.is_conditional and not (kind.query and clause.is_question)):
            return None
        return Restatement(
            self._as_said() if as_said else _filled(kind.phrase, people, values),
            kind,
            _written(clause.tokens),
            part,
            judgement.confidence,
            self._is_doubtful(people),
            people,
            values,
            lexicon.repeats.occurs_in([word for token in clause.tokens for word in token.words]),
            self._as_said(),
            any(token.people for token in clause.tokens),
        )

    def _is_doubtful(self, people: Mapping[str, People]) -> bool:
        kind = self.judgement.kind
        if kind.treatment is Treatment.AS_SAID:
            return False
        is_guessed = any(each.by_cues for each in people.values()) and not kind.for_addressee
        return (is_guessed and not kind.answers) or drops_what_matters(self.model, self.judgement)

    def _people(self) -> dict[str, People] | None:
        """None if the phrase needs someone, or the clause refers to someone, who is not known."""
        kind, lexicon, found = self.judgement.kind, self.model.lexicon, {}
        for slot in (each for each in kind.slots if is_for_people(each, lexicon)):
            side, places = side_of(slot, lexicon), self.judgement.places.get(slot)
            people = self._named(places[0], side) if places else self._understood(slot, side)
            if people:
                found[slot] = people
            elif slot in kind.required or (places and not self._is_you(places[0])):
                return None
        return found if len(set(found.values())) == len(found) else None

    def _is_you(self, place: int) -> bool:
        return [each.who for each in self.judgement.clause.tokens[place].people] == [Who.YOU]

    def _named(self, place: int, side: Side | None) -> People | None:
        return self.resolver.meant_by(self.judgement.clause.tokens[place], side)

    @property
    def _asks_a_player(self) -> bool:
        return not self.judgement.kind.answers and is_to_the_players(self.judgement.clause)

    def _understood(self, slot: str, side: Side | None) -> People | None:
        """Whom a slot is for, when the clause names nobody for it."""
        resolver, kind = self.resolver, self.judgement.kind
        if side is Side.FOE:
            is_needed = slot in kind.required
            return resolver.latest_foe() if is_needed else resolver.latest_here(side)
        if slot == VICTIM:
            named = resolver.spoken_to or resolver.latest_here(None)
            return named or (resolver.addressee() if kind.for_addressee else None)
        if resolver.spoken_to and side in (resolver.spoken_to.side, None):
            return resolver.spoken_to
        if self.judgement.clause.tokens[0].word in self.model.lexicon.determiners:
            return None  # "The child falls prone" has a subject, and it is nobody in play.
        if self.subject and side in (self.subject.side, None):
            return self.subject
        if speaker := resolver.situation.speaker:
            return People((speaker,), Side.HERO)
        return resolver.addressee() if kind.for_addressee else resolver.latest_here(side)

    def _as_said(self) -> str:
        """The clause in its own words, with names for its pronouns."""
        words = []
        for token in self.judgement.clause.tokens:
            refers = token.people and not token.refers_by(Who.IT, Who.ME, Who.HE, Who.THEY)
            people = self.resolver.meant_by(token) if refers else None
            words.append(replace(token, written=people.written) if people else token)
        return _written(words)


def _values(judgement: Judgement, of_people: object) -> dict[str, str]:
    tokens, found = judgement.clause.tokens, {}
    for slot, places in judgement.places.items():
        filling = [tokens[place] for place in places]
        if not filling[0].people or slot in filling[0].mentions:
            number = filling[0].mentions.get(NUMBER)
            found[slot] = _written(filling) if number is None else str(number)
    return found


def _filled(phrase: str, people: Mapping[str, People], values: Mapping[str, str]) -> str:
    words = {**values, **{slot: each.written for slot, each in people.items()}}

    def if_filled(group: re.Match[str]) -> str:
        return group[1] if all(slot[1] in words for slot in SLOT.finditer(group[1])) else ""

    return " ".join(SLOT.sub(lambda slot: words[slot[1]], OPTIONAL.sub(if_filled, phrase)).split())


def _written(tokens: Sequence[Token]) -> str:
    text = ""
    for token in tokens:
        gap = ", " if token.after_pause else " "
        text += token.written if not text or token.word == "'s" else gap + token.written
    return text


def _with_detail(model: CallModel, call: Restatement, detail: Judgement) -> Restatement:
    """A detail that the call has no slot for leaves it in doubt."""
    values = _values(detail, ())
    if _is_a_stake(detail, [call]):
        values = {"stakes": values["amount"]}
    if detail.confidence < _LIKELY or not values:
        return call
    if not values.keys() <= set(call.kind.slots) or drops_what_matters(model, detail):
        return replace(call, is_doubtful=True)
    values = {**call.values, **values}
    return replace(call, values=values, phrase=_filled(call.kind.phrase, call.people, values))


def _is_a_stake(judgement: Judgement, calls: Sequence[Restatement]) -> bool:
    """True of the damage in "everyone roll strength, and whoever fails takes 3"."""
    on_failure = any(
        each.refers_by(Who.FAILED, Who.SHOULD_FAIL) for each in judgement.clause.tokens
    )
    has_amount = judgement.kind.changes_hit_points and "amount" in judgement.places
    return on_failure and has_amount and bool(calls) and "stakes" in calls[-1].kind.slots


def _subject(clause: Clause, resolver: Resolver) -> People | None:
    first = clause.tokens[0]
    if not first.people or first.refers_by(Who.ME, Who.THEY):
        return None
    return resolver.meant_by(first)


def _after(tokens: Sequence[Token], resolver: Resolver) -> Resolver:
    """With those whom these tokens name as antecedents for what follows."""
    naming = (
        each
        for each in tokens
        if each.people and not each.refers_by(Who.IT, Who.HE, Who.THEY, Who.ME)
    )
    named = filter(None, map(resolver.meant_by, naming))
    return replace(resolver, earlier=[*resolver.earlier, *named])


def _gives_way(
    call: Restatement, calls: Sequence[Restatement], place: int, situation: Situation
) -> bool:
    """In "the ogre clubs Krodar, that's 5 damage", the GM has settled the attack already."""
    if not call.kind.narrative:
        return False

    def concerned(each: Restatement) -> set[str]:
        return {name for people in each.people.values() for name in people.members(situation.scene)}

    settling = (
        other
        for other in (*calls[:place], *calls[place + 1 :])
        if other.kind.settles and other.confidence >= _LIKELY
    )
    return any(not concerned(call) or concerned(call) & concerned(other) for other in settling)


def _takes_back(model: CallModel, judgement: Judgement, call: Restatement) -> bool:
    """True of the end of "he aims at Reyna but doesn't fire"."""
    return call.kind.narrative and judgement.clause.tokens[0].word in model.lexicon.hedges


def _is_said_twice(call: Restatement, earlier: Sequence[Restatement]) -> bool:
    """True of the second half of "you lunge at the ogre, so roll to hit"."""
    return not call.is_repeat and any(
        other.confidence >= _SURE
        and other.kind.command == call.kind.command != ""
        and call.values.items() <= other.values.items()
        and [e.names for e in other.people.values()] == [e.names for e in call.people.values()]
        for other in earlier
    )


def is_to_the_players(clause: Clause) -> bool:
    """True of "what's your armor?", which is no question for us."""
    words = (word for token in clause.tokens for word in token.words)
    return clause.is_question and any(word in ("you", "your") for word in words)


def _talk(judgements: Sequence[Judgement]) -> float:
    if any(is_to_the_players(each.clause) for each in judgements):
        return 1.0
    return min((each.talk for each in judgements), default=1.0)
