"""One running of an effect: what caused it, and all that has come of it so far."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from companion.commands.effects.plain_rules import effect_rules_of
from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.dice import Roll
from companion.effects import Amount, Duration, Quantity, Situation
from companion.effects.situation import ANY_TIME
from companion.rules import Context, Outcome, RollContext
from companion.scene import Actor, Group, Item


@dataclass(frozen=True)
class Cause:
    name: str
    user: int | None = None
    """Who uses it, or bears it. "To self" is this one."""
    dealer: int | None = None
    """Whose figures its amounts take, and who is credited with its damage."""
    situation: Situation = ANY_TIME
    item: Item | None = None
    condition: str = ""
    """The one that has fired, which "ends" ends."""
    is_direct: bool = False
    """Its amounts are the dealer's own effort, with all of their modifiers."""
    roller: int | None = None
    """Whose are the dice that were reported with the command."""
    is_by_itself: bool = False
    """Nobody called for it, so if it changes nothing it says nothing."""


class Run:
    def __init__(self, context: Context, cause: Cause, budget: Iterator[int] | None = None) -> None:
        self._context, self.cause, self.scene = context, cause, context.scene
        self._budget = budget or iter(range(limits.EFFECT_STEPS))
        self.rules = effect_rules_of(context.game)
        self.rulebook, self.dice = self.rules.rulebook, context.dice
        self.situation, self.outcome = cause.situation, Outcome()
        self.halved: frozenset[int] = frozenset()
        """The ids of the targets who have saved for half."""
        self.crowd: Group | None = None
        """The targets, if the GM named them as one. They need not be listed again."""

    @property
    def context(self) -> Context:
        return replace(self._context, scene=self.scene)

    @property
    def user(self) -> Actor | None:
        return self.scene.find(self.cause.user)

    @property
    def dealer(self) -> Actor | None:
        return self.scene.find(self.cause.dealer)

    def add(self, outcome: Outcome) -> None:
        self.outcome += outcome
        self.scene = outcome.after(self.scene)

    def note(self, quantities: Mapping[Quantity, int]) -> None:
        self.situation = self.situation.knowing(quantities)

    def for_another(self, name: str) -> "Run":
        """For an effect that this one sets off. Its outcome is to be added to this one's."""
        return Run(self.context, replace(self.cause, name=name), self._budget)

    def count_step(self) -> None:
        if next(self._budget, None) is None:
            cause = f"An effect can take {limits.EFFECT_STEPS} steps at most."
            raise Refusal(Reason.OUT_OF_RANGE, cause)

    def now(self, targets: Sequence[Actor]) -> list[Actor]:
        """As they stand, less any who have left."""
        return [actor for each in targets if (actor := self.scene.find(each.id))]

    def rolling_for(self, actor: Actor | None) -> RollContext:
        """What one player has reported is never taken for anyone else's die."""
        rolling = self._context.rolling
        is_theirs = actor is not None and actor.id == self.cause.roller
        return rolling if is_theirs or not rolling.answering else rolling.without_reports()

    def roll(self, amount: Amount) -> Roll:
        """On our own dice, with no modifiers but those of the dealer's figures."""
        dice = self.rulebook.as_dice(self.scene, self.dealer, amount, self.situation)
        roll = self.dice.roll(dice)
        self.add(
            Outcome(rolls=[roll], details=[f"{self.cause.name}: {roll}"] if roll.faces else ())
        )
        return replace(roll, total=max(roll.total, 0))

    def length_of(self, duration: Duration) -> int:
        return max(self.roll(duration.amount).total, 1) * duration.scale
