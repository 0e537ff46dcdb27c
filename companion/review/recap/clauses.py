"""What happened in one scene, as clauses in the order that it happened."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from companion.common.wording import count_word, listed
from companion.review.recap.naming import people, person, things
from companion.review.recap.story import (
    Appeared,
    Chapter,
    Checked,
    Died,
    Encounter,
    Felled,
    Find,
    GotUp,
    Joined,
    Moment,
    Received,
    Story,
    WentDown,
)

_MOST_CHECKS_TOLD = 3
_UNDOING = {"obstacle": ("overcame", "overcome"), "vehicle": ("wrecked", "wrecked")}
"""The past tense and the participle, for what is not felled."""


class Clause(NamedTuple):
    subject: str
    predicate: str
    stands_alone: bool = False
    """It would read badly, or wrongly, if joined to another with its subject."""


def clauses_of(story: Story, chapter: Chapter) -> Iterator[Clause]:
    checks = [each for each in chapter.moments if isinstance(each, Checked)]
    too_many_checks = len(_runs(checks)) > _MOST_CHECKS_TOLD
    opponents = story.opponents(chapter)

    def is_worth_telling(moment: Moment) -> bool:
        if isinstance(moment, Appeared):
            return moment.who not in opponents
        return not (too_many_checks and isinstance(moment, Checked))

    for run in _runs(filter(is_worth_telling, chapter.moments)):
        yield _clause(story, run, opponents)
    if too_many_checks:
        yield _tally(story, checks)
    yield from _wounds(story, chapter)


def _runs(moments: Iterable[Moment]) -> list[list[Moment]]:
    """Those that follow one another and fit in one clause."""

    def likeness(moment: Moment) -> object:
        match moment:
            case Felled(by=by, role=role):
                return Felled, by, role
            case WentDown(by=by) | Died(by=by):
                return type(moment), by
            case Find(finder=finder, holder=holder):
                return Find, finder, holder
            case Received(who=who, giver=giver):
                return Received, who, giver
            case Checked(stat=stat):
                return Checked, stat
        return type(moment)

    return [list(run) for _, run in groupby(moments, likeness)]


def _clause(story: Story, run: Sequence[Moment], opponents: set[int]) -> Clause:
    first = run[0]
    items = [each.item for each in run if isinstance(each, Find | Received)]
    if isinstance(first, Encounter):
        return _encounter(story, first, opponents)
    if isinstance(first, Find):
        return _find(story, first, items)

    ids = {each.who for each in run if not isinstance(each, Encounter | Find)}
    who, was = people(story, ids, opponents), "was" if len(ids) == 1 else "were"
    match first:
        case Joined():
            return Clause(who, "joined the party")
        case Appeared():
            return Clause(who, "appeared")
        case Felled(by=None, role=role):
            return Clause(who, f"{was} {_UNDOING[role][1]}" if role in _UNDOING else "fell", True)
        case Felled(by=int(by), role=role):
            return _by(story, by, f"{_UNDOING[role][0] if role in _UNDOING else 'felled'} {who}")
        case WentDown(by=None):
            return Clause(who, f"{was} left {story.at_no_hit_points}")
        case WentDown(by=int(by)):
            return _by(story, by, f"left {who} {story.at_no_hit_points}")
        case Died(by=None):
            return Clause(who, "died", stands_alone=True)
        case Died(by=int(by)):
            return Clause(who, f"{was} killed by {person(story, by)}", stands_alone=True)
        case GotUp():
            return Clause(who, "came back from 0 hit points")
        case Received(giver=giver):
            source = "" if giver is None else f" from {person(story, giver)}"
            return Clause(who, f"got {things(items)}{source}")
    return _checks(story, [each for each in run if isinstance(each, Checked)])


def _by(story: Story, by: int, predicate: str) -> Clause:
    return Clause(person(story, by), predicate, not story.cast[by].is_of_the_party)


def _encounter(story: Story, encounter: Encounter, opponents: set[int]) -> Clause:
    party = people(story, encounter.party) if encounter.party else "the party"
    predicate = f"{'fought' if encounter.came_to_blows else 'faced'} {people(story, opponents)}"
    if len(encounter.rounds) > 1:
        rounds = max(encounter.rounds) - min(encounter.rounds) + 1
        predicate += f" over {count_word(rounds)} rounds"
    return Clause(party, predicate)


def _find(story: Story, find: Find, items: Sequence[str]) -> Clause:
    finder = "the party" if find.finder is None else person(story, find.finder)
    if find.holder is None or find.holder == find.finder:
        return Clause(finder, f"found {things(items)}")
    holder = person(story, find.holder)
    return Clause(finder, f"found {things(items)}, which went to {holder}", stands_alone=True)


def _checks(story: Story, checks: Sequence[Checked]) -> Clause:
    passed = {check.who for check in checks if check.success}
    failed = {check.who for check in checks if not check.success}
    sides = {"succeeded": passed - failed, "failed": failed - passed}
    sides["had mixed luck"] = passed & failed
    (first, result), *others = ((people(story, who), end) for end, who in sides.items() if who)
    predicate = "; ".join([f"rolled {checks[0].stat} and {result}", *map(" ".join, others)])
    return Clause(first, predicate, stands_alone=True)


def _tally(story: Story, checks: Sequence[Checked]) -> Clause:
    passed = sum(check.success for check in checks)
    share = {0: "none", len(checks): "all"}.get(passed, str(passed))
    who = people(story, (check.who for check in checks))
    return Clause(who, f"passed {share} of {len(checks)} checks")


def _wounds(story: Story, chapter: Chapter) -> Iterator[Clause]:
    """The worst hurt come first. The dead have had their sentence."""
    dead = {each.who for each in chapter.moments if isinstance(each, Died)}
    taken = Counter[int]()
    for blow in chapter.blows:
        if story.cast[blow.victim].is_of_the_party and blow.victim not in dead:
            taken[blow.victim] += blow.amount
    shares = []
    for amount, run in groupby(taken.most_common(), key=lambda each: each[1]):
        ids = [who for who, _ in run]
        shares.append((people(story, ids), amount, " each" if len(ids) > 1 else ""))
    if shares:
        (worst, most, each), *others = shares
        rest = (f"{who} took {amount}{each}" for who, amount, each in others)
        yield Clause(worst, listed([f"took {most} damage{each}", *rest]), stands_alone=True)
