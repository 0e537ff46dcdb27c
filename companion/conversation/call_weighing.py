"""Reads a restated call with the grammar, and decides whether it is sure enough to act on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.common.errors import Refusal
from companion.common.wording import joined
from companion.conversation.admission import Admission
from companion.conversation.situation import PEOPLE_SLOTS, SituationTracker
from companion.conversation.understanding import Passage
from companion.language import Command, Language, Reading
from companion.language.parser import in_secret
from companion.language.words import key
from companion.restating.examples import Treatment
from companion.restating.restatement import Restatement

# How sure of a call we must be to act on it: overheard, and when it was surely meant for us.
_SURE_OVERHEARD = 0.6
_SURE_ADDRESSED = 0.5
# While a roll is awaited, a number is far likelier to be its answer than at any other time.
_SURE_ANSWER = 0.35
# The grammar forgives much in a clause that is left in its own words.
_SURE_AS_SAID = 0.8
_LONGEST_FORGIVEN = 25
_WORTH_SUGGESTING = 0.45
# A newcomer with no hit points may be any passer-by, so even to suggest adding one takes more.
_WORTH_SUGGESTING_IN_PART = 0.9


@dataclass(frozen=True)
class Candidate:
    call: Restatement
    phrase: str
    reading: Reading
    confidence: float
    is_sure: bool

    @property
    def part(self) -> int:
        return self.call.part


@dataclass(frozen=True)
class CallWeigher:
    """For one phrase."""

    language: Language
    admission: Admission
    tracker: SituationTracker

    def candidate(self, call: Restatement, passage: Passage) -> Candidate | None:
        """None if it is not even worth suggesting, or this speaker may not make it."""
        needed = _SURE_ADDRESSED if passage.addressed else _SURE_OVERHEARD
        if call.kind.treatment is Treatment.AS_SAID and not passage.addressed:
            needed = _SURE_AS_SAID
        needed = _SURE_ANSWER if call.kind.answers else needed
        candidate = self._as_it_stands(call, needed) or self._restated(call, needed)
        if candidate is None:
            return None
        is_echo = not self.tracker.said_by_another(self.admission.speaker).isdisjoint(
            call.values.values()
        )
        if not self.admission.admits(call, candidate.reading, passage, is_echo):
            return None
        if passage.addressed and call.drops_a_name:  # In a story, such a name is only scenery.
            candidate = replace(candidate, is_sure=False)
        if not passage.addressed and self.admission.only_retells(call, candidate.reading):
            candidate = replace(candidate, is_sure=False)
        if (
            any(each.by_verdict for each in call.people.values())
            and self.tracker.verdicts_are_secret
        ):
            secret = f"secret {candidate.phrase}"
            return replace(candidate, phrase=secret, reading=in_secret(candidate.reading))
        return candidate

    def merged(self, passage: Passage, candidates: Sequence[Candidate]) -> Passage:
        """The grammar's own reading stands where it has one, with whatever the finder adds."""
        sure = [each for each in candidates if each.is_sure]
        if not sure:
            return passage
        sure = sorted(sure, key=lambda each: not each.call.kind.goes_first)
        restated = Reading(tuple(clause for each in sure for clause in each.reading.clauses))
        own = passage.readings
        if not own and not passage.addressed:
            loose = self._readings(passage.text, is_loose=True)
            own = tuple(each for each in loose if self._has_all_of(each, restated))

        if len(own) == 1 and (combined := self._combined(own[0], restated, passage.is_loose)):
            if self._commands(combined) == self._commands(own[0]):
                return replace(passage, readings=own, is_vouched_for=True, call=passage.text)
            restated = combined
        elif self._has_a_better_reading(passage):
            return passage
        left_out = (each for each in candidates if not each.is_sure)
        unsure = (e for e in sure if e.call.kind.changes_hit_points and not e.call.is_sure_of_whom)
        return replace(
            passage,
            readings=(restated,),
            passed_over="; ".join(each.call.said for each in left_out if passage.addressed),
            fault=None,
            is_vouched_for=True,
            restated="; ".join(each.phrase for each in sure),
            call=joined(*(each.call.said for each in sure)),
            unsure_of_whom=next((each.reading.clauses[-1] for each in unsure), None),
            goes_first=all(each.call.kind.goes_first for each in sure),
        )

    def _as_it_stands(self, call: Restatement, needed: float) -> Candidate | None:
        """A clause that the grammar reads as a whole command is one, unless it is plain talk."""
        is_restated = call.kind.treatment is Treatment.RESTATE
        if call.is_contradicted or (
            is_restated and call.confidence >= needed and not call.is_doubtful
        ):
            return None
        match self._readings(call.in_own_words, is_loose=False):
            case [Reading(clauses=[clause], terse=False) as reading]:
                command = clause.command
                names_them = "who" in command.slots or not call.people
                if names_them and self.admission.runner.rules[command.name].manners.open_mic:
                    return Candidate(call, call.in_own_words, reading, 1.0, is_sure=True)
        return None

    def _restated(self, call: Restatement, needed: float) -> Candidate | None:
        least = min(_WORTH_SUGGESTING, needed) if call.is_whole else _WORTH_SUGGESTING_IN_PART
        if call.confidence < least:
            return None
        readings = self._readings(call.phrase, is_loose=True)
        if len(readings) != 1:
            return None
        is_sure = (
            call.confidence >= needed
            and call.is_whole
            and not (call.is_doubtful or call.is_contradicted)
        )
        return Candidate(call, call.phrase, readings[0], call.confidence, is_sure)

    def _readings(self, phrase: str, is_loose: bool) -> list[Reading]:
        """Only those that pass over no word."""
        try:
            found = self.language.read(phrase)
            if is_loose and not found and len(key(phrase)) <= _LONGEST_FORGIVEN:
                found = self.language.read(phrase, stretch=True)
        except Refusal:
            return []
        return [each for each in found if not any(clause.idle for clause in each.clauses)]

    def _has_a_better_reading(self, passage: Passage) -> bool:
        """Whether its own reading is to be preferred to a restatement that differs from it."""
        if not passage.readings:
            return False
        reading = passage.readings[0]
        manners = self.admission.runner.rules[reading.clauses[0].command.name].manners
        if passage.addressed:  # With enough forgiven, "you do the rolling again" is just "again".
            return not (passage.is_loose and manners.follow_up)
        # The grammar takes each link of a chain alone, and any words at all for a new name.
        return manners.open_mic and not reading.terse and len(reading.clauses) == 1

    def _combined(self, own: Reading, restated: Reading, is_loose: bool) -> Reading | None:
        """Its own reading with what other sentences add, if the two agree on all the rest.

        Shorthand misleads the finder, so a loose reading takes only people from it.
        """
        ours, theirs = self._commands(own), self._commands(restated)
        if [each.name for each in ours] != [each.name for each in theirs]:
            return None
        clauses = []
        for clause, one, other in zip(own.clauses, ours, theirs, strict=True):
            if any(other.slots.get(slot, value) != value for slot, value in one.slots.items()):
                return None
            more = {
                slot: each
                for slot, each in other.slots.items()
                if slot in PEOPLE_SLOTS or not is_loose
            }
            clauses.append(replace(clause, command=clause.command.given(more)))
        return Reading(tuple(clauses))

    def _has_all_of(self, reading: Reading, other: Reading) -> bool:
        ours, theirs = self._commands(reading), self._commands(other)
        return len(ours) == len(theirs) and all(
            one.name == two.name and two.slots.items() <= one.slots.items()
            for one, two in zip(ours, theirs, strict=True)
        )

    def _commands(self, reading: Reading) -> list[Command]:
        rules = self.admission.runner.rules
        return [rules[each.command.name].canonical(each.command) for each in reading.clauses]
