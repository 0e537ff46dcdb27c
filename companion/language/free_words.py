"""Terminals that are not in any list: a new name, a label, a note, dice notation, a pause."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from companion.language.command import Value
from companion.language.lattice import Lattice
from companion.language.numbers import PLURAL_NUMBERS
from companion.language.wishes import Wording

_LONGEST_NAME = 6
_LONGEST_LABEL = 10
_LONGEST_COLOUR = 6
_LONGEST_UNKNOWN_NAME = 5
# These join the parts of a command, so a slip in a later part cannot end up inside a name.
_LINKS = frozenset(
    {
        "with",
        "called",
        "named",
        "to",
        "for",
        "from",
        "is",
        "as",
        "who",
        "w",
        "hero",
        "obstacle",
        "vehicle",
    }
)
_THINGS = "amulet bomb draught elixir kit pill potion ring salve scroll tonic vial wand"
_NOTATION_WORD = re.compile(r"[\W\d]+|plus|minus|times|percent|(k[hl]?|d[hl]?|ro?|min|max|x)+")
_DIE = re.compile(r"d (\d|percent)")
_OPENS_NOTATION = re.compile(r"[\d(.]|d |minus")
_MULTIPLE = re.compile(r"(?<= )x ?\d")
_BOUND = re.compile(r"\d+ \d+ or")  # "4d6kh3 15 or more"
_DECIMAL = re.compile(r"\d{0,6}\.\d{1,6}")
_CLOCK = re.compile(r"(\d{1,2}:)?\d{1,3}:[0-5]\d")

_Matches = Iterator[tuple[int, Value | None]]


@dataclass(frozen=True)
class FreeTerminal:
    matches: Callable[[Lattice, int], _Matches]
    """Given a start, yields each possible end with the value."""
    per_word: int = 0
    cost: int = 0


def _within_sentence(phrase: Lattice, start: int, longest: int) -> Iterator[int]:
    for index in range(start, min(start + longest, len(phrase.words))):
        if index > start and phrase.opens_sentence(index):
            return
        yield index


def _before_a_wish(phrase: Lattice, start: int, longest: int, title: bool = False) -> Iterator[int]:
    """The words that a name may have without swallowing a wish for secrecy.

    A `title` may end in an adjective, as "dark secret" does.
    """
    for index in _within_sentence(phrase, start, longest):
        if wish := phrase.wish_at(index):
            opens_name = wish.words.start == start
            if wish.wording is Wording.ADJECTIVE:
                set_apart = phrase.gap_before(index).strip() or phrase.words[index - 1].text == "("
                belongs = opens_name or ((title or wish.may_be_a_name) and not set_apart)
            else:
                belongs = opens_name and wish.may_be_a_name
            if not belongs:
                return
        yield index


def _name(phrase: Lattice, start: int) -> _Matches:
    if start < len(phrase.words) and phrase.written(start, start + 1) in phrase.tolerance.amounts:
        return  # "Several goblins" is no new kind of foe, though "Quarter Master" may be.
    for index in _before_a_wish(phrase, start, _LONGEST_NAME):
        word, first = phrase.words[index], phrase.text[phrase.words[start].start]
        lone_number = word.text.isdecimal() and phrase.text[word.start - 1] == " "
        sign = phrase.text[word.start] in "+=(" or (
            index > start and "," in phrase.gap_before(index)
        )
        if (
            word.text in _LINKS
            or _MULTIPLE.match(phrase.text, word.start)
            or lone_number
            or sign
            or not first.isalpha()
        ):
            return
        yield index + 1, phrase.written(start, index + 1)


def _title(phrase: Lattice, start: int) -> _Matches:
    for index in _before_a_wish(phrase, start, _LONGEST_LABEL, title=True):
        yield index + 1, phrase.written(start, index + 1)


def _label(phrase: Lattice, start: int) -> _Matches:
    for index in _before_a_wish(phrase, start, _LONGEST_LABEL):
        if ", " not in (label := phrase.written(start, index + 1)):
            yield index + 1, label


def _plain_words(phrase: Lattice, start: int, longest: int) -> Iterator[int]:
    """The words from `start` on, for as long as they could not change what a command does."""
    for index in _within_sentence(phrase, start, longest):
        pause = index > start and "," in phrase.gap_before(index)
        is_word = phrase.words[index].text.lstrip("'").isalpha()
        if pause or phrase.is_significant(index) or not is_word:
            return
        yield index


def _colour(phrase: Lattice, start: int) -> _Matches:
    is_purpose = start > 0 and phrase.words[start - 1].text == "to"
    for index in _plain_words(phrase, start, _LONGEST_COLOUR):
        wish = phrase.wish_at(index)
        # In "a check to move quietly" it is the hero who is to be quiet.
        if wish and not (is_purpose and index <= start + 1 and wish.wording is Wording.MANNER):
            return
        if not wish and index > start and phrase.may_open_a_wish(index):
            return
        yield index + 1, None


def _weapon_words(phrase: Lattice, start: int) -> _Matches:
    return ((end, phrase.written(start, end)) for end, _ in _colour(phrase, start))


def _unknown_name(phrase: Lattice, start: int) -> _Matches:
    """Words that stand where a timer or a table is named, so that a rule can refuse them."""
    if start >= len(phrase.words) or (
        phrase.is_padding(start) and not phrase.may_be_a_label(start)
    ):
        return
    names = dict(_label(phrase, start))
    for index in _plain_words(phrase, start, _LONGEST_UNKNOWN_NAME):
        if index + 1 in names:
            yield index + 1, names[index + 1]


def _plain_name(phrase: Lattice, start: int) -> _Matches:
    names = dict(_name(phrase, start))
    ends = (index + 1 for index in _plain_words(phrase, start, _LONGEST_NAME))
    plain = {end for end in ends if end in names}
    return ((end, name) for end, name in names.items() if end in plain or _is_a_thing(str(name)))


def _plural_name(phrase: Lattice, start: int) -> _Matches:
    """After a number. "3 hit points" and "2 rounds" are no things to carry."""
    for end, name in _plain_name(phrase, start):
        last = phrase.words[end - 1].text
        is_plural = str(name).lower().partition(" of ")[0].endswith("s")
        if is_plural and (last not in phrase.keywords or _is_a_thing(str(name))):
            yield end, name


def _is_a_thing(name: str) -> bool:
    """A "healing potion" or a "ring of strength" is one, whatever its other words could mean."""
    head = name.lower().partition(" of ")[0].split()[-1]
    return head.removesuffix("s") in _THINGS.split()


def _unmarked_label(phrase: Lattice, start: int) -> _Matches:
    """With no "called" to mark it, as in "flood timer", a label is a plain word or two."""
    if start == 0 and phrase.words and phrase.words[0].text in phrase.keywords:
        return  # "Extend timer to 5" starts nothing.
    for index in _plain_words(phrase, start, 2):
        if phrase.is_padding(index) or phrase.tolerance.has_synonyms(phrase.words[index].text):
            return
        if phrase.wish_at(index) or phrase.may_open_a_wish(index):
            return
        more_follows = index + 1 < len(phrase.words)
        if start > 0 and more_follows and phrase.opens_sentence(index + 1):
            return  # "The floor gives way. Timer 3." starts no timer called "way".
        yield index + 1, phrase.written(start, index + 1)


def _rest(phrase: Lattice, start: int) -> _Matches:
    if 0 < start < len(phrase.words):
        rest = phrase.text[phrase.words[start - 1].end :]
        yield len(phrase.words), re.sub(r"^([:,.]+|\s+[-–—]\s)", "", rest).strip()


def _notation(phrase: Lattice, start: int) -> _Matches:
    """Match the whole run of dice-like words. The dice parser then takes all of it or none."""
    words, end = phrase.words, start
    while end < len(words) and _NOTATION_WORD.fullmatch(words[end].text):
        if end > start and _BOUND.match(" ".join(word.text for word in words[end - 1 : end + 2])):
            break
        end += 1
    if end - start > 2 and _says_how_often(phrase, end - 2):
        end -= 2
    notation = " ".join(word.text for word in words[start:end])
    if _DIE.search(notation) and _OPENS_NOTATION.match(notation):
        yield end, notation


def _says_how_often(phrase: Lattice, start: int) -> bool:
    """True of the last two words of "4d6kh3 six times", which multiply nothing."""
    number, times = (word.text for word in phrase.words[start : start + 2])
    return number.isdecimal() and times == "times" and bool(phrase.gap_before(start))


def _clock(phrase: Lattice, start: int) -> _Matches:
    if start < len(phrase.words) and _CLOCK.fullmatch(written := phrase.words[start].text):
        parts = reversed(written.split(":"))
        yield start + 1, sum(int(part) * 60**place for place, part in enumerate(parts))


def _decimal(phrase: Lattice, start: int) -> _Matches:
    if start < len(phrase.words) and _DECIMAL.fullmatch(written := phrase.words[start].text):
        yield start + 1, written


def _plural_number(phrase: Lattice, start: int) -> _Matches:
    if start < len(phrase.words) and phrase.words[start].text in PLURAL_NUMBERS:
        yield start + 1, PLURAL_NUMBERS[phrase.words[start].text]


def _pause(phrase: Lattice, start: int) -> _Matches:
    if re.search(r"[,;.!?]", phrase.gap_before(start)):
        yield start, None


def _idle(phrase: Lattice, start: int) -> _Matches:
    if start in _within_sentence(phrase, max(start - 1, 0), 2) and phrase.is_idle(start):
        yield start + 1, phrase.written(start, start + 1)


def _if_loose(phrase: Lattice, start: int) -> _Matches:
    if phrase.is_loose:
        yield start, None


FREE_TERMINALS: Mapping[str, FreeTerminal] = {
    "FREE_NAME": FreeTerminal(_name, per_word=10),
    "FREE_LABEL": FreeTerminal(_label, per_word=10),
    "FREE_TITLE": FreeTerminal(_title, per_word=10),
    "LEADING_LABEL": FreeTerminal(_unmarked_label, per_word=11),
    "PLURAL_NAME": FreeTerminal(_plural_name, per_word=10),
    "PLAIN_NAME": FreeTerminal(_plain_name, per_word=10),
    "UNKNOWN_NAME": FreeTerminal(_unknown_name, per_word=10, cost=4),
    "FREE_COLOUR": FreeTerminal(_colour, per_word=12),
    "WEAPON_WORDS": FreeTerminal(_weapon_words, per_word=12),
    "IDLE_WORD": FreeTerminal(_idle, per_word=14),
    "FREE_TEXT": FreeTerminal(_rest, per_word=1),
    "DICE_NOTATION": FreeTerminal(_notation, per_word=1),
    "CLOCK_TIME": FreeTerminal(_clock),
    "DECIMAL_NUMBER": FreeTerminal(_decimal),
    "PLURAL_NUMBER": FreeTerminal(_plural_number),
    "A_PAUSE": FreeTerminal(_pause, cost=6),
    "FAILING_ALL_ELSE": FreeTerminal(lambda _, start: iter([(start, None)]), cost=4),
    "IF_LOOSE": FreeTerminal(_if_loose, cost=1),
}
