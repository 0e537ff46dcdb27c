"""Lines of plain text, which may be titles, or parts of a longer entry."""

import re

from companion.common.wording import joined

_KEEPS_ITS_HYPHEN = re.compile(
    r"\b(self|half|well|non|ill|one|two|three|four|\d+)-$", re.IGNORECASE
)
_LONGEST_TITLE = 80


def continued(start: str, rest: str) -> str:
    """Joins two lines of one entry. A word may have been broken between them."""
    if not re.fullmatch(r"[^\W_]-", start[-2:]):
        return joined(start, rest)
    is_compound = _KEEPS_ITS_HYPHEN.search(start[-12:]) or not rest[:1].islower()
    return (start if is_compound else start[:-1]) + rest


def may_be_a_title(text: str) -> bool:
    return len(text) <= _LONGEST_TITLE and not re.search(r"(?<!\.)[.!]$", text)
