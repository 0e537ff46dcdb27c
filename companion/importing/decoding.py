"""A file's bytes as text, in whichever of the usual encodings it was saved."""

import re
from contextlib import suppress

import charset_normalizer

from companion.importing.listing import Unclear

_WINDOWS, _MAC = "cp1252", "mac_roman"
# Each of the two has its accents where the other has capitals and signs. These are the signs
# that text was read in the wrong one.
_GARBLED = re.compile(
    r"""[ŽžŠšŸ‡‰ƒ†¯¨ÐÞ¤¥∂∑∏∫√≈∆◊Ω\u02c6-\u02dd\u00b8\u201a\u2039\u203a\ufffd]
    | (?<=[a-z])[À-ÖØ-ÞŒ] | (?<=[A-Z])[À-ÖØ-Þ](?=[a-z])
    | (?<=\d)[À-ÖØ-öø-ÿ] | (?<!\w)[ÑÒÓÔÕñóìîïë](?!\w)
    | (?<=[A-Za-z])[“”„‘•…™·¿¡](?=[a-z]) | (?<=\w)œ(?![a-z])
    | (?<=[a-z])[–—](?=[a-z]{1,2}\b) | (?<=[A-Za-z]{3})’(?=[aon]s?\b)
    | (?<!\w)[ÒÔìë](?=[A-Za-z]{2}) | (?<=[.,!?])[ÓÕîí] | ñ(?![aeiouáéíóú]) | í(?=[st]\b)""",
    re.VERBOSE,
)


def decoded(data: bytes) -> str:
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8")
    encodings = ["utf_8", "utf_16", _WINDOWS, _MAC]
    match = charset_normalizer.from_bytes(data, cp_isolation=encodings).best()
    if match is None:
        raise Unclear("This is not text in any encoding that I know. Save it as UTF-8.")
    if match.encoding not in (_WINDOWS, _MAC):
        return str(match)
    # A table has too few words for the library to tell these two apart.
    has_mac_line_ends = b"\r" in data and b"\n" not in data
    likeliest_first = (_MAC, _WINDOWS) if has_mac_line_ends else (_WINDOWS, _MAC)
    texts = (data.decode(encoding, errors="replace") for encoding in likeliest_first)
    return min(texts, key=lambda text: len(_GARBLED.findall(text)))
