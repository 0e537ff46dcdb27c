"""The ways in which GMs mark part of a table as theirs alone. They are read once, on import."""

import re

_GM = r"(?:[gd]\.?m|(?:game|dungeon) ?master)"
# These are also people in a story, so they count only with a word such as "notes".
_OTHER_TITLES = r"(?:referee|ref|keeper|judge|warden|narrator|mc)"
_THEIRS = r"(?:['’]?s)?[ -](?:eyes only|eyes|only|notes?|info(?:rmation)?|secrets?)"
_FOR_THE_GM = rf"(?:for (?:the )?)?(?:{_GM}(?:{_THEIRS})?|{_OTHER_TITLES}{_THEIRS})"
_NOT_FOR_PLAYERS = (
    r"(?:not for|unknown to|no) (?:the )?(?:players|pcs)|(?:do not|don['’]?t|never) "
    r"(?:read|tell|share|show|say|reveal|know)|eyes only|behind the screen|(?:just |only )?for me"
)
_MARK = (
    rf"(?:secrets?|hidden|private|spoilers?|confidential|{_FOR_THE_GM}|{_NOT_FOR_PLAYERS})"
    rf"(?: notes?| info)?(?: ?\({_FOR_THE_GM}\))?"
)
_ONLY_A_MARK = re.compile(_MARK, re.IGNORECASE)
_IN_A_HEADING = re.compile(
    rf"\b(?:{_MARK}|secretly|privately|truth|really|actually)(?![a-z])"
    r"|^(?:is it )?true(?:\W*(?:or )?false)?\W*$|^t/f$",
    re.IGNORECASE,
)
# "Hidden: a key" is a secret, and "Hidden door: it sticks" is an entry.
_LABEL = re.compile(
    rf"(?:(?:^|(?<=[.;,!?(\[|–—-])) ?{_MARK}"
    rf"|\b(?:(?:his|her|their|its|the|an?|dark) )*(?:secrets?|{_FOR_THE_GM})):"
    rf"|[(\[]!?{_MARK}[)\]][-+:;]*(?= \S)",
    re.IGNORECASE,
)


def is_secret_heading(heading: str) -> bool:
    """Whether a column may be meant for the GM alone. In doubt it is."""
    words = re.sub(r"_|(?<=[a-z])(?=[A-Z])|(?<=[GD]M)(?=[A-Z][a-z])", " ", heading)
    return bool(_IN_A_HEADING.search(words))


def says_only_secret(heading: str) -> bool:
    """True of "GM notes", and not of "Hidden motive", which says what the column holds."""
    return bool(_ONLY_A_MARK.fullmatch(heading))


def split_at_label(text: str) -> tuple[str, str]:
    """Returns the text before a label such as "GM only:", and the secret that follows it."""
    label = _LABEL.search(text)
    if not label:
        return text, ""
    before, secret = text[: label.start()].rstrip(), text[label.end() :].strip()
    if before.endswith(("(", "[")):
        secret = re.sub(r"[)\]]\.?$", "", secret)
    return before.rstrip(" ;,([|–—-"), secret


def in_one(*parts: str) -> str:
    """Joins the parts of an entry that are not empty."""
    return "; ".join(part for part in parts if part)
