"""Finding and fetching the files of models. Only the fetching uses the network."""

import json
from collections.abc import Sequence
from pathlib import Path

import huggingface_hub as hub
from huggingface_hub.constants import HF_HUB_ETAG_TIMEOUT
from safetensors import SafetensorError, safe_open

from companion.common.errors import Trouble
from companion.speech.settings import VOICEPRINT_MODEL

_FILES = ("config.json", "model.safetensors")


def find(size: str) -> tuple[Path, Path]:
    """Return the paths of the speech model's configuration and of its weights."""
    config, weights = (cached(_repository(size), name) for name in _FILES)
    if not (config and weights):
        raise Trouble("No speech model yet. Go online once and run: companion setup")
    if not _is_intact(config, weights):
        raise Trouble("The speech model is damaged. Go online and run: companion setup")
    return config, weights


def fetch(size: str, afresh: bool = False) -> None:
    """Download whatever is missing or cut short, with a progress bar."""
    for repository in map(_repository, dict.fromkeys([size, VOICEPRINT_MODEL])):
        config, weights = (cached(repository, name) for name in _FILES)
        damaged = bool(config and weights and not _is_intact(config, weights))
        download("the speech model", repository, _FILES, afresh or damaged)


def cached(repository: str, name: str) -> Path | None:
    found = hub.try_to_load_from_cache(repository, name)
    return Path(found) if isinstance(found, str) else None


def download(what: str, repository: str, names: Sequence[str], afresh: bool) -> None:
    missing = [name for name in names if afresh or not cached(repository, name)]
    if not missing:
        return
    try:
        # This fails at once with no network, where a download would retry for half a minute.
        hub.get_hf_file_metadata(hub.hf_hub_url(repository, names[0]), timeout=HF_HUB_ETAG_TIMEOUT)
        for name in missing:
            hub.hf_hub_download(repository, name, force_download=afresh)
    except Exception as error:  # The hub's client raises many unrelated types.
        advice = "Check the network and the disk, then try again or run: companion setup"
        raise Trouble(f"Couldn't download {what}. {advice}") from error


def _is_intact(config: Path, weights: Path) -> bool:
    try:
        with safe_open(weights, "numpy"):  # This checks its length against its header.
            return bool(json.loads(config.read_bytes()))
    except (OSError, ValueError, SafetensorError):
        return False


def _repository(size: str) -> str:
    return f"openai/whisper-{size}.en"
