"""Behind the grammar: the calls in natural speech, weighed by who said them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from companion.common.errors import Refusal
from companion.common.wording import joined
from companion.conversation.admission import Admission
from companion.conversation.runner import CommandRunner
from companion.conversation.situation import SituationTracker
from companion.conversation.speakers import Speaker, Voice
from companion.conversation.understanding import Passage
from companion.conversation.vocabulary import language_of
from companion.language import Command, Language, Reading
from companion.language.parser import in_secret
from companion.language.sentences import sentences, undone_by
from companion.restating import framing
from companion.restating.clauses import Clause, clauses_in
from companion.restating.examples import Treatment
from companion.restating.finder import Restatement, find
from companion.restating.model import CallModel
from companion.restating.tagging import Tagger
from companion.rules import Game

# How sure of a call we must be to act on it: overheard, and when it was surely meant for us.
_SURE_OVERHEARD = 0.65
_SURE_ADDRESSED = 0.5
_WORTH_SUGGESTING = 0.45
_SURE_OF_A_PART = 0.9
_LIKELY_TALK = 0.4
_LEAD_IN_SECONDS = 8
_MOST_CLAUSES = 40
_MOST_CALLS = 8


@cache
def model_of(game: Game) -> CallModel:
    return CallModel(game.grammar, game.call_folders, language_of(game, game.opening).vocabulary)


@dataclass(frozen=True)
class Found:
    passages: Sequence[Passage]
    suggestion: str = ""
    """A phrase of the grammar that was nearly said."""


@dataclass(frozen=True)
class _Candidate:
    call: Restatement
    reading: Reading
    is_sure: bool


class CallFinder:
    def __init__(self, runner: CommandRunner, clock: Callable[[], float]) -> None:
        self._runner, self._clock, self._model = runner, clock, model_of(runner.game)
        self.tracker = SituationTracker(runner.history, clock)
        self._tagger: tuple[Language, Tagger] | None = None
        self._lead_in_at = -math.inf

    def forget(self) -> None:
        self.tracker.forget()
        self._lead_in_at = -math.inf

    def find(self, passages: Sequence[Passage], language: Language, admission: Admission) -> Found:
        """The passages, with the readings that their speaker is to be given."""
        speaker = admission.speaker
        passages = self._without_stories(passages)
        if not self._is_worth_searching(passages, admission):
            return Found([admission.limited(each) for each in passages])
        parts = [self._clauses(each, language) for each in passages]
        if sum(map(len, parts)) > _MOST_CLAUSES:
            parts = [[] for _ in parts]
        findings = find(self._model, parts, self.tracker.situation(speaker))
        candidates = [
            candidate
            for call in findings.calls[:_MOST_CALLS]
            if (candidate := self._candidate(call, passages[call.part], language, admission))
        ]
        merged = []
        for place, passage in enumerate(passages):
            if place in findings.preludes and not passage.addressed:
                passage = replace(passage, readings=())
            if speaker.voice is Voice.GM and findings.talk[place] < _LIKELY_TALK:
                passage = admission.vouched_for(passage)
            sure = [each for each in candidates if each.call.part == place and each.is_sure]
            merged.append(self._merged(admission.limited(passage), sure, language))
        merged.sort(key=lambda passage: not passage.goes_first)
        doubtful = (each for each in candidates if not passages[each.call.part].readings)
        near = [each.call for each in doubtful if not each.is_sure]
        best = max(near, key=lambda call: call.confidence, default=None)
        is_offered = best and best.confidence >= _WORTH_SUGGESTING and admission.may_order(merged)
        return Found(merged, best.phrase if best and is_offered else "")

    def note(self, text: str, speaker: Speaker, language: Language) -> None:
        """Take in what was said aloud, once it has been judged."""
        lexicon = self._model.lexicon
        if any(framing.leads_in(each, lexicon) for each in sentences(text)[-1:]):
            self._lead_in_at = self._clock()
        if speaker.voice is not Voice.UNKNOWN or self._runner.history.scene.calls:
            self.tracker.note_speech(speaker, self._tagger_for(language).tokens(text), lexicon)

    def _without_stories(self, passages: Sequence[Passage]) -> list[Passage]:
        """What is quoted, remembered or supposed has no readings, however plain its words."""
        if all(each.addressed and each.readings for each in passages):
            return list(passages)
        texts = [each.text for each in passages]
        is_led_into = self._clock() - self._lead_in_at <= _LEAD_IN_SECONDS
        self._lead_in_at = -math.inf
        plain = [
            text if not each.readings else "" for text, each in zip(texts, passages, strict=True)
        ]
        framed = 0 if is_led_into else framing.first_framed(plain, self._model.lexicon)
        before, after = ["", *texts[:-1]], [*texts[1:], ""]
        kept = []
        for place, (passage, words) in enumerate(
            zip(passages, framing.unquoted(texts), strict=True)
        ):
            is_story = not words or (place >= framed and not passage.addressed)
            is_idle = is_story or (not passage.readings and undone_by(before[place], after[place]))
            kept.append(
                replace(
                    passage,
                    readings=() if is_story else passage.readings,
                    own_words="" if is_idle else words,
                )
            )
        return kept

    def _is_worth_searching(self, passages: Sequence[Passage], admission: Admission) -> bool:
        """The models take a moment to load, which a phrase that the grammar reads is spared."""
        if admission.speaker.voice is Voice.GM and not admission.is_typed:
            return True
        is_awaited = bool(self._runner.history.scene.calls)
        unread = (each for each in passages if not each.readings or each.is_loose)
        return any(not each.fault and (each.addressed or is_awaited) for each in unread) or (
            is_awaited and not admission.is_typed
        )

    def _clauses(self, passage: Passage, language: Language) -> list[Clause]:
        words = language.after_summons(passage.own_words)
        return clauses_in(words, self._tagger_for(language), self._model.lexicon)

    def _tagger_for(self, language: Language) -> Tagger:
        if not self._tagger or self._tagger[0] is not language:
            self._tagger = language, Tagger(self._model.mentions, language.vocabulary)
        return self._tagger[1]

    def _candidate(
        self, call: Restatement, passage: Passage, language: Language, admission: Admission
    ) -> _Candidate | None:
        needed = _SURE_ADDRESSED if passage.addressed else _SURE_OVERHEARD
        is_as_said = call.kind.treatment is Treatment.AS_SAID
        readings = []
        if is_as_said or call.confidence < needed or call.is_doubtful:
            # A clause that the grammar reads as it stands is a call, unless it is surely talk.
            readings = [e for e in _readings(language, call.in_own_words, False) if not e.terse]
        if readings and self._stands_alone(readings[0], call):
            call = replace(call, phrase=call.in_own_words, confidence=1.0, is_doubtful=False)
        elif call.confidence >= _WORTH_SUGGESTING:
            readings = _readings(language, call.phrase, is_as_said)
        if len(readings) != 1 or any(clause.idle for clause in readings[0].clauses):
            return None
        [reading] = readings
        if self.tracker.verdicts_are_secret and any(e.by_verdict for e in call.people.values()):
            reading, call = in_secret(reading), replace(call, phrase=f"secret {call.phrase}")
        is_echo = bool(set(call.values.values()) & self.tracker.said_by_another(admission.speaker))
        if not admission.admits(call, reading, passage, is_echo):
            return None
        is_whole = not call.kind.needs_one_of or call.values.keys() & set(call.kind.needs_one_of)
        if not is_whole and call.confidence < _SURE_OF_A_PART:
            return None
        is_sure = call.confidence >= needed and bool(is_whole) and not call.is_doubtful

        if is_sure and not passage.addressed and admission.only_retells(call, reading):
            is_sure = False
        return _Candidate(call, reading, is_sure)

    def _stands_alone(self, reading: Reading, call: Restatement) -> bool:
        """Whether it is a command that anyone may give, with all whom the clause concerns."""
        command = reading.clauses[0].command
        names_them = "who" in command.slots or not call.people
        is_guessed = any(each.by_cues for each in call.people.values())
        return self._runner.rules[command.name].manners.open_mic and names_them and not is_guessed

    def _merged(self, passage: Passage, sure: Sequence[_Candidate], language: Language) -> Passage:
        """The grammar's own reading stands, unless the restatement only adds to it."""
        if not sure:
            return passage
        sure = sorted(sure, key=lambda each: not each.call.kind.goes_first)
        restated = Reading(tuple(clause for each in sure for clause in each.reading.clauses))
        own = passage.readings
        if not own and not passage.addressed and all(e.call.is_sure_of_whom for e in sure):
            loose = _readings(language, passage.text, is_loose=True)
            if len(loose) == 1 and self._adds_to(restated, loose[0]):
                return replace(passage, readings=tuple(loose), is_vouched_for=True)
        if own and not any(self._adds_to(each, restated) for each in own):
            is_same = any(self._commands(each) == self._commands(restated) for each in own)
            # The grammar takes each link of a chain by itself, and misses what one tells of another.
            is_a_chain = len(own[0].clauses) > 1 and not passage.addressed
            if is_same or not (passage.passed_over or is_a_chain):
                return replace(passage, is_vouched_for=passage.is_vouched_for or is_same)
        unsure = (each for each in sure if each.call.kind.changes_hit_points)
        return replace(
            passage,
            readings=(restated,),
            passed_over="",
            fault=None,
            is_vouched_for=True,
            restated="; ".join(each.call.phrase for each in sure),
            call=joined(*(each.call.said for each in sure)),
            unsure_of_whom=next(
                (e.reading.clauses[-1] for e in unsure if not e.call.is_sure_of_whom), None
            ),
            goes_first=sure[0].call.kind.goes_first and len(sure) == 1,
        )

    def _adds_to(self, plainer: Reading, fuller: Reading) -> bool:
        """Whether they are the same commands, and the second only fills more of their slots."""
        few, more = self._commands(plainer), self._commands(fuller)
        if len(few) != len(more) or few == more:
            return False
        pairs = zip(few, more, strict=True)
        return all(a.name == b.name and a.slots.items() <= b.slots.items() for a, b in pairs)

    def _commands(self, reading: Reading) -> list[Command]:
        rules = self._runner.rules
        return [rules[each.command.name].canonical(each.command.openly) for each in reading.clauses]


def _readings(language: Language, phrase: str, is_loose: bool) -> list[Reading]:
    try:
        return language.read(phrase) or (language.read(phrase, stretch=True) if is_loose else [])
    except Refusal:
        return []
