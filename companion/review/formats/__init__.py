"""A transcript as a file, in the format that its name ends in."""

from collections.abc import Callable, Mapping
from pathlib import Path

from companion.common import files
from companion.review.archive import Transcript
from companion.review.formats import data, html, markdown

WRITERS: Mapping[str, Callable[[Transcript], str]] = {
    ".html": html.write,
    ".md": markdown.write,
    ".json": data.write_json,
    ".csv": data.write_csv,
}


def export(transcript: Transcript, path: Path, overwrite: bool = False) -> None:
    text = WRITERS[path.suffix.lower()](transcript)
    with files.new(path, overwrite) as draft:
        draft.write_bytes(text.encode())
