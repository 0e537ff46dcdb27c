"""Takes the room's sound, without our own voice, and reports who said what."""

from collections.abc import Callable, Iterator

from companion.common.speakers import THE_GM
from companion.language import Language
from companion.speech.audio import Samples
from companion.speech.listening.endpointing import Endpointer
from companion.speech.messages import Focus, SpeakerCorrected, Speech, VoiceSample
from companion.speech.recognition.command_recogniser import CommandRecogniser
from companion.speech.recognition.model import Model
from companion.speech.speakers.printing import Voiceprinter
from companion.speech.speakers.roster import Roster
from companion.speech.speakers.sampling import VoiceSampler
from companion.speech.thresholds import Thresholds
from companion.speech.transcription.cutter import TalkCutter


class Listener:
    def __init__(
        self,
        model: Model,
        language: Language,
        thresholds: Thresholds,
        on_work: Callable[[], object],
    ) -> None:
        self._model, self._thresholds, self._on_work = model, thresholds, on_work
        self._printer, self._roster = Voiceprinter(), Roster()
        self._sampler = VoiceSampler(self._printer, thresholds)
        self._cutter, self._focus = TalkCutter(thresholds), Focus()
        self._endpointer = self._new_endpointer(CommandRecogniser(model, language, thresholds))

    def _new_endpointer(self, recogniser: CommandRecogniser) -> Endpointer:
        return Endpointer(recogniser, self._on_work, self._printer, self._roster)

    def reset(self) -> None:
        """Forget the speech in progress."""
        self._endpointer = self._new_endpointer(self._endpointer.recogniser)

    def take(self, message: Language | Focus | SpeakerCorrected) -> None:
        match message:
            case Language() if message != self._endpointer.recogniser.language:
                self._endpointer.recogniser = CommandRecogniser(
                    self._model, message, self._thresholds
                )
            case Focus():
                self._focus, self._roster.learned = message, message.voices

    def warm_up(self) -> None:
        self._endpointer.recogniser.warm_up()

    def chance_of_gm(self, speech: Samples) -> float | None:
        """The chance that the GM said this, or None if their voice has not been learned."""
        return self._roster.chances(self._printer(speech)).get(THE_GM)

    def may_open_a_command(self, speech: Samples) -> bool:
        """Whether this is a phrase of the grammar, or the start of one. It is slow."""
        return self._endpointer.recogniser.any_phrase.encode(speech).phrase() is not None

    def feed(self, frame: Samples, chance_of_speech: float, at: float) -> Iterator[Speech]:
        if self._focus.learning:
            yield from map(VoiceSample, self._sampler.feed(frame, chance_of_speech))
            return
        yield from self._endpointer.feed(frame, chance_of_speech, at)
        if self._focus.talk:
            yield from self._cutter.feed(frame, chance_of_speech, at)
        else:
            yield from self._cutter.finish()

    def discard(self) -> None:
        """Never report the speech in progress as a phrase. Part was missed, so it could mislead."""
        self._endpointer.discard()

    def interrupt(self, at: float) -> Iterator[Speech]:
        """Stop listening at once. A phrase is reported only if it seemed to be over."""
        yield from self._endpointer.interrupt(at)
        yield from self._cutter.finish()

    def finish(self, at: float) -> Iterator[Speech]:
        """The sound has ended, perhaps with no pause."""
        yield from self._endpointer.finish(at)
        yield from self._cutter.finish()
