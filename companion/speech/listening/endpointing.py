"""Decides when someone has finished: soon after a whole command, and later in the middle of one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from companion.common.wording import joined
from companion.language.sentences import sentences
from companion.language.words import UNCLEAR, key
from companion.speech.audio import Samples
from companion.speech.messages import Heard
from companion.speech.recognition.command_recogniser import CommandRecogniser
from companion.speech.recognition.utterance_reader import UtteranceReader
from companion.speech.recognition.voice_activity import SpeechBuffer, frames
from companion.speech.speakers.printing import Voiceprinter
from companion.speech.speakers.roster import Roster


@dataclass(frozen=True)
class _Pause:
    """A pause that we waited through, in the hope that the phrase would go on."""

    before: UtteranceReader
    frame: int


class Endpointer:
    """Gathers frames into utterances, and reports each when it has ended."""

    def __init__(
        self,
        recogniser: CommandRecogniser,
        on_work: Callable[[], object],
        printer: Voiceprinter,
        roster: Roster,
    ) -> None:
        self._printer, self._roster = printer, roster
        self.recogniser, self._on_work = recogniser, on_work
        self._thresholds = recogniser.thresholds
        self._speech = SpeechBuffer(self._thresholds)
        self._begin_utterance()

    def _begin_utterance(self) -> None:
        self._reader: UtteranceReader | None = None
        self._pause: _Pause | None = None
        # These are the readings from before each pause that the phrase has gone on from.
        self._first_parts: list[UtteranceReader] = []
        self._early_checks = [frames(each) for each in self._thresholds.early_checks_seconds]
        self._reported: set[tuple[str, ...]] = set()
        self._withheld: str | None = None
        self._discarded = self._is_talk = self._is_note = self._lost_its_start = False

    def feed(self, frame: Samples, chance_of_speech: float, at: float) -> Iterator[Heard]:
        speech, length, pause = self._speech, len(self._speech), self._speech.quiet_frames
        speech.add(frame, chance_of_speech)
        if speech.quiet_frames:
            yield from self._in_a_pause(at, chance_of_speech)
            return
        if self._reader and pause >= frames(self._usual_pause(self._reader)):
            self._pause = _Pause(self._reader, length)
        self._reader = None
        if self._piece_is_full:
            yield from self._end_piece(at)
        elif self._early_checks and len(speech) >= self._early_checks[0]:
            del self._early_checks[0]
            yield from self._check_opening(at)

    def discard(self) -> None:
        """Never report the speech in progress. Part was missed, so the rest could mislead."""
        self._discarded = len(self._speech) > 0

    def interrupt(self, at: float) -> Iterator[Heard]:
        """Stop listening at once. The speech is reported only if it seemed to be over."""
        if not self._speech.has_paused(self._thresholds.pause_after_command_seconds):
            self._discarded = True
        yield from self.finish(at)
        self._speech = SpeechBuffer(self._thresholds)  # The old one's lead-in would be stale.

    def finish(self, at: float) -> Iterator[Heard]:
        if self._is_worth_reading:
            yield from self._split_at_pause(at)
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

    def _read(self) -> UtteranceReader:
        """Return a reader of the speech so far, which is kept until more is said."""
        if not self._reader:
            self._on_work()
            self._reader = UtteranceReader(self.recogniser, self._speech.sound())
        return self._reader

    def _in_a_pause(self, at: float, chance_of_speech: float) -> Iterator[Heard]:
        has_paused, thresholds = self._speech.has_paused, self._thresholds
        if not self._is_worth_reading:
            if has_paused(thresholds.pause_after_talk_seconds):
                yield from self.finish(at)
            return
        # What is known to be talk is not read again at every breath.
        wait = thresholds.pause_after_talk_seconds if self._is_talk else thresholds.lead_out_seconds
        if not has_paused(wait):
            return
        yield from self._split_at_pause(at)
        self._is_talk = not self._read().phrase
        may_be_resuming = chance_of_speech > thresholds.next_word_chance
        if has_paused(thresholds.pause_inside_phrase_seconds) or (
            not may_be_resuming and self._is_over(self._read())
        ):
            yield from self.finish(at)

    def _usual_pause(self, reader: UtteranceReader) -> float:
        if reader.phrase:
            return self._thresholds.pause_after_command_seconds
        return self._thresholds.pause_after_talk_seconds

    def _is_over(self, reader: UtteranceReader) -> bool:
        has_paused, thresholds = self._speech.has_paused, self._thresholds
        if not reader.phrase:
            return has_paused(thresholds.pause_after_talk_seconds) and not reader.lacks_its_command
        if not reader.phrase.whole:
            return False
        if reader.trails_off:
            return has_paused(thresholds.pause_after_trailing_off_seconds)
        return has_paused(thresholds.pause_after_command_seconds)

    def _split_at_pause(self, at: float) -> Iterator[Heard]:
        """Report what came before the last pause by itself, unless the phrase went on after it."""
        if not (pause := self._pause):
            return
        if not self._read().continues(pause.before):
            yield self._report(pause.before, at)
            self._speech.drop(pause.frame)
            self._begin_utterance()
        elif pause.before not in self._first_parts:
            self._first_parts.append(pause.before)

    def _check_opening(self, at: float) -> Iterator[Heard]:
        """Report a short opening command that others have talked straight on from."""
        if self._discarded:
            return
        so_far = UtteranceReader(self.recogniser, self._speech.sound())
        command, *rest = sentences(so_far.command_then_talk) or [""]
        # A long command, or a note after the wake word, may well be what is still being said.
        if len(key(command)) > self._thresholds.most_early_command_words:
            return
        if self.recogniser.language.wakes(command):
            return
        clear_words = key(joined(*rest).replace(UNCLEAR, ""))
        if not rest or len(clear_words) < self._thresholds.least_following_talk_words:
            return
        # The second sentence may take the first back. It may be unfinished, so it must not act.
        text = command if self.recogniser.is_command(rest[0]) else joined(command, rest[0])
        heard = Heard(text, at, so_far.rivals(command), so_far.dictated(command, self._first_parts))
        self._begin_piece(kept_frames=1)
        yield heard

    def _end_piece(self, at: float) -> Iterator[Heard]:
        """Report unbroken speech that has grown too long, unless it may be a note for us."""
        yield from self._split_at_pause(at)
        if not self._piece_is_full:
            return
        if not self._is_note and not self._lost_its_start and self._read().is_for_us:
            self._is_note, self._reader = True, None
            return
        if not self._discarded:
            yield self._report(self._read(), at, lost_its_end=True)
        self._begin_piece(kept_frames=frames(self._thresholds.piece_overlap_seconds))

    def _begin_piece(self, kept_frames: int) -> None:
        """Go on in the middle of talk, with only its last frames."""
        self._speech.drop(len(self._speech) - kept_frames)
        self._reader = self._pause = None
        self._first_parts, self._early_checks = [], []
        self._discarded = self._is_note = False
        self._is_talk = self._lost_its_start = True

    def _report(self, reader: UtteranceReader, at: float, lost_its_end: bool = False) -> Heard:
        """Leave out repeats, and sentences broken by a piece's edge, which may mean anything."""
        whole = sentences(reader.text)
        # A sentence that ended the last piece and also opens this one has been heard in full.
        if self._lost_its_start and whole and whole[0] != self._withheld:
            del whole[0]
        self._withheld = whole.pop() if lost_its_end and whole else None
        new = [each for each in whole if key(each) not in self._reported]
        self._reported = set(map(key, whole))
        text = joined(*new) or UNCLEAR
        voiceprint = self._printer(self._speech.sound())
        return Heard(
            text,
            at,
            reader.rivals(text),
            reader.dictated(text, self._first_parts),
            self._roster.whose(voiceprint),
            voiceprint,
        )
