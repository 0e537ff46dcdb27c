"""Decides when someone has finished: soon after a whole command, and later in the middle of one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from companion.common.wording import joined
from companion.language.sentences import sentences
from companion.language.words import UNCLEAR, key
from companion.speech.audio import Samples
from companion.speech.endpointing import LEAD_OUT, Speech, frames
from companion.speech.messages import Heard
from companion.speech.transcriber import Transcriber
from companion.speech.transcription import Transcript

# The pause that ends each kind of speech. Recognition starts early in it, and so costs no time.
_AFTER_A_COMMAND = frames(0.45)
_AFTER_TALK = frames(0.6)
_AFTER_TRAILING_OFF = frames(0.93)  # "Roll 2d6..."
_IN_THE_MIDDLE = frames(1.6)  # "Krodar takes..."
# With this chance of speech, the next word may be beginning.
_STIRRING = 0.4

# When others talk straight on there is no pause, so the opening is looked at without one.
_LOOKS = (frames(3.5), frames(6))
_SHORT_WORDS, _PLAINLY_TALK_WORDS = 8, 3
# Unbroken talk is heard in pieces, which overlap by more than a command's length.
_PIECE = frames(10)
_OVERLAP = frames(4)
_LONGEST_NOTE = frames(25)


@dataclass(frozen=True)
class _Seam:
    """A pause that we sat through, in the hope that the phrase would go on."""

    before: Transcript
    frame: int


class Phrasing:
    def __init__(self, transcriber: Transcriber, on_work: Callable[[], object]) -> None:
        self.transcriber, self._on_work = transcriber, on_work
        self._speech = Speech()
        self._begin()

    def _begin(self) -> None:
        self._transcript: Transcript | None = None
        self._seam: _Seam | None = None
        self._looks: Sequence[int] = _LOOKS
        self._longest = _PIECE
        self._reported: set[tuple[str, ...]] = set()
        self._withheld: list[str] = []
        self._spoiled = self._is_talk = self._lost_its_start = False

    def feed(self, frame: Samples, chance_of_speech: float, at: float) -> Iterator[Heard]:
        speech, length, pause = self._speech, len(self._speech), self._speech.quiet
        speech.add(frame, chance_of_speech)
        if speech.quiet:
            yield from self._in_a_pause(at, stirring=chance_of_speech > _STIRRING)
            return
        if self._transcript and pause >= self._usual_pause(self._transcript):
            self._seam = _Seam(self._transcript, length)
        self._transcript = None
        if len(speech) >= self._longest:
            yield from self._piece(at)
        elif self._looks and len(speech) >= self._looks[0]:
            yield from self._look(at)

    def spoil(self) -> None:
        """Part of the speech in progress was missed, and the rest could mean something else."""
        self._spoiled = len(self._speech) > 0

    def interrupt(self, at: float) -> Iterator[Heard]:
        """We can listen no longer. The speech counts only if it seemed to be over."""
        self._spoiled |= self._speech.quiet < _AFTER_A_COMMAND
        yield from self.finish(at)
        self._speech = Speech()  # What it holds of the moment before is about to be stale.

    def finish(self, at: float) -> Iterator[Heard]:
        if self._speech.is_a_word_long and not self._spoiled:
            yield from self._settle(at)
            yield from self._report(self._heard, at)
        self._speech.end()
        self._begin()

    @property
    def _heard(self) -> Transcript:
        if not self._transcript:
            self._on_work()
            self._transcript = Transcript(self.transcriber, self._speech.sound())
        return self._transcript

    def _in_a_pause(self, at: float, stirring: bool) -> Iterator[Heard]:
        quiet, worth_hearing = self._speech.quiet, self._speech.is_a_word_long and not self._spoiled
        if quiet < (LEAD_OUT if worth_hearing and not self._is_talk else _AFTER_TALK):
            return
        if worth_hearing:
            yield from self._settle(at)
            self._is_talk = not self._heard.hearing  # So it is not heard again at every breath.
        if (
            quiet >= _IN_THE_MIDDLE
            or not worth_hearing
            or (not stirring and self._is_over(self._heard, quiet))
        ):
            yield from self.finish(at)

    @staticmethod
    def _usual_pause(transcript: Transcript) -> int:
        return _AFTER_A_COMMAND if transcript.hearing else _AFTER_TALK

    @staticmethod
    def _is_over(transcript: Transcript, quiet: int) -> bool:
        if not transcript.hearing:
            return quiet >= _AFTER_TALK and not transcript.is_lost
        pause = _AFTER_TRAILING_OFF if transcript.trails_off else _AFTER_A_COMMAND
        return transcript.hearing.whole and quiet >= pause

    def _settle(self, at: float) -> Iterator[Heard]:
        """If what followed a seam was no part of the phrase, each side stands alone."""
        if (seam := self._seam) and not self._heard.carries_on(seam.before):
            yield from self._report(seam.before, at)
            self._speech.drop(seam.frame)
            self._begin()

    def _look(self, at: float) -> Iterator[Heard]:
        self._looks = self._looks[1:]
        if self._spoiled:
            return
        so_far = Transcript(self.transcriber, self._speech.sound())
        command, *rest = sentences(so_far.opening) or [""]
        # A long command, or a note after the wake word, may well be what is still being said.
        short = len(key(command)) <= _SHORT_WORDS and not self.transcriber.language.wakes(command)
        if short and len(key(joined(*rest).replace(UNCLEAR, ""))) >= _PLAINLY_TALK_WORDS:
            self._carry_on(keeping=1)
            # The second sentence may take the first back. It may be unfinished, so it must not act.
            idle = "" if self.transcriber.is_command(rest[0]) else rest[0]
            yield Heard(joined(command, idle), at, so_far.rivals(command))

    def _piece(self, at: float) -> Iterator[Heard]:
        yield from self._settle(at)
        if len(self._speech) < self._longest:
            return
        if self._longest == _PIECE and not self._lost_its_start and self._heard.is_for_us:
            self._longest, self._transcript = _LONGEST_NOTE, None
            return
        if not self._spoiled:
            yield from self._report(self._heard, at, lost_its_end=True)
        self._carry_on(keeping=_OVERLAP)

    def _carry_on(self, keeping: int) -> None:
        """In the middle of talk, with only its last frames."""
        self._speech.drop(len(self._speech) - keeping)
        self._transcript, self._seam, self._looks, self._longest = None, None, (), _PIECE
        self._spoiled, self._is_talk, self._lost_its_start = False, True, True

    def _report(self, heard: Transcript, at: float, lost_its_end: bool = False) -> Iterator[Heard]:
        """Without what is left of a broken sentence, which may mean anything, or any repeat."""
        said = sentences(heard.text)
        # What ended the last piece and opens this one had its start in that, and has its end here.
        broken = self._lost_its_start and said[:1] != self._withheld
        whole = said[broken : -1 if lost_its_end else None]
        self._withheld = said[-1:] if lost_its_end and said[broken:] else []
        new = [each for each in whole if key(each) not in self._reported]
        self._reported = set(map(key, whole))
        text = joined(*new) or UNCLEAR
        yield Heard(text, at, heard.rivals(text))
