"""Whatever a GM wrote stays text in a file that another program opens."""

import re

# As character references, which every dialect reads alike. Not all take a backslash before these.
_AS_REFERENCES = re.compile(r"[&<>~$%=^@|]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_AFTER_A_BACKSLASH = re.compile(r"[\\`*_{}\[\]#]|^[-+]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)](?: |$))")
# Where lists are split at semicolons, a spreadsheet starts a new cell at each, and at each line.
_FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[-=+@])", re.MULTILINE)


def for_markdown(text: str) -> str:
    escaped = _AFTER_A_BACKSLASH.sub(r"\\\g<0>", text.strip())
    escaped = _LIST_NUMBER.sub(r"\1\\\2", escaped)
    return _AS_REFERENCES.sub(lambda mark: f"&#{ord(mark[0])};", escaped)


def for_a_spreadsheet(text: str) -> str:
    return _FORMULA.sub("'", text)


def from_a_spreadsheet(text: str) -> str:
    return re.sub(r"(?:^|(?<=;))'(?=[\s\"]*[-=+@])", "", text)
