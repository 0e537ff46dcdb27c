"""Asks which of two phrases was said, when they sound alike and a wrong guess would do harm."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from companion.common.errors import Refusal
from companion.common.wording import sentence
from companion.conversation.carrying_out import tried
from companion.conversation.planner import Task, Waiting
from companion.conversation.runner import CommandRunner
from companion.dice import Dice
from companion.language import Clause, Value
from companion.rules import Outcome, Question, Rerun, WithSideEffect
from companion.scene import events
from companion.scene.knowledge import true_events

_HARMS = (
    events.ActorAdded,
    events.ActorRemoved,
    events.ConditionSet,
    events.CounterSet,
    events.ItemsSet,
    events.Defined,
    events.TallySet,
    events.TimerSet,
    events.ValueSet,
)
# An attack changes a sheet only when it hits, so it is tried on dice that are thrown away.
_TRIAL_THROWS = 12


def between(
    best: Sequence[Task], rivals: Iterable[Sequence[Task]], heard: str, runner: CommandRunner
) -> Waiting | None:
    """The question to ask in place of doing `best`, if any."""
    if not (first := _clauses(best)):
        return None
    for second in map(_clauses, rivals):
        if second != first and any(_trials(second, runner)) and _would_harm(first, runner):
            text, answers = _which(first, second, heard)
            secret = any(outcome.secret for outcome in _trials([*first, *second], runner))
            secret |= any(clause.command.is_secret for clause in (*first, *second))
            question = Question(text, answers=answers, secret=secret)
            return Waiting(Rerun(first[0].command), question, (), (first, second))
    return None


def _clauses(tasks: Sequence[Task]) -> list[Clause]:
    return [task for task in tasks if isinstance(task, Clause)]


def _would_harm(clauses: Sequence[Clause], runner: CommandRunner) -> bool:
    changes = (
        event for outcome in _trials(clauses, runner) for event in true_events(outcome.events)
    )
    return any(isinstance(event, _HARMS) for event in changes)


def _trials(clauses: Sequence[Clause], runner: CommandRunner) -> Iterator[Outcome]:
    """What might come of them. Nothing does of one that is refused or leaves a question."""
    for seed, clause in product(range(_TRIAL_THROWS), clauses):
        try:
            result = tried(runner, Rerun(clause.command), Dice(seed=seed))
        except (Refusal, Question):
            continue
        yield result.outcome if isinstance(result, WithSideEffect) else result


def _which(
    first: Sequence[Clause], second: Sequence[Clause], heard: str
) -> tuple[str, dict[Value, Value | None]]:
    """By the one thing that they differ in, as "13 or 30?", or else by the whole phrase."""
    one, other = first[0].command, second[0].command
    alike = one.name == other.name and one.slots.keys() == other.slots.keys()
    pairs = [(v, other.slots[k]) for k, v in one.slots.items() if alike and v != other.slots[k]]
    match pairs:
        case [(int() | str() as this, int() | str() as that)] if first[1:] == second[1:]:
            answers: dict[Value, Value | None] = {this: 0, that: 1}
            numbers = [str(each).rpartition(" ")[2] for each in (this, that)]
            if all(map(str.isdecimal, numbers)) and numbers[0] != numbers[1]:
                answers |= {int(number): place for place, number in enumerate(numbers)}
            return sentence(f"{this} or {that}?"), answers
    return f"Did you say {heard.rstrip('.!?')}?", {"yes": 0, "no": None}
