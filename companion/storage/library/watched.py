"""The files that have been imported, so that one that is saved again can be picked up."""

from dataclasses import dataclass
from pathlib import Path

ASKED_FOR = "asked for"
"""In place of a version, for a file that the GM has named at the table."""


@dataclass(frozen=True)
class WatchedFile:
    path: str
    version: str
    """Empty if it was imported before versions were kept."""
    kind: str = ""
    """What the GM said that it holds."""
    campaign: str = ""
    """For a file of rules, the one whose they are."""


def version_of(path: Path) -> str:
    """Empty if the file cannot be seen just now."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ""
    return f"{status.st_mtime_ns} {status.st_size}"
