"""The one place where PyTorch and the model are first loaded."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from companion.errors import Trouble
from companion.voice import weights

if TYPE_CHECKING:
    from companion.voice.ears import Ears


def load_ears(on_work: Callable[[], object] = lambda: None) -> "Ears":
    weights.find()  # A missing model is reported before the slow imports.
    try:
        from companion.voice import model
        from companion.voice.ears import Ears
        from companion.voice.recogniser import Recogniser

        return Ears(Recogniser(model.load()), on_work)
    except ImportError as error:
        raise Trouble(f"Listening needs {error.name}. Install the companion again.") from error
