"""Behind the grammar: the calls in natural speech, weighed by who said them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from companion.commands.catalogue import rules_of
from companion.common.speakers import Speaker, Voice
from companion.conversation.admission import Admission
from companion.conversation.call_weighing import CallWeigher
from companion.conversation.runner import CommandRunner
from companion.conversation.situation import SituationTracker
from companion.conversation.understanding import Found, Passage
from companion.conversation.vocabulary import language_of
from companion.language import Language
from companion.language.sentences import sentences, undone_by
from companion.restating import framing
from companion.restating.clauses import Clause, clauses_in
from companion.restating.finder import find
from companion.restating.model import CallModel
from companion.restating.tagging import Tagger
from companion.rules import Game

# What the grammar reads is the GM's order, unless it is at least this likely to be talk.
_TALK_IF_TERSE = 0.5
_TALK_IF_WHOLE = 0.85
_MOST_CLAUSES = 40
_MOST_CALLS = 8


@cache
def model_of(game: Game) -> CallModel:
    rules = (
        rule
        for rule in rules_of(game).values()
        if not (rule.manners.open_mic or rule.manners.follow_up)
    )
    documented = [example for rule in rules for example in rule.examples]
    book = language_of(game, game.opening).vocabulary
    return CallModel(game.grammar, game.call_folders, book, documented)


class CallFinder:
    def __init__(self, runner: CommandRunner, tracker: SituationTracker) -> None:
        self._runner = runner
        self._tracker, self._model = tracker, model_of(runner.game)
        self._tagger: tuple[Language, Tagger] | None = None

    def find(self, passages: Sequence[Passage], language: Language, admission: Admission) -> Found:
        """The passages, with the readings that their speaker is to be given."""
        speaker = admission.speaker
        passages = self._without_stories(passages)
        if not self._is_worth_searching(passages, admission):
            return Found([admission.limited(each) for each in passages])
        parts = [self._clauses(each, language) for each in passages]
        if sum(map(len, parts)) > _MOST_CLAUSES:
            parts = [[] for _ in parts]
        findings = find(self._model, parts, self._tracker.situation(speaker))
        weigher = CallWeigher(language, admission, self._tracker)
        candidates = [
            candidate
            for call in (findings.calls if len(findings.calls) <= _MOST_CALLS else ())
            if (candidate := weigher.candidate(call, passages[call.part]))
        ]
        merged = []
        for place, passage in enumerate(passages):
            if place in findings.preludes and not passage.addressed:
                passage = replace(passage, readings=())
            if speaker.voice is Voice.GM and findings.talk[place] < _most_talk(passage):
                passage = admission.vouched_for(passage)
            here = [each for each in candidates if each.part == place]
            merged.append(weigher.merged(admission.limited(passage), here))
        merged.sort(key=lambda passage: not passage.goes_first)
        near = [e for e in candidates if not e.is_sure and not passages[e.part].readings]
        best = max(near, key=lambda each: each.confidence, default=None)
        return Found(merged, best.phrase if best and admission.may_order(merged) else "")

    def note(self, text: str, speaker: Speaker, language: Language) -> None:
        """Take in what was said aloud, once it has been judged."""
        lexicon = self._model.lexicon
        self._tracker.note_breath(any(framing.leads_in(e, lexicon) for e in sentences(text)[-1:]))
        if speaker.voice is not Voice.UNKNOWN or self._runner.history.scene.calls:
            self._tracker.note_speech(speaker, self._tagger_for(language).tokens(text), lexicon)

    def _without_stories(self, passages: Sequence[Passage]) -> list[Passage]:
        """What is quoted, remembered or supposed has no readings, however plain its words."""
        if all(each.addressed and each.readings for each in passages):
            return [replace(each, own_words=each.text) for each in passages]
        texts = [each.text for each in passages]
        is_led_into = self._tracker.is_led_into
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
        voice = admission.speaker.voice
        if (voice is Voice.GM and not admission.is_typed) or (
            voice is Voice.PLAYER and passages[0].addressed
        ):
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


def _most_talk(passage: Passage) -> float:
    return _TALK_IF_TERSE if any(each.terse for each in passage.readings) else _TALK_IF_WHOLE
