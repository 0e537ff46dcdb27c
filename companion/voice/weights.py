"""Finding and fetching the speech model's files. Only `fetch` uses the network."""

from pathlib import Path

import huggingface_hub as hub
from huggingface_hub.constants import HF_HUB_ETAG_TIMEOUT

from companion.errors import Trouble

MODEL = "openai/whisper-base.en"
_FILES = ("config.json", "model.safetensors")


def find() -> tuple[Path, Path]:
    """The model's dimensions and its weights."""
    config, weights = map(_cached, _FILES)
    if not (config and weights):
        raise Trouble("No speech model yet. Go online once and run: companion setup")
    return config, weights


def fetch(afresh: bool = False) -> None:
    """Download whatever is missing, with a progress bar."""
    missing = [name for name in _FILES if afresh or not _cached(name)]
    if not missing:
        return
    try:
        # This fails at once with no network, where a download would retry for half a minute.
        hub.get_hf_file_metadata(hub.hf_hub_url(MODEL, _FILES[0]), timeout=HF_HUB_ETAG_TIMEOUT)
        for name in missing:
            hub.hf_hub_download(MODEL, name, force_download=afresh)
    except Exception as error:  # The hub's client raises many unrelated types.
        advice = "Check the network and the disk, then run: companion setup"
        raise Trouble(f"Couldn't download the speech model. {advice}") from error


def _cached(name: str) -> Path | None:
    found = hub.try_to_load_from_cache(MODEL, name)
    return Path(found) if isinstance(found, str) else None
