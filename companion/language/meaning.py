"""A parse tree to Readings. There is a converter for each kind of slot, none per command."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import islice, product

from companion import dice
from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.language.chart import Child, Parse, Part
from companion.language.command import Clause, Command, Implying, Reading, Value

_MOST_READINGS = 16
_OF_ANY_COMMAND = ("secret", "counting")
_AROUND_A_SEARCH = re.compile(r"^(the|an?) |( in (the|my) (notes|transcript))?(,? please)?[.?!]*$")
_FRACTIONS = {"half": 0.5, "quarter": 0.25, "three_quarters": 0.75}
_SECONDS = {"seconds": 1, "minutes": 60, "hours": 3600}


def readings(parse: Parse) -> Iterator[Reading]:
    [start] = _parts(parse.children)
    clauses = [part for part in _parts(start.children) if part.name == "clause"]
    for each in islice(product(*map(_clauses, clauses)), _MOST_READINGS):
        yield Reading(each, parse.terse)


def _parts(children: tuple[Child, ...]) -> list[Part]:
    return [child for child in children if isinstance(child, Part)]


def _clauses(clause: Part) -> Iterator[Clause]:
    common = [part for part in _parts(clause.children) if part.name in _OF_ANY_COMMAND]
    command, *mends = (part for part in _parts(clause.children) if part not in common)
    parts = [part for part in _parts(command.children) if part.name != "idle"]
    idle = " ".join(str(_value(part)) for part in _parts(command.children) if part.name == "idle")
    for slots in islice(_slots([*parts, *common]), _MOST_READINGS):
        for mend in _slots([part for each in mends for part in _parts(each.children)]):
            yield Clause(Command(command.name, slots), mend, idle)


def _slots(parts: list[Part]) -> Iterator[dict[str, Value]]:
    """Each way to fill the slots. There are several if one slot was given two values."""
    values: defaultdict[str, dict[Value, None]] = defaultdict(dict)
    for part in parts:
        values[part.name][value := _value(part)] = None
        if isinstance(value, Implying):
            values[value.slot][value.implied] = None
    if "traits" in values:  # "A 2 heart troll with bonus 3" lists them in two places.
        pairs = [pair for each in values["traits"] if isinstance(each, tuple) for pair in each]
        values["traits"] = {_unordered(pairs): None}
    return (dict(zip(values, chosen, strict=True)) for chosen in product(*values.values()))


def _value(child: Child) -> Value:
    if isinstance(child, int) and child > limits.LARGEST_NUMBER:
        raise Refusal(Reason.OUT_OF_RANGE, f"Numbers go up to {limits.LARGEST_NUMBER:,}.")
    if not isinstance(child, Part):
        return child
    values = list(map(_value, child.children))
    if child.name in _CONVERTERS:
        return _CONVERTERS[child.name](values)
    if not values:
        return child.name
    return values[0] if len(values) == 1 else tuple(values)


def _dice(words: list[Value]) -> str:
    return str(dice.parse(" ".join(map(str, words)) or "d100"))


def _listed_faces(values: list[Value]) -> str:
    """Write "5d6, counting fives and sixes" as 5d6>=5."""
    pool, faces = dice.parse(str(values[0])), sorted(int(str(face)) for face in values[1:])
    if not isinstance(pool, dice.Pool) or faces != list(pool.faces[-len(faces) :]):
        raise Refusal(Reason.NOT_UNDERSTOOD, "I can count one face, or all from one face up.")
    return _dice([f"{pool}>={faces[0]}"])


def _seconds(values: list[Value]) -> int:
    total, count, unit = 0.0, None, 1
    for value in values:
        if value in _FRACTIONS:
            count = (count or 0) + _FRACTIONS[str(value)]
        elif value in _SECONDS:  # "A minute" has no number.
            unit = _SECONDS[str(value)]
            total, count = total + (1 if count is None else count) * unit, None
        else:
            count = float(str(value))
    return round(total + (count or 0) * unit)


def _pair(values: list[Value]) -> Value:
    """Put the name before the figure, for "armor 12", "2 hearts" and "a d6 weapon" alike."""
    return tuple(sorted(values, key=lambda value: any(map(str.isdecimal, str(value)))))


def _timer_length(values: list[Value]) -> Value:
    return _pair(values if len(values) > 1 else [*values, "seconds"])


def _numbered(values: list[Value]) -> Value:
    """Write "goblins one to three" as each one's name."""
    kind, *said = values
    numbers = [each for each in said if isinstance(each, int)]
    if len(numbers) < len(said):
        numbers = list(range(min(numbers), min(max(numbers), limits.ACTORS) + 1))
    return tuple(f"{kind} {number}" for number in numbers)


def _unordered(values: list[Value]) -> Value:
    return tuple(sorted(values, key=str))


def _proper(values: list[Value]) -> str:
    """Capitalise a name that has no capitals, as typists and Whisper often leave them out."""
    name = str(values[0])
    words = name.split()
    titled = (
        w if n and w in ("of", "the", "and") else w[0].upper() + w[1:] for n, w in enumerate(words)
    )
    return " ".join(titled) if name.islower() else name


def _common(values: list[Value]) -> str:
    name = str(values[0])
    return name.lower() if name[1:].islower() else name


def _sought(values: list[Value]) -> str:
    return _AROUND_A_SEARCH.sub("", str(values[0]).lower())


_CONVERTERS: Mapping[str, Callable[[list[Value]], Value]] = {
    "dice": _dice,
    "sided": lambda values: f"d{values[0]}",
    "face_or_more": lambda values: f">={values[0]}",
    "face_or_less": lambda values: f"<={values[0]}",
    "face_alone": lambda values: f"={values[0]}",
    "listed_faces": _listed_faces,
    "spoken_decimal": lambda values: f"{values[0]}.{''.join(map(str, values[1:]))}",
    "negative": lambda values: -int(str(values[0])),
    "double_zero": lambda _: 0,
    "one": lambda _: 1,
    "two": lambda _: 2,
    "three": lambda _: 3,
    "face": lambda values: ("face", *values),
    "total": lambda values: ("total", *values),
    "reported": tuple,
    "counting": tuple,
    "numbered": _numbered,
    "numbered_answer": _numbered,
    "named_answers": tuple,
    "another_thing": lambda values: tuple(values) if len(values) > 1 else (1, *values),
    "more": tuple,
    "helped": lambda _: "helped",
    "time": _seconds,
    "span": _timer_length,
    "pair": _pair,
    "traits": _unordered,
    "proper_name": _proper,
    "proper_label": _proper,
    "common_name": _common,
    "common_label": _common,
    "sought": _sought,
}
