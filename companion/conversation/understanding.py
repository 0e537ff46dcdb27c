"""Finds the commands in what was said, which may be one of them, several, or mostly talk."""

from dataclasses import dataclass, replace

from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.common.wording import joined
from companion.language import Language, Phrases, Reading
from companion.language.parser import Span
from companion.language.sentences import sentences, spliced, undone_by
from companion.language.words import key

_MOST_STRAYS = 2
_NO_NAME_AFTER = {(word,) for word in ("a", "an", "his", "her", "their", "your")}


@dataclass(frozen=True)
class Passage:
    """A phrase, or one sentence of it."""

    text: str
    addressed: bool
    readings: tuple[Reading, ...] = ()
    fault: Refusal | None = None
    """Why it could not be read, if it was plainly meant as a command."""
    passed_over: str = ""


def passages(language: Language, text: str, addressed: bool) -> list[Passage]:
    whole = _read(language, Passage(text, addressed or language.wakes(text)))
    parts = _rejoined(language, sentences(text)) if not whole.readings else []
    if len(parts) > limits.SENTENCES:
        return [
            replace(
                whole,
                fault=Refusal(
                    Reason.OUT_OF_RANGE, f"A phrase can be {limits.SENTENCES} sentences at most."
                ),
            )
        ]
    if len(parts) <= 1:
        return [_with_effort(language, whole)]

    each = [Passage(part, addressed or language.wakes(part)) for part in parts]
    each = [_with_effort(language, _read(language, part)) for part in each]
    if (
        not all(part.readings for part in each)
        and (whole := _with_effort(language, whole)).readings
    ):
        return [whole]
    taken_back = map(undone_by, ["", *parts[:-1]], [*parts[1:], ""])
    return [
        replace(p, readings=()) if back else p for p, back in zip(each, taken_back, strict=True)
    ]


def _rejoined(language: Language, parts: list[str]) -> list[str]:
    """In "Krodar. Strength check." the name belongs to the command."""
    names = {key(name) for name in (*language.vocabulary.lists["ACTOR_NAME"], "everyone")}
    whole_parts: list[str] = []
    for part in parts:
        rest, _, called = (
            whole_parts[-1].rstrip("?").rpartition(",") if whole_parts else ("", "", "")
        )
        names_another = any(key(part)[: len(name)] == name for name in names)
        whole = Passage(f"{called} {part}".strip(), addressed=False)
        if (
            key(called) in names
            and not (rest and names_another)
            and _read(language, whole).readings
        ):
            whole_parts[-1:] = [rest, whole.text] if rest else [whole.text]
        else:
            whole_parts.append(part)
    return whole_parts


def _with_effort(language: Language, passage: Passage) -> Passage:
    """Failing a plain reading: mend a slip of the tongue, and stretch if we were addressed."""
    if passage.readings or passage.fault:
        # What looks like two commands may be one, loosely put.
        several = passage.addressed and any(reading.clauses[1:] for reading in passage.readings)
        return _read(language, passage, stretch=True) if several else passage
    if len(key(passage.text)) > limits.COMMAND_WORDS:
        return replace(
            passage,
            fault=Refusal(
                Reason.OUT_OF_RANGE, f"A command can be {limits.COMMAND_WORDS} words at most."
            ),
        )
    mended = [
        text
        for false_start, text in spliced(passage.text)
        if _begun(language, passage, false_start)
    ]
    tries = [(text, False) for text in mended]
    if passage.addressed:
        tries += [(text, True) for text in (*mended, passage.text)]
    for text, stretch in tries:
        tried = _read(language, replace(passage, text=text), stretch)
        if tried.readings or tried.fault:
            return replace(tried, text=passage.text)
    return _without_the_unknown(language, passage) if passage.addressed else passage


def _without_the_unknown(language: Language, passage: Passage) -> Passage:
    """A command is still one with a remark beside it or, if put in full, a stray word in it."""
    if remarks := language.remarks(passage.text):
        tried = _leaving_out(language, passage, dict.fromkeys(remarks, ""))
        if tried.readings:
            return tried

    strays = dict.fromkeys(language.strays(passage.text), "")
    if not 0 < len(strays) <= _MOST_STRAYS:
        return passage
    tried = _leaving_out(language, passage, strays)
    # Not where a name could stand: "Robin, strength check" is not for whoever is up.
    name = next(iter(language.vocabulary.lists["HERO_NAME"]), "everyone")
    maybe_names = (
        span for span in strays if key(passage.text[: span[0]])[-1:] not in _NO_NAME_AFTER
    )
    as_names = (_leaving_out(language, passage, strays | {span: name}) for span in maybe_names)
    doubtful = any(each.terse for each in tried.readings) or any(p.readings for p in as_names)
    return passage if doubtful or not tried.readings else tried


def _leaving_out(language: Language, passage: Passage, stand_ins: dict[Span, str]) -> Passage:
    text = passage.text
    for (start, end), stand_in in reversed(stand_ins.items()):
        text = text[:start] + stand_in + text[end:]
    tried = _read(language, replace(passage, text=text), stretch=True)
    left_out = [passage.text[start:end] for start, end in stand_ins]
    passed_over = "; ".join(filter(None, [*left_out, tried.passed_over]))
    return replace(tried, text=passage.text, passed_over=passed_over)


def _begun(language: Language, passage: Passage, false_start: str) -> bool:
    return passage.addressed or Phrases(language).after(key(false_start)) is not None


def _read(language: Language, passage: Passage, stretch: bool = False) -> Passage:
    try:
        readings = language.read(passage.text, stretch=stretch)
    except Refusal as refusal:
        return replace(passage, fault=refusal)
    idle = joined(*(clause.idle for reading in readings[:1] for clause in reading.clauses))
    return replace(passage, readings=tuple(readings), passed_over=idle)
