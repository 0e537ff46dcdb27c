"""Piper's natural voices, an optional extra.

Piper is under the GPL, so it is never installed unasked, and only the voice's own process loads
it. Each voice has terms of its own, so only a few are offered.
"""

from importlib.util import find_spec
from pathlib import Path

from companion.common.errors import Trouble
from companion.speech import advice
from companion.speech.setup import weights

NAMES = {
    "piper-john": "en_US-john-medium",
    "piper-ljspeech": "en_US-ljspeech-medium",
    "piper-cori": "en_GB-cori-high",
}
_REPOSITORY = "rhasspy/piper-voices"


def find(voice: str) -> Path:
    """Return the path of a voice that has been downloaded."""
    _require_piper()
    model, config = (weights.cached(_REPOSITORY, name) for name in _files(voice))
    if not (model and config):
        raise Trouble(f"The voice {voice} is not here yet. Go online and run: companion setup")
    return model


def fetch(voice: str, afresh: bool = False) -> None:
    _require_piper()
    weights.download(f"the voice {voice}", _REPOSITORY, _files(voice), afresh)


def _require_piper() -> None:
    if not find_spec("piper"):
        raise Trouble(advice.no_piper())


def _files(voice: str) -> tuple[str, str]:
    model = f"en/{NAMES[voice].replace('-', '/')}/{NAMES[voice]}.onnx"
    return model, f"{model}.json"
