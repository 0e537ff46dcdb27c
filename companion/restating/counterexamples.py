"""Talk that is made from the examples, so that the models take nothing unfamiliar for a call."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.restating.examples import TALK
from companion.restating.features import Labels, is_a_mention

_SCRAMBLED = 1500
_LONGEST_SCRAMBLED = 12
_SHARE_OF_CALLS_SPOILED = 0.3
# A word tells of a kind of call if it is this many times as common there as in talk.
_TELLING = 4


class Case(NamedTuple):
    labels: Sequence[Labels]
    pauses: Sequence[int]
    asks: bool
    kind: int


def counterexamples(cases: Sequence[Case]) -> list[Case]:
    chance = random.Random(0)
    return [*_scrambled(cases, chance), *_spoiled(cases, chance)]


def _scrambled(cases: Sequence[Case], chance: random.Random) -> Iterator[Case]:
    """Words in no order, so that a call needs more than some of the right words."""
    seen = [labels for case in cases for labels in case.labels]
    for _ in range(_SCRAMBLED):
        yield Case(chance.choices(seen, k=chance.randint(3, _LONGEST_SCRAMBLED)), (), False, TALK)


def _spoiled(cases: Sequence[Case], chance: random.Random) -> Iterator[Case]:
    """Calls with other words for their telling ones: "Reyna, you're up" as "Reyna, you're wet"."""
    sizes = Counter(case.kind for case in cases)
    uses = Counter((case.kind, labels[-1]) for case in cases for labels in case.labels)
    talk = [each for case in cases if case.kind == TALK for each in case.labels]
    plain = [labels for labels in talk if not is_a_mention(labels)]

    def is_telling(labels: Labels, kind: int) -> bool:
        in_talk = (uses[TALK, labels[-1]] + 1) / sizes[TALK]
        return (
            not is_a_mention(labels) and uses[kind, labels[-1]] / sizes[kind] > _TELLING * in_talk
        )

    # What is left may be a call still, as "Reyna is now prone" is without its "now".
    wordings: defaultdict[int, set[frozenset[str]]] = defaultdict(set)
    for case in cases:
        wordings[case.kind].add(_wording(case.labels))
    for case in cases:
        if case.kind != TALK and chance.random() < _SHARE_OF_CALLS_SPOILED:
            labels = [chance.choice(plain) if is_telling(e, case.kind) else e for e in case.labels]
            if not any(map(_wording(labels).issuperset, wordings[case.kind])):
                yield case._replace(labels=labels, kind=TALK)


def _wording(clause: Sequence[Labels]) -> frozenset[str]:
    return frozenset(labels[0] if is_a_mention(labels) else labels[-1] for labels in clause)
