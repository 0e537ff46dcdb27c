"""Writing a file whole or not at all, and never over another unasked."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path

from companion.common.errors import Trouble


@contextmanager
def named_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Trouble(f"Can't write to {path}: {error.strerror}.") from error


@contextmanager
def new(path: Path, overwrite: bool = False) -> Iterator[Path]:
    """Gives a draft to write to, which takes the file's name once it is whole."""
    with named_errors(path):
        if path.exists() and not overwrite:
            raise Trouble(f"{path} is there already, so nothing was written.")
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{os.getpid()}.draft")
        draft.write_bytes(b"")
        try:
            yield draft
            with draft.open("ab") as file:
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def unused(path: Path) -> Path:
    """That name, or the same with a number."""
    numbered = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
    return next(each for each in chain([path], numbered) if not each.exists())
