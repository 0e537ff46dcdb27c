"""The one place where PyTorch and the model are first loaded."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from companion.language import Language
from companion.speech import libraries
from companion.speech.settings import VOICEPRINT_MODEL
from companion.speech.setup import weights
from companion.speech.thresholds import Thresholds

if TYPE_CHECKING:
    from companion.speech.listening.ears import Ears
    from companion.speech.speakers.sampling import VoiceSampler
    from companion.speech.transcription.talk_transcriber import TalkTranscriber


def load_ears(
    size: str, language: Language, on_work: Callable[[], object] = lambda: None
) -> "Ears":
    with _importing(size):
        from companion.speech.listening.ears import Ears
        from companion.speech.recognition.model import Model

        return Ears(Model(size), language, Thresholds(), on_work)


def load_transcriber(size: str, beside_ears: bool = False) -> "TalkTranscriber":
    with _importing(size):
        from companion.speech.recognition.model import Model
        from companion.speech.transcription.talk_transcriber import TalkTranscriber

        model = Model(size, threads=1) if beside_ears else Model(size)
        return TalkTranscriber(model, Thresholds())


def load_voice_sampler() -> "VoiceSampler":
    with _importing(VOICEPRINT_MODEL):
        from companion.speech.speakers.printing import Voiceprinter
        from companion.speech.speakers.sampling import VoiceSampler

        return VoiceSampler(Voiceprinter(), Thresholds())


@contextmanager
def _importing(size: str) -> Iterator[None]:
    libraries.require("Listening", "onnxruntime", "whisper")  # A model is no use without these.
    weights.find(size)  # A missing model is reported before the slow imports.
    with libraries.importing("Listening"):
        yield
