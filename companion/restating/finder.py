"""From what was said in one breath to its calls, each as a phrase of the grammar."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.restating.clauses import Clause
from companion.restating.examples import Treatment
from companion.restating.judging import Judgement, Moment, drops_what_matters, judge_all
from companion.restating.model import CallModel
from companion.restating.people import People, Resolver, Situation
from companion.restating.restatement import Restatement, Restater, values_in
from companion.restating.slots import AMOUNT, DEALT, STAKES, STAT, TOTAL, WEIGHTY, is_for_people
from companion.restating.tokens import KIND, Token, Who
from companion.scene import Scene

_LONGEST_DETAIL = 4
_LEAST_ALONE = 0.35
_LIKELY = 0.5
_SURE = 0.6


@dataclass(frozen=True)
class Findings:
    calls: Sequence[Restatement]
    preludes: frozenset[int]
    """The texts that only led up to a call in another."""
    talk: Sequence[float]
    """For each text, the probability that it is only talk."""


def find(model: CallModel, parts: Sequence[Sequence[Clause]], situation: Situation) -> Findings:
    """`parts` has the clauses of each text, in the order that they were said."""
    words = [w for part in parts for each in part for token in each.tokens for w in token.words]
    moment = Moment(bool(situation.scene.calls), model.lexicon.corrections.occurs_in(words))
    judged, breath = judge_all(model, parts, moment), _Breath(model, situation)
    for part, judgements in enumerate(judged):
        for judgement in judgements:
            breath.add(judgement, part)
    calls = breath.calls
    kept = [
        call
        for place, call in enumerate(calls)
        if not (_gives_way(call, calls, situation.scene) or _is_said_twice(call, calls[:place]))
    ]
    answerers = [tuple(call.people.values()) for call in kept if call.kind.answers]
    if len(set(answerers)) < len(answerers):  # "Three, two, one!"
        kept = [call for call in kept if not call.kind.answers]
    preludes = {call.part for call in calls} - {call.part for call in kept}
    return Findings(kept, frozenset(preludes), [_talk(judgements) for judgements in judged])


class _Breath:
    """Takes clauses in order. Each may lean on those before it, or add to their calls."""

    def __init__(self, model: CallModel, situation: Situation) -> None:
        self.calls: list[Restatement] = []
        self._model, self._lexicon, self._resolver = model, model.lexicon, Resolver(situation)
        self._after_a_stranger = False
        self._subject: People | None = None
        self._early_details: list[Judgement] = []

    def add(self, judgement: Judgement, part: int) -> None:
        clause = judgement.clause
        spoken_to = self._resolver.meant_by(clause.spoken_to) if clause.spoken_to else None
        self._resolver = replace(self._resolver, spoken_to=spoken_to)
        if self.calls and (values := _continuation(judgement, self.calls[-1])):
            self._add_to_last(judgement, values)
        elif judgement.kind.treatment is Treatment.DETAIL and not self.calls:
            self._early_details.append(judgement)
        elif self._is_a_call(judgement) and (call := self._restated(judgement, part)):
            self.calls.append(call)
            while self._early_details:
                detail = self._early_details.pop()
                self._add_to_last(detail, _continuation(detail, call))
        elif self.calls and self.calls[-1].part == part and self._casts_doubt(clause):
            self.calls[-1] = replace(self.calls[-1], is_contradicted=True)
        self._note_people(clause)
        self._after_a_stranger = len(clause.tokens) == 1 and self._is_a_stranger(clause.tokens[0])

    def _is_a_call(self, judgement: Judgement) -> bool:
        """Straight after a call, a scrap that is unlike any call is more likely a part of it."""
        is_a_scrap = (
            judgement.confidence < _LEAST_ALONE
            and self.calls
            and self._casts_doubt(judgement.clause)
        )
        return judgement.kind.treatment is not Treatment.DETAIL and not is_a_scrap

    def _restated(self, judgement: Judgement, part: int) -> Restatement | None:
        """A call that may be for someone who is not in play is not for whoever comes to hand."""
        slots = (slot for slot in judgement.kind.slots if is_for_people(slot, self._lexicon))
        is_for_someone_unnamed = any(slot not in judgement.places for slot in slots)
        if is_for_someone_unnamed and self._may_be_for_a_stranger(judgement):
            return None
        call = Restater(self._lexicon, judgement, self._resolver, self._subject).restatement(part)
        placed = {0, *(place for places in judgement.places.values() for place in places)}
        unplaced = (each for n, each in enumerate(judgement.clause.tokens) if n not in placed)
        if call and any(e.written.istitle() and self._model.is_unknown(e) for e in unplaced):
            return replace(call, drops_a_name=True)
        return call

    def _may_be_for_a_stranger(self, judgement: Judgement) -> bool:
        """True of "the priest takes 2", "a check for Bob" and "Bob, make a check"."""
        clause = judgement.clause
        if clause.spoken_to or clause.tokens[0].people:
            return False
        if self._after_a_stranger or not self._model.can_open(clause.tokens[0], judgement.kind):
            return True
        return any(map(self._is_a_stranger, clause.tokens))

    def _is_a_stranger(self, token: Token) -> bool:
        is_an_absent_foe = KIND in token.mentions and not token.people
        return is_an_absent_foe or (token.written.istitle() and self._model.is_unknown(token))

    def _add_to_last(self, detail: Judgement, values: dict[str, str]) -> None:
        """A detail that the call has no slot for leaves it in doubt."""
        call = self.calls[-1]
        has_room = values.keys() <= set(call.kind.slots)
        if values and (not has_room or drops_what_matters(self._lexicon, detail)):
            self.calls[-1] = replace(call, is_contradicted=True)
        else:
            self.calls[-1] = replace(call, values={**call.values, **values})

    def _casts_doubt(self, clause: Clause) -> bool:
        """True of the ends of "he aims but doesn't fire" and "roll a d20, and add wisdom"."""
        is_denied = clause.tokens[0].word in self._lexicon.hedges
        has_a_stat = any(STAT in token.mentions for token in clause.tokens)
        if self.calls[-1].kind.narrative and (is_denied or has_a_stat):
            return True
        # "Gideon, strength check, DR 16" must not be rolled without the part that we missed.
        weighty = self._lexicon.kinds_for(WEIGHTY)
        is_weighty = any(not token.mentions.keys().isdisjoint(weighty) for token in clause.tokens)
        return is_weighty and len(clause.tokens) <= _LONGEST_DETAIL

    def _note_people(self, clause: Clause) -> None:
        resolver, first = self._resolver, clause.tokens[0]
        if first.people and not first.refers_by(Who.ME, Who.THEY):
            self._subject = resolver.meant_by(first) or self._subject
        tokens = [*filter(None, [clause.spoken_to]), *clause.tokens]
        named = filter(None, map(resolver.meant_by, filter(_can_be_referred_back_to, tokens)))
        self._resolver = replace(resolver, earlier=[*resolver.earlier, *named])


def _can_be_referred_back_to(token: Token) -> bool:
    return bool(token.people) and not token.refers_by(Who.IT, Who.HE, Who.THEY, Who.ME)


def _continuation(judgement: Judgement, call: Restatement) -> dict[str, str]:
    """What a clause adds to the call before it, if it is no call of its own."""
    kind, values = judgement.kind, values_in(judgement)
    if judgement.confidence < _LIKELY:
        return {}
    if kind.treatment is Treatment.DETAIL:
        return values
    if kind.gives_amount and DEALT in call.kind.slots:  # "Nineteen to hit, five damage."
        return {DEALT: values[TOTAL]}
    on_failure = any(e.refers_by(Who.FAILED, Who.SHOULD_FAIL) for e in judgement.clause.tokens)
    if on_failure and kind.settles and AMOUNT in values and STAKES in call.kind.slots:
        return {STAKES: values[AMOUNT]}  # "Everyone roll strength, and whoever fails takes 3."
    return {}


def _gives_way(call: Restatement, calls: Sequence[Restatement], scene: Scene) -> bool:
    """In "the ogre clubs Krodar, that's 5 damage", the GM has settled the attack already."""

    def concerned(each: Restatement) -> set[str]:
        return {name for people in each.people.values() for name in people.members(scene)}

    settling = (
        e for e in calls if e.kind.settles and e.kind is not call.kind and e.confidence >= _LIKELY
    )
    return call.kind.narrative and any(
        not concerned(call) or concerned(call) & concerned(other) for other in settling
    )


def _is_said_twice(call: Restatement, earlier: Sequence[Restatement]) -> bool:
    """True of the second half of "you lunge at the ogre, so roll to hit"."""
    if call.is_repeat or call.kind.treatment is Treatment.AS_SAID:
        return False
    return any(
        (other.confidence >= _SURE or other.kind.answers)
        and other.kind.command == call.kind.command
        and call.values.items() <= other.values.items()
        and [e.names for e in other.people.values()] == [e.names for e in call.people.values()]
        for other in earlier
    )


def _talk(judgements: Sequence[Judgement]) -> float:
    if any(each.clause.asks_the_players for each in judgements):
        return 1.0
    return min((each.talk for each in judgements), default=1.0)
