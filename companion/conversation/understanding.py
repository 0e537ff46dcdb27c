"""Finds the commands in what was said, which may be one of them, several, or mostly talk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from companion.commands.session.listening import attend
from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.common.wording import joined
from companion.language import Clause, Language, Phrases, Reading
from companion.language.parser import in_secret
from companion.language.sentences import sentences, spliced, undone_by
from companion.language.wishes import has_secret_word, is_only_a_wish, sounds_like_a_wish, wishes_in
from companion.language.words import key

_ATTEND = attend.command()


@dataclass(frozen=True)
class Passage:
    """A phrase, or one sentence of it."""

    text: str
    addressed: bool
    readings: tuple[Reading, ...] = ()
    fault: Refusal | None = None
    """Why it could not be read, if it was plainly meant as a command."""
    passed_over: str = ""
    is_loose: bool = False
    """The grammar read it only by forgiving something."""
    own_words: str = ""
    """The text in which a call may be found: none that is quoted, remembered or supposed."""
    is_vouched_for: bool = False
    """Its speaker and its words show that it is meant for us, though it has no wake word."""
    restated: str = ""
    """The phrase of the grammar that its reading is of, where that is not its own text."""
    call: str = ""
    """The clauses that were restated. Of speech, only these are kept."""
    unsure_of_whom: Clause | None = None
    """It would change the hit points of a hero who is only a guess."""
    goes_first: bool = False


@dataclass(frozen=True)
class Found:
    passages: Sequence[Passage]
    suggestion: str = ""
    """A phrase of the grammar that was nearly said."""


def passages(language: Language, text: str, addressed: bool) -> list[Passage]:
    """The phrase as one passage if it reads as a whole, and otherwise sentence by sentence."""
    whole = _read(language, Passage(text, addressed or language.wakes(text)))
    parts = [] if whole.readings else _sentences_with_their_names(language, text)
    if len(parts) > limits.SENTENCES:
        return [
            replace(
                whole,
                fault=Refusal(
                    Reason.OUT_OF_RANGE, f"A phrase can be {limits.SENTENCES} sentences at most."
                ),
            )
        ]
    # The graph of phrases is slow to make, and seldom needed.
    phrases = cache(lambda: Phrases(language))
    if _words_to_reread(parts) > limits.WORDS_REREAD_FOR_REPAIRS:
        if not whole.addressed:
            return [_read(language, Passage(part, language.wakes(part))) for part in parts]
        advice = "That is too much to correct at once. Say just the command."
        return [replace(whole, fault=Refusal(Reason.OUT_OF_RANGE, advice))]
    if len(parts) <= 1:
        return [_read_leniently(language, phrases, whole)]

    read, words = {}, 0
    for part in dict.fromkeys(parts):
        words += len(key(part))
        if words <= limits.WORDS_FORGIVEN:
            read[part] = _read_sentence(language, phrases, part, addressed)
        else:  # Forgiving is slow. The calls in the rest are still found.
            read[part] = _read(language, Passage(part, addressed or language.wakes(part)))

    each = [read[part] for part in parts]
    if not all(part.readings for part in each):
        whole = _read_leniently(language, phrases, whole)
        # What is left of a story, once some of its words are dropped, is no part of a command.
        has_story = bool(whole.passed_over) and any(part.readings for part in each)
        if whole.readings and not has_story:
            return [whole]
    # "Don't tell them." takes nothing back, as "Don't." would.
    neighbours = [
        "" if is_only_a_wish(part) or sounds_like_a_wish(part) else part for part in parts
    ]
    taken_back = map(undone_by, ["", *neighbours[:-1]], [*neighbours[1:], ""])
    return [
        replace(p, readings=()) if back else p for p, back in zip(each, taken_back, strict=True)
    ]


def _words_to_reread(parts: list[str]) -> int:
    """Each way to mend a repair is read, and then read again without each wish for secrecy."""
    mended = (text for part in parts for _, text in spliced(part))
    return sum(len(key(text)) * (1 + len(wishes_in(text))) for text in mended)


def _read_sentence(
    language: Language, phrases: Callable[[], Phrases], text: str, addressed: bool
) -> Passage:
    passage = Passage(text, addressed or language.wakes(text))
    # Beside another sentence, "Keep quiet." is about that sentence, and does not mute us.
    if is_only_a_wish(text):
        return passage
    return _read_leniently(language, phrases, _read(language, passage))


def _sentences_with_their_names(language: Language, text: str) -> list[str]:
    """Its sentences, with the name joined on in "Krodar. Strength check." or "Companion. Undo."."""
    names = {key(name) for name in (*language.vocabulary.lists["ACTOR_NAME"], "everyone")}
    parts: list[str] = []
    for sentence in sentences(text):
        previous = parts[-1] if parts else ""
        if language.wakes(previous) and not key(language.after_summons(previous)):
            parts[-1] = f"{previous} {sentence}"
            continue
        rest, _, called = previous.rstrip("?").rpartition(",")
        names_another = any(key(sentence)[: len(name)] == name for name in names)
        with_name = Passage(f"{called} {sentence}".strip(), addressed=False)
        if (
            key(called) in names
            and not (rest and names_another)
            and _read(language, with_name).readings
        ):
            parts[-1:] = [rest, with_name.text] if rest else [with_name.text]
        else:
            parts.append(sentence)
    return parts


def _read_leniently(
    language: Language, phrases: Callable[[], Phrases], passage: Passage
) -> Passage:
    """With no plain reading, mend a slip of the tongue, and forgive more if we were addressed."""
    if passage.readings or passage.fault:
        # What looks like two commands may be one, loosely put.
        several = any(len(reading.clauses) > 1 for reading in passage.readings)
        return _read(language, passage, stretch=True) if passage.addressed and several else passage
    if len(key(passage.text)) > limits.COMMAND_WORDS:
        return replace(
            passage,
            fault=Refusal(
                Reason.OUT_OF_RANGE, f"A command can be {limits.COMMAND_WORDS} words at most."
            ),
        )
    mended = _mended(phrases, passage)
    tries = [(text, False) for text in mended]
    if passage.addressed:
        tries += [(text, True) for text in (*mended, passage.text)]
    for text, stretch in tries:
        tried = _read_part(language, passage, text, stretch)
        if tried.readings or tried.fault:
            return tried
    return passage


def _mended(phrases: Callable[[], Phrases], passage: Passage) -> list[str]:
    """Ways to drop a false start. Overheard, that must have been the opening of a command."""
    splices = list(spliced(passage.text))
    if splices and not passage.addressed:
        false_start, _ = splices[0]
        if phrases().after(key(false_start)) is None:
            return []
    return [text for _, text in splices]


def _read_part(language: Language, passage: Passage, text: str, stretch: bool) -> Passage:
    """Read `text` in the passage's place. It may have lost words, but not those that matter."""
    tried = _read(language, replace(passage, text=text), stretch)
    # The wake word with other words after it does not merely call for our attention.
    readings = [each for each in tried.readings if each.clauses[0].command.name != _ATTEND.name]
    if readings and _wishes(text) < _wishes(passage.text):  # One went with a false start.
        readings = [in_secret(each) for each in readings]
    return replace(tried, text=passage.text, readings=tuple(readings))


def _wishes(text: str) -> int:
    return len(wishes_in(text)) + int(has_secret_word(text))


def _read(language: Language, passage: Passage, stretch: bool = False) -> Passage:
    try:
        readings = language.read(passage.text, stretch=stretch)
    except Refusal as refusal:
        return replace(passage, fault=refusal)
    idle = joined(*(clause.idle for clause in readings[0].clauses)) if readings else ""
    return replace(passage, readings=tuple(readings), passed_over=idle, is_loose=stretch)
