"""Finding and fetching the speech model's files. Only `fetch` uses the network."""

from pathlib import Path

from huggingface_hub import hf_hub_download, try_to_load_from_cache

from companion.errors import Trouble

MODEL = "openai/whisper-base.en"
_FILES = ("config.json", "model.safetensors")


def find() -> tuple[Path, Path]:
    """The model's dimensions and its weights."""
    config, weights = (try_to_load_from_cache(MODEL, name) for name in _FILES)
    if not (isinstance(config, str) and isinstance(weights, str)):
        raise Trouble("No speech model yet. Go online once and run: companion setup")
    return Path(config), Path(weights)


def fetch(afresh: bool = False) -> None:
    """Download whatever is missing, with a progress bar."""
    for name in _FILES:
        if afresh or not isinstance(try_to_load_from_cache(MODEL, name), str):
            try:
                hf_hub_download(MODEL, name, force_download=afresh)
            except Exception as error:  # The hub's client raises many unrelated types.
                advice = "Check the network and the disk, then run: companion setup"
                raise Trouble(f"Couldn't download the speech model. {advice}") from error
