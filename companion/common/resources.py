"""Where the shipped grammar and game data are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the two folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

GRAMMAR = _ROOT / "grammar"
DATA = _ROOT / "data"
