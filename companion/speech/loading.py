"""The one place where PyTorch and the model are first loaded."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from companion.common.errors import Lacking
from companion.language import Language
from companion.speech import weights

if TYPE_CHECKING:
    from companion.speech.ears import Ears
    from companion.speech.scribe import Scribe


def load_ears(
    size: str, language: Language, on_work: Callable[[], object] = lambda: None
) -> "Ears":
    with _importing(size):
        from companion.speech.ears import Ears
        from companion.speech.model import Model

        return Ears(Model(size), language, on_work)


def load_scribe(size: str, beside_ears: bool = False) -> "Scribe":
    with _importing(size):
        from companion.speech.model import Model
        from companion.speech.scribe import Scribe

        return Scribe(Model(size, threads=1) if beside_ears else Model(size))


@contextmanager
def _importing(size: str) -> Iterator[None]:
    weights.find(size)  # A missing model is reported before the slow imports.
    try:
        yield
    except ImportError as error:
        raise Lacking(f"Listening needs {error.name}. Install the companion again.") from error
