"""A command to the outcome that goes into the journal, with its secrets kept."""

from contextlib import suppress
from dataclasses import dataclass, replace

from companion.common.errors import Refusal
from companion.conversation import retelling
from companion.conversation.correcting import as_correction
from companion.conversation.runner import CommandRunner
from companion.conversation.secret_outcomes import as_secret, hit_points_moved, require_keepable
from companion.dice import Dice, KeptDice
from companion.dice.retelling import Diverged, RecordingDice, RetoldDice
from companion.rules import LastAction, Outcome, Question, Rerun, Result, WithSideEffect
from companion.scene import Scene, fold
from companion.scene.knowledge import Disclosed

# A blow may miss, so whom it could have hurt is found on dice that are thrown away.
_TRIAL_THROWS = 16


def carry_out(runner: CommandRunner, order: Rerun, dice: Dice) -> Result:
    """A `Refusal` or a `Question` that only a secret explains is raised as secret."""
    history = runner.history
    corrected = history.mendable if order.mend else None
    before = history.without(corrected) if corrected else history.scene
    if corrected:
        dice = KeptDice(dice, corrected.dice_without(order.afresh))
    attempt = _Attempt(runner, order, corrected, before, history.scene)
    recorded = RecordingDice(dice)
    try:
        result = attempt.run(recorded)
    except (Refusal, Question) as objection:
        objection.secret |= order.command.is_secret or not attempt.is_open_to(objection, recorded)
        raise

    if isinstance(result, Rerun):
        return replace(result, mend=True) if corrected else result
    if isinstance(result, WithSideEffect):
        secret = order.command.is_secret
        return replace(result, outcome=as_secret(result.outcome, before)) if secret else result
    outcome = attempt.for_the_journal(result, recorded)
    return WithSideEffect(outcome, "mend") if corrected else outcome


def tried(runner: CommandRunner, order: Rerun, dice: Dice) -> Outcome | WithSideEffect:
    """Carry out a command, and any that it turns into, to see what would come of it."""
    result: Result = order
    while isinstance(result, Rerun):
        result = carry_out(runner, result, dice)
    return result


@dataclass(frozen=True)
class _Attempt:
    runner: CommandRunner
    order: Rerun
    corrected: LastAction | None
    before: Scene
    """For a correction, this is without the command that it corrects."""
    now: Scene

    def run(self, dice: Dice) -> Result:
        result = self.runner.run(self.order, self.before, dice)
        if self.corrected and isinstance(result, Outcome):
            return as_correction(result, self.order.command, self.corrected, self.before, self.now)
        return result

    def for_the_journal(self, truth: Outcome, recorded: RecordingDice) -> Outcome:
        before, after = self.before, truth.after(self.before)
        if self.order.command.is_secret:
            require_keepable(before, after)
            return as_secret(truth, before, self._could_hurt_or_heal(truth))
        if not (truth.secret or self._needs_retelling):
            return truth
        # What the GM gives away with this very command is known in the telling of it.
        disclosed = fold(before, (each for each in truth.events if isinstance(each, Disclosed)))
        told = None if truth.secret else replace(self, before=disclosed)._retold(recorded)
        if isinstance(told, Outcome) and retelling.can_stand_in(told, truth, disclosed):
            return retelling.joined_with(truth, told)
        return as_secret(truth, before, hit_points_moved(before, after))

    def is_open_to(self, objection: Refusal | Question, recorded: RecordingDice) -> bool:
        """Whether it would have been raised with no secrets in play."""
        if not self._needs_retelling:
            return True
        told = self._retold(recorded)
        return type(told) is type(objection) and str(told) == str(objection)

    @property
    def _needs_retelling(self) -> bool:
        return bool(self.before.known or self.now.known)

    def _retold(self, recorded: RecordingDice) -> Result | Exception:
        as_known = replace(self, before=self.before.as_known, now=self.now.as_known)
        try:
            return as_known.run(RetoldDice(recorded))
        except (Refusal, Question, Diverged) as objection:
            return objection

    def _could_hurt_or_heal(self, truth: Outcome) -> set[int]:
        """Whatever the dice said. If only a hit put hit points in doubt, that would tell of it."""
        if not any(roll.sides for roll in truth.rolls):
            return hit_points_moved(self.before, truth.after(self.before))
        moved: set[int] = set()
        for seed in range(_TRIAL_THROWS):
            with suppress(Refusal, Question):
                if isinstance(trial := self.run(Dice(seed=seed)), Outcome):
                    moved |= hit_points_moved(self.before, trial.after(self.before))
        return moved
