"""Decides when someone has finished: soon after a whole command, and later in the middle of one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.common.speakers import SOMEONE, THE_GM
from companion.common.wording import joined
from companion.language.words import UNCLEAR
from companion.speech.audio import RATE, Samples
from companion.speech.listening.pieces import Pieces, opening_command
from companion.speech.listening.reading import Readers
from companion.speech.messages import Expected, Heard
from companion.speech.recognition.narration import Narration
from companion.speech.recognition.prose_reader import ProseReader
from companion.speech.recognition.reader import Reader
from companion.speech.recognition.voice_activity import FRAME, SpeechBuffer, frames
from companion.speech.speakers.identifier import Identifier, Identity
from companion.speech.thresholds import Thresholds


@dataclass(frozen=True)
class Utterance:
    heard: Heard
    sound: Samples


@dataclass(frozen=True)
class _Reading:
    """Of the speech before the frame `end`."""

    reader: Reader
    identity: Identity
    end: int


class Endpointer:
    """Gathers frames into utterances, each by one speaker, and reports each when it has ended."""

    def __init__(self, readers: Readers, identifier: Identifier, thresholds: Thresholds) -> None:
        self._readers, self._identifier, self._thresholds = readers, identifier, thresholds
        self._speech = SpeechBuffer(thresholds)
        self._begin_utterance()

    def _begin_utterance(self) -> None:
        self._reading: _Reading | None = None
        # This is the reading at a pause that we waited through, in the hope of more.
        self._at_pause: _Reading | None = None
        # These are the readings from before each pause that the phrase has gone on from.
        self._first_parts: list[Reader] = []
        self._expected: Expected | None = None
        self._narration, self._pieces = Narration(self._thresholds), Pieces()
        self._early_checks = [frames(each) for each in self._thresholds.early_checks_seconds]
        self._speaker, self._voice_checked = SOMEONE, 0
        self._discarded = self._is_talk = self._is_note = self._is_answerable = False

    def feed(
        self, frame: Samples, chance_of_speech: float, at: float
    ) -> Iterator[Utterance | Expected]:
        pause = self._speech.quiet_frames
        self._speech.add(frame, chance_of_speech)
        if self._speech.quiet_frames:
            yield from self._in_a_pause(at, chance_of_speech)
            return
        if self._reading:
            yield from self._go_on_from(self._reading, pause, at)
        if len(self._speech) - self._voice_checked >= frames(self._thresholds.voice_check_seconds):
            yield from self._follow_the_voice(at)
        if self._speaker == THE_GM:
            self._keep_up()
        elif self._piece_is_full:
            yield from self._end_piece(at)
        elif self._early_checks and len(self._speech) >= self._early_checks[0]:
            del self._early_checks[0]
            yield from self._check_opening(at)

    def hasten(self, expected: Expected) -> None:
        """Wait no longer than need be, if that is still what we expect."""
        self._is_answerable = expected == self._expected

    def discard(self) -> None:
        """Never report the speech in progress. Part was missed, so the rest could mislead."""
        self._discarded = len(self._speech) > 0

    def interrupt(self, at: float) -> Iterator[Utterance]:
        """Stop listening at once. The speech is reported only if it seemed to be over."""
        if not self._speech.has_paused(self._thresholds.pause_after_command_seconds):
            self._discarded = True
        yield from self.finish(at)
        self._speech = SpeechBuffer(self._thresholds)  # The old one's lead-in would be stale.

    def finish(self, at: float) -> Iterator[Utterance]:
        if self._is_worth_reading:
            yield from self._settle_the_start(at)
            yield self._report(self._read(), at)
        self._speech.end()
        self._begin_utterance()

    @property
    def _is_worth_reading(self) -> bool:
        return self._speech.is_a_word_long and not self._discarded

    @property
    def _piece_is_full(self) -> bool:
        thresholds = self._thresholds
        seconds = thresholds.longest_note_seconds if self._is_note else thresholds.piece_seconds
        return len(self._speech) >= frames(seconds)

    def _read(self) -> _Reading:
        """Return a reading of the speech so far, which is kept until more is said."""
        self._reading = self._reading or self._read_up_to(len(self._speech))
        return self._reading

    def _read_up_to(self, end: int) -> _Reading:
        identity = self._identifier.identify(self._speech, end)
        sound = self._speech.sound()[: end * FRAME]
        return _Reading(self._readers.of(identity.speaker, sound, self._narration), identity, end)

    def _in_a_pause(self, at: float, chance_of_speech: float) -> Iterator[Utterance | Expected]:
        has_paused, thresholds = self._speech.has_paused, self._thresholds
        if not self._is_worth_reading:
            if has_paused(thresholds.pause_after_talk_seconds):
                yield from self.finish(at)
            return
        if not has_paused(thresholds.lead_out_seconds):
            return
        if self._voice_checked < len(self._speech):
            yield from self._follow_the_voice(at)
        # What is known to be talk is not read again at every breath.
        is_talk = self._is_talk if self._speaker == SOMEONE else self._readers.skims(self._speaker)
        if is_talk and not has_paused(thresholds.pause_after_talk_seconds):
            return
        yield from self._split_at_pause(at)
        reader = self._read().reader
        self._is_talk = reader.is_talk
        pause = reader.ending_pause
        if (
            not (reader.is_talk or self._expected)
            and pause < thresholds.pause_inside_phrase_seconds
        ):
            self._expected = Expected(reader.text, self._speaker)
            yield self._expected
        if self._is_answerable:
            pause = min(pause, reader.pause_if_answerable)
        may_be_resuming = chance_of_speech > thresholds.next_word_chance
        if has_paused(thresholds.pause_inside_phrase_seconds) or (
            has_paused(pause) and not may_be_resuming
        ):
            yield from self.finish(at)

    def _go_on_from(self, reading: _Reading, pause: int, at: float) -> Iterator[Utterance]:
        """Speech has resumed after a pause of so many frames, in which it was read."""
        reader, thresholds = reading.reader, self._thresholds
        self._reading, self._expected, self._is_answerable = None, None, False
        if pause >= frames(reader.usual_pause):
            self._at_pause = reading
        if not isinstance(reader, ProseReader):
            return
        if reading.end >= frames(thresholds.longest_narration_seconds):
            finished, rest = reader.narration.parted()
            heard = Heard(finished.text, at, finished.rivals, finished.with_unclear_words)
            yield self._credited(heard, reading)
            self._begin_after(reading.end)
            self._narration = rest
        elif reading.end * FRAME - self._narration.end >= thresholds.narration_seconds[0] * RATE:
            self._narration = reader.narration

    def _keep_up(self) -> None:
        """Write down the GM's latest words, if no breath has given the chance for some time."""
        unwritten = len(self._speech) * FRAME - self._narration.end
        if unwritten >= self._thresholds.narration_seconds[1] * RATE and not self._discarded:
            self._narration = self._readers.in_mid_speech(self._speech.sound(), self._narration)

    def _settle_the_start(self, at: float) -> Iterator[Utterance]:
        """Report whatever comes before the last utterance in the speech so far."""
        if self._voice_checked < len(self._speech):
            yield from self._follow_the_voice(at)
        yield from self._split_at_pause(at)

    def _follow_the_voice(self, at: float) -> Iterator[Utterance]:
        """Report what was said before someone else took over, and note who is speaking now."""
        while not self._discarded and (change := self._identifier.first_change(self._speech)):
            before = self._read_up_to(change)
            utterance = self._report(before, at)
            self._begin_after(change)
            if before.identity.speaker in (THE_GM, SOMEONE):
                # A GM who drops their voice to add "in secret" can sound like someone else.
                next_words = self._readers.opening_of(self._speech.sound())
                dictated = joined(utterance.heard.dictated, next_words)
                utterance = replace(utterance, heard=replace(utterance.heard, dictated=dictated))
            yield utterance
        self._speaker = self._identifier.identify(self._speech).speaker
        self._voice_checked = len(self._speech)

    def _split_at_pause(self, at: float) -> Iterator[Utterance]:
        """Report what came before the last pause by itself, unless the phrase went on after it."""
        if not (first := self._at_pause):
            return
        if not self._read().reader.continues(first.reader):
            yield self._report(first, at)
            self._begin_after(first.end)
        elif first.reader not in self._first_parts:
            self._first_parts.append(first.reader)

    def _begin_after(self, frame: int) -> None:
        self._speech.drop(frame)
        self._begin_utterance()

    def _check_opening(self, at: float) -> Iterator[Utterance]:
        """Report a short opening command that others have talked straight on from."""
        if self._discarded or self._speaker != SOMEONE:
            return
        so_far = self._readers.steered(self._speech.sound())
        if found := opening_command(so_far, self._readers.recogniser):
            command, text = found
            dictated = so_far.dictated(command, self._first_parts)
            heard = Heard(text, at, so_far.rivals(command), dictated)
            yield Utterance(heard, self._speech.sound())
            self._begin_piece(kept_frames=1)

    def _end_piece(self, at: float) -> Iterator[Utterance]:
        """Report unbroken speech that has grown too long, unless it may be a note for us."""
        yield from self._split_at_pause(at)
        if not self._piece_is_full:
            return
        if not (self._is_note or self._pieces.lost_its_start) and self._read().reader.is_for_us:
            self._is_note, self._reading = True, None
            return
        if not self._discarded:
            yield self._report(self._read(), at, lost_its_end=True)
        self._begin_piece(kept_frames=frames(self._thresholds.piece_overlap_seconds))

    def _begin_piece(self, kept_frames: int) -> None:
        """Go on in the middle of talk, with only its last frames."""
        pieces = self._pieces
        self._begin_after(len(self._speech) - kept_frames)
        self._pieces, self._early_checks = pieces, []
        self._is_talk = pieces.lost_its_start = True

    def _report(self, reading: _Reading, at: float, lost_its_end: bool = False) -> Utterance:
        reader = reading.reader
        text = self._pieces.new_in(reader.text, lost_its_end) or UNCLEAR
        heard = Heard(text, at, reader.rivals(text), reader.dictated(text, self._first_parts))
        return self._credited(heard, reading)

    def _credited(self, heard: Heard, reading: _Reading) -> Utterance:
        speaker, voiceprint = self._identifier.met(reading.identity), reading.identity.voiceprint
        sound = self._speech.sound()[: reading.end * FRAME]
        return Utterance(replace(heard, speaker=speaker, voiceprint=voiceprint), sound)
