"""Who throws each die of a command: the companion, or a player who reads theirs out."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, cast

from companion.common.errors import Reason, Refusal
from companion.common.wording import joined
from companion.dice import Dice, Expression, Number, Pool, Roll
from companion.dice.notation import without_bonus
from companion.dice.odds import bounds_of
from companion.language import SECRET, Command, Value
from companion.rules.outcome import Outcome
from companion.rules.results import Question
from companion.scene import Actor, Call, Figure, Scene, SceneValue
from companion.scene.events import Judged

OWN_DICE = Figure("own_dice")
PLAYERS_ROLL = SceneValue("own_dice", 0)
"""For a hero who has no such figure of their own."""

# Slots. A roll that is waiting is stored with them, so their spelling is part of the file format.
REPORTED = "reported"
_ADJUSTMENTS, _PAID_FOR = "boons", "paid"
COUNTING, ACTIVITY = "counting", "activity"
"""What the GM says is to count, and what a skill that they name implies."""
OF_ONE_THROW = (REPORTED, _ADJUSTMENTS, _PAID_FOR)

Report = tuple[Literal["face", "total"], int]


class RollAdjustment(NamedTuple):
    """Something spent on a roll after it was made. The command is run again with it."""

    use: str
    who: str
    """Whose roll it changes."""
    payer: str
    number: int = 0
    """Its place among the command's adjustments, since two may be alike."""


@dataclass(frozen=True)
class Throw:
    roll: Roll
    given: Literal["face", "total"] | None = None
    """What a player read out, if it was their die. Nothing is added to a total."""
    again: bool = False
    """It was read out earlier, and the command then waited for another die."""

    @property
    def face(self) -> int | None:
        return None if self.given == "total" else self.roll.total

    def judged(
        self, who: Actor | None, critical: bool, fumble: bool, success: bool | None = None
    ) -> list[Judged]:
        face = self.face if self.roll.notation == "d20" else None
        fact = Judged(who.id if who else None, face, bool(self.given), critical, fumble, success)
        return [] if self.again else [fact]


class Awaited(Exception):
    """A rule can go no further until a player says what they rolled."""

    def __init__(self, actor: Actor, prompt: str) -> None:
        super().__init__(prompt)
        self.actor = actor


def reports(command: Command) -> tuple[Report, ...]:
    return cast("tuple[Report, ...]", command.slots.get(REPORTED, ()))


def adjustments(command: Command, slot: str = _ADJUSTMENTS) -> tuple[RollAdjustment, ...]:
    listed = cast("tuple[tuple[str, str, str, int], ...]", command.slots.get(slot, ()))
    return tuple(RollAdjustment(*each) for each in listed)


def adjusted(command: Command, adjustment: RollAdjustment) -> Command:
    """The command with one more adjustment, which has yet to be paid for."""
    earlier = adjustments(command)
    return command.given({_ADJUSTMENTS: (*earlier, adjustment._replace(number=len(earlier)))})


class RollContext:
    """The dice of one command. What was reported with it is used first, in order."""

    def __init__(self, scene: Scene, dice: Dice, command: Command) -> None:
        self._scene, self._command = scene, command
        self.dice = dice.apart() if command.is_secret else dice
        self.secret = command.is_secret
        self.reported, self._used = reports(command), 0
        self.rollers: set[int] = set()
        self._reporter: Actor | None = None
        self._waits = not self.secret
        self.claimed: set[RollAdjustment] = set()

    def for_sequel(self, scene: Scene, command: Command) -> "RollContext":
        """What a command sets off shares its secrecy and its adjustments."""
        inherited = dict(SECRET if self.secret else {})
        if COUNTING in self._command.slots:
            inherited[COUNTING] = self._command.slots[COUNTING]
        if self._adjustments:
            inherited[_PAID_FOR] = self._adjustments
        rolling = RollContext(scene, self.dice, command.given(inherited))
        rolling.claimed = self.claimed
        return rolling

    def without_reports(self) -> "RollContext":
        """For the dice of someone other than the player who has reported."""
        return self.for_sequel(self._scene, self._command.without(REPORTED))

    def without_players(self) -> "RollContext":
        """For dice that we throw, whoever they belong to."""
        rolling = self.without_reports()
        rolling._waits = False
        return rolling

    @property
    def counting(self) -> tuple[str | tuple[str, int], ...]:
        """What the GM has named as counting: for anyone, or with its bearer's id."""
        return cast("tuple[str | tuple[str, int], ...]", self._command.slots.get(COUNTING, ()))

    @property
    def granted(self) -> tuple[str | tuple[str, int], ...]:
        slots = self._command.slots
        return (*self.counting, str(slots[ACTIVITY])) if ACTIVITY in slots else self.counting

    @property
    def command(self) -> Command:
        return self._command

    @property
    def answering(self) -> bool:
        """Whether this is a player's own roll, even one whose die is to be thrown again."""
        return REPORTED in self._command.slots

    def claim(self, use: str, actor: Actor | None, most: int | None = None) -> int:
        """Take up the adjustments of this use that are for this one, and count them."""
        wanted = use, actor and actor.name
        theirs = [
            adjustment
            for adjustment in self._adjustments
            if adjustment[:2] == wanted and adjustment not in self.claimed
        ]
        self.claimed.update(theirs[:most])
        return len(theirs[:most])

    def own(self, actor: Actor | None) -> bool:
        """Whether to wait for this one's dice. A secret roll is made behind the screen."""
        if not actor or actor.role != "hero" or not self._waits:
            return False
        usual = self._scene[PLAYERS_ROLL]
        return actor == self._reporter or bool(actor.counters.get(OWN_DICE, usual))

    def at_the_table(self, actor: Actor | None) -> bool:
        """Whether this one's next die is somebody's own."""
        return self._used < len(self.reported) or self.own(actor)

    def throw(self, actor: Actor | None, sides: int, prompt: str, purpose: str = "") -> Throw:
        """One die. `prompt` is said if it has to be waited for."""
        by = actor.id if actor and purpose else None
        if not self._has_report(actor, prompt):
            return Throw(self.dice.die(sides, by, purpose))
        again, throw = self._used < self._told_before, self._take_report(sides)
        return replace(throw, roll=replace(throw.roll, by=by, purpose=purpose), again=again)

    def roll(self, actor: Actor | None, dice: Expression, prompt: str, purpose: str) -> Roll:
        """Any dice. A player gives each face, or what they add up to before any bonus."""
        by = actor.id if actor else None
        if isinstance(dice, Number) or not self._has_report(actor, prompt):
            return self.dice.roll(dice, by, purpose)
        kind, _ = self.reported[self._used]
        thrown, bonus = without_bonus(dice) if kind == "face" else (dice, 0)
        left = [number for _, number in self.reported[self._used :]]
        one_by_one = isinstance(thrown, Pool) and len(left) == thrown.count
        faces = left if one_by_one and kind == "face" else left[:1]
        number, self._used = sum(faces), self._used + len(faces)
        lowest, highest = bounds_of(thrown)
        if not lowest <= number <= highest:
            raise Refusal(Reason.OUT_OF_RANGE, f"{thrown} can't come to {number}.")
        working = joined(f"own {thrown} [{number}]", f"{bonus:+}" if bonus else "")
        return Roll(str(dice), tuple(faces), number + bonus, working, (), by, purpose)

    def face(self, actor: Actor | None, sides: int, prompt: str, purpose: str = "") -> Roll:
        """A die that takes no bonus, so that its face and its total are one."""
        roll = self.throw(actor, sides, prompt, purpose).roll
        if not 1 <= roll.total <= sides:
            raise Refusal(Reason.OUT_OF_RANGE, f"A d{sides} has no {roll.total}.")
        return (
            roll if roll.faces else replace(_told(roll.total, sides), by=roll.by, purpose=purpose)
        )

    def wait(self, awaited: Awaited, **slots: Value) -> Outcome:
        """Call for the roll. The command runs again, with these slots, once it is reported."""
        kept = {name: value for name, value in self._command.slots.items() if name != _ADJUSTMENTS}
        if self._adjustments:
            kept[_PAID_FOR] = self._adjustments
        call = Call(awaited.actor.id, self._command.name, kept | slots)
        return Outcome(str(awaited), calls=[call], undo_as=f"{awaited.actor.name}'s roll")

    def wait_with(self, awaited: Awaited, command: Command) -> Outcome:
        """Call for the roll. Once it is reported, that command is run in place of this one."""
        is_resumed = command.name == self._command.name and awaited.actor == self._reporter
        so_far = {REPORTED: self.reported} if is_resumed else {}
        return self.for_sequel(self._scene, command.given(so_far)).wait(awaited)

    @property
    def _adjustments(self) -> tuple[RollAdjustment, ...]:
        return adjustments(self._command, _PAID_FOR) + adjustments(self._command)

    @property
    def _told_before(self) -> int:
        """How many of the reports came with the call that this command answers."""
        command = self._command
        earlier = (
            reports(Command(call.command, call.slots))
            for call in self._scene.calls
            if (call.command, call.slots.get("who")) == (command.name, command.slots.get("who"))
        )
        return next((len(each) for each in earlier if self.reported[:-1][: len(each)] == each), 0)

    def _has_report(self, actor: Actor | None, prompt: str) -> bool:
        if actor:
            self.rollers.add(actor.id)
        if self.answering:
            self._reporter = self._reporter or actor
        if self._used == len(self.reported) and actor and self.own(actor):
            raise Awaited(actor, prompt)
        return self._used < len(self.reported)

    def _take_report(self, sides: int) -> Throw:
        index, self._used = self._used, self._used + 1
        kind, number = self.reported[index]
        if kind == "total":
            return Throw(Roll(f"d{sides}", (), number, f"total {number}"), kind)
        if not 1 <= number <= sides:
            as_total = (*self.reported[:index], ("total", number))
            raise Question(f"Total {number}?", REPORTED, {"yes": as_total, "no": None})
        return Throw(_told(number, sides), kind)


def _told(face: int, sides: int) -> Roll:
    return Roll(f"d{sides}", (face,), face, f"own d{sides} [{face}]")
