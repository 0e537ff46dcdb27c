"""Decides when a reply gives way to someone's speech, and whether it then goes on."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from typing import Protocol

import numpy as np

from companion.common.speakers import Voice
from companion.language.words import key
from companion.speech.audio import Samples
from companion.speech.messages import (
    Heard,
    Interrupted,
    Interruption,
    InterruptionOver,
    VoiceStarted,
)
from companion.speech.recognition.voice_activity import SpeechBuffer, frames
from companion.speech.thresholds import Thresholds

_STOP_WORDS = {"companion", "stop", "talking"}
_JUDGE_CHATTER_EVERY = 4  # Frames of speech


class SpeechJudge(Protocol):
    def chance_of_gm(self, speech: Samples) -> float | None: ...

    def may_open_a_command(self, speech: Samples) -> bool: ...


class _Reply(Enum):
    NONE = auto()
    PLAYING = auto()
    PAUSED = auto()


class InterruptionWatcher:
    """Pauses first and asks afterwards, as a quarter of a second says little about a speaker."""

    def __init__(self, judge: SpeechJudge, thresholds: Thresholds) -> None:
        self._judge, self._thresholds = judge, thresholds
        self._reply, self._pauses = _Reply.NONE, 0
        eager = replace(thresholds, speech_starts_chance=thresholds.give_way_chance)
        self._speech = SpeechBuffer(eager)
        self._voiced: deque[Samples] = deque(maxlen=frames(thresholds.long_interruption_seconds))
        self._voiced_count = self._judged_count = self._quiet_count = self._paused_count = 0
        self._is_chatter = self._is_reported = self._has_just_started = False

    def voice_started(self, started: VoiceStarted) -> None:
        if self._reply is not _Reply.PAUSED:
            self._reply = _Reply.PLAYING if started.reply else _Reply.NONE
        if started.reply and not started.is_resumed:
            self._reply, self._pauses, self._judged_count = _Reply.PLAYING, 0, 0
            self._has_just_started = True

    def voice_ended(self) -> None:
        if self._reply is _Reply.PLAYING:
            self._reply = _Reply.NONE

    def note(self, heard: Heard) -> Iterator[Interruption]:
        """Take in an utterance that has just been reported."""
        self._is_reported = True
        # The table takes a bare "stop" only soon after a reply begins, and a reply may be long.
        words = set(key(heard.text))
        is_stop = "stop" in words and words <= _STOP_WORDS
        is_a_players = heard.speaker.voice is Voice.PLAYER and heard.speaker.is_certain
        if is_stop and not is_a_players and self._reply is not _Reply.NONE:
            yield self._end(is_reply_wanted=False)

    def feed(self, frame: Samples, chance_of_speech: float) -> Iterator[Interruption]:
        self._gather(frame, chance_of_speech)
        if self._reply is _Reply.PLAYING:
            yield from self._pause_if_wanted()
        elif self._reply is _Reply.PAUSED:
            self._paused_count += 1
            yield from self._while_paused()
        if self._is_reported and self._quiet_count:
            self._forget_speech()
        self._is_reported = False

    def check(self) -> Iterator[Interrupted]:
        """Pause at once a reply that has begun over speech, though the next frames are held up."""
        if self._has_just_started and self._reply is _Reply.PLAYING:
            yield from self._pause_if_wanted()
        self._has_just_started = False

    def _pause_if_wanted(self) -> Iterator[Interrupted]:
        if self._should_pause():
            self._reply, self._paused_count = _Reply.PAUSED, 0
            self._pauses += 1
            yield Interrupted()

    def _gather(self, frame: Samples, chance_of_speech: float) -> None:
        thresholds, speech = self._thresholds, self._speech
        speech.add(frame, chance_of_speech)
        if len(speech) and not speech.quiet_frames:
            self._voiced.append(frame)
            self._voiced_count, self._quiet_count = self._voiced_count + 1, 0
            speech.drop(max(len(speech) - frames(thresholds.longest_pause_seconds), 0))
            return
        self._quiet_count += 1
        if self._quiet_count >= frames(thresholds.chatter_gap_seconds):
            self._is_chatter = False
        if self._reply is not _Reply.PAUSED and speech.has_paused(thresholds.new_speech_seconds):
            self._forget_speech()

    def _forget_speech(self) -> None:
        self._speech.end()
        self._voiced.clear()
        self._voiced_count = self._judged_count = 0

    def _should_pause(self) -> bool:
        thresholds = self._thresholds
        if self._quiet_count or not self._has_spoken(thresholds.give_way_speech_seconds):
            return False
        if self._pauses >= thresholds.most_pauses:
            return False
        if self._is_chatter or self._pauses >= thresholds.most_ready_pauses:
            return self._is_the_gm_amid_chatter()
        if self._has_spoken(thresholds.judge_voice_seconds):
            self._is_chatter = self._is_someone_elses()
            return not self._is_chatter
        chance = self._chance_of_gm()
        return chance is None or chance >= thresholds.least_gm_chance_to_pause

    def _is_the_gm_amid_chatter(self) -> bool:
        thresholds = self._thresholds
        if self._voiced_count % _JUDGE_CHATTER_EVERY:
            return False
        if not self._has_spoken(thresholds.judge_voice_seconds):
            return False
        latest = list(self._voiced)[-frames(thresholds.judge_amid_chatter_seconds) :]
        chance = self._judge.chance_of_gm(np.concatenate(latest))
        if chance is None or chance < thresholds.sure_gm_chance:
            return False
        self._voiced = deque(latest, self._voiced.maxlen)  # What came before was the others'.
        self._voiced_count = self._judged_count = len(latest)
        return True

    def _while_paused(self) -> Iterator[InterruptionOver]:
        thresholds = self._thresholds
        if self._is_speech_over() or self._paused_count >= frames(thresholds.longest_pause_seconds):
            yield self._end(is_reply_wanted=True)
        elif self._has_spoken(thresholds.long_interruption_seconds):
            chance = self._chance_of_gm()
            self._is_chatter = chance is None or chance < thresholds.sure_gm_chance
            yield self._end(is_reply_wanted=self._is_chatter)
        elif self._is_someone_elses():
            self._is_chatter = True
            yield self._end(is_reply_wanted=True)

    def _is_speech_over(self) -> bool:
        """The listener reports an utterance when it is over, but says nothing of a mere noise."""
        thresholds = self._thresholds
        if self._is_reported:
            return self._quiet_count > 0
        if self._speech.is_a_word_long:
            return self._quiet_count > frames(thresholds.pause_inside_phrase_seconds)
        return self._quiet_count > frames(thresholds.new_speech_seconds)

    def _is_someone_elses(self) -> bool:
        """Whether the speech so far is clearly no order. It is judged only now and then."""
        thresholds = self._thresholds
        unjudged = self._voiced_count - self._judged_count
        has_just_stopped = self._quiet_count == frames(thresholds.new_speech_seconds)
        if unjudged < frames(thresholds.judge_voice_seconds) and not has_just_stopped:
            return False
        if (chance := self._chance_of_gm()) is not None:
            self._judged_count = self._voiced_count
            return chance < thresholds.least_gm_chance_to_wait
        if self._has_spoken(thresholds.long_interruption_seconds):
            return True
        if self._quiet_count or unjudged < frames(thresholds.judge_words_seconds):
            return False
        self._judged_count = self._voiced_count
        return not self._judge.may_open_a_command(self._speech.sound())

    def _has_spoken(self, seconds: float) -> bool:
        return self._voiced_count >= frames(seconds)

    def _chance_of_gm(self) -> float | None:
        return self._judge.chance_of_gm(np.concatenate(self._voiced))

    def _end(self, is_reply_wanted: bool) -> InterruptionOver:
        self._reply = _Reply.NONE
        return InterruptionOver(is_reply_wanted)
