"""Works out a reply before its phrase is surely over, so that its sound can be made ready."""

from collections.abc import Sequence
from copy import deepcopy

from companion.common.errors import Refusal
from companion.conversation import replies
from companion.conversation.carrying_out import tried
from companion.conversation.planner import Task
from companion.conversation.runner import CommandRunner
from companion.dice import Dice
from companion.language import Clause
from companion.rules import Outcome, Question, Rerun
from companion.storage.journal import Exchange


def foreseen(tasks: Sequence[Task], runner: CommandRunner, dice: Dice) -> Exchange | None:
    """What a lone command would come to. Nothing changes, and the same faces are still to come.

    It is None for talk. Any other reply that cannot be foreseen has no words.
    """
    wordless = Exchange("voice", "", "asked")
    orders = [task for task in tasks if isinstance(task, Clause | Rerun)]
    if len(orders) != 1:
        return wordless if tasks else None
    [task] = orders
    try:
        result = tried(
            runner, task if isinstance(task, Rerun) else Rerun(task.command), deepcopy(dice)
        )
    except (Refusal, Question):
        return wordless
    outcome = result if isinstance(result, Outcome) else result.outcome
    return replies.exchange(runner.history.scene, outcome, "voice")
