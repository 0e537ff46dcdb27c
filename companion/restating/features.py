"""What the models see of a clause: its words, with names and amounts masked."""

from collections.abc import Collection, Sequence
from itertools import combinations, pairwise, product
from typing import TypeAlias

from companion.restating.lexicon import Lexicon, stem
from companion.restating.tokens import DICE, NUMBER, Token, Who

Labels: TypeAlias = tuple[str, ...]
"""What one token counts as. As in the examples, `{stat}` is a mention and `<melee>` a class."""

UNKNOWN = "<unknown>"
_LONG_CLAUSE = 10
_FARTHEST_PAIR = 8
_PRONOUNS = (Who.YOU, Who.HE, Who.IT, Who.THEY, Who.ME, Who.SHOULD_FAIL)
_ONE_PERSON = (Who.HERO, Who.FOE)


def labels_of(token: Token, lexicon: Lexicon, known: Collection[str]) -> Labels:
    """`known` has the stems of the words that the examples use."""
    kinds = [f"{{{kind}}}" for kind in token.mentions]
    if token.people:
        return ("{who}", *_person_labels(token), *kinds)
    if NUMBER in token.mentions or DICE in token.mentions:
        return ("{amount}", *kinds)
    if len(token.words) > 1 or not token.words:
        return (*kinds, *(each for each in map(stem, token.words) if each in known))
    [word] = token.words
    classes = [f"<{each}>" for each in lexicon.classes_of(word)]
    if stem(word) in known:
        return (stem(word), *kinds, *classes)
    return (*kinds, *classes) or (UNKNOWN, *_endings(word))


def is_a_mention(labels: Labels) -> bool:
    """Whether it is a name, an amount or the like, and not just a word."""
    return any(label.startswith("{") for label in labels)


def clause_features(clause: Sequence[Labels], pauses: Collection[int], asks: bool) -> list[str]:
    """Labels, neighbouring pairs of them, and farther pairs of kinds, which tell who does what."""
    row: list[Labels] = [("^",)]
    for place, labels in enumerate(clause):
        row += [(",",), labels] if place in pauses else [labels]
    row.append(("?",) if asks else ("$",))
    kinds = [[each for each in labels if each[0] in "<{" and each != UNKNOWN] for labels in clause]
    found = [f"{min(len(clause), _LONG_CLAUSE)} words", *(e for labels in row for e in labels)]
    found += (f"{a} {b}" for pair in pairwise(row) for a, b in product(*pair))
    found += (f"{a[0]} {b[0]} {c[0]}" for a, b, c in zip(row, row[1:], row[2:], strict=False))
    for (here, first), (there, second) in combinations(enumerate(kinds), 2):
        if there - here <= _FARTHEST_PAIR:
            found += (f"{a} … {b}" for a, b in product(first, second))
    return list(dict.fromkeys(found))


def role_features(clause: Sequence[Labels], pauses: Collection[int], place: int) -> list[str]:
    """What tells which slot the token at `place` fills: itself, and what stands around it."""
    own, found = clause[place], ["any"]
    found += own
    for offset in (-2, -1, 1, 2):
        there = place + offset
        neighbour = clause[there] if 0 <= there < len(clause) else ("edge",)
        found += (f"{own[0]} {offset:+} {each}" for each in neighbour)
    for side, others in (("before", clause[:place]), ("after", clause[place + 1 :])):
        found += (f"{own[0]} {side} {e}" for labels in others for e in labels if e[0] in "<{")
    found += (f"{own[0]} pause {n - place}" for n in (place, place + 1) if n in pauses)
    return list(dict.fromkeys(found))


def _person_labels(token: Token) -> list[str]:
    who = token.people[0].who
    side = [f"{{{token.side}}}"] if token.side else []
    if len(token.people) == 1 and who in _PRONOUNS:
        return [*side, f"{{{who}}}"]
    return side if len(token.people) == 1 and who in _ONE_PERSON else [*side, "{group}"]


def _endings(word: str) -> list[str]:
    return [f"-{ending}" for ending in ("s", "ed", "ing", "ly") if word.endswith(ending)]
