"""Keeps on disk what is slow to work out from the project's own files."""

import hashlib
import pickle
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import platformdirs

from companion.common import files
from companion.common.errors import Trouble

_Value = TypeVar("_Value")


def cache_folder() -> Path:
    return platformdirs.user_cache_path("gm-companion", appauthor=False)


def built_from(sources: Iterable[Path], name: str, build: Callable[[], _Value]) -> _Value:
    """What `build` gives. It is called again only once one of those files has changed."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()
    path = cache_folder() / f"{name}-{digest}.pickle"
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        kept: _Value = pickle.loads(path.read_bytes())
        return kept
    value = build()
    with suppress(Trouble), files.new(path, overwrite=True) as draft:
        draft.write_bytes(pickle.dumps(value))
    return value
