"""Whose hand throws a die: the companion's, or a player's own."""

from dataclasses import dataclass
from typing import Literal, cast

from companion.dice import Dice, Roll
from companion.errors import Refusal
from companion.language import Command, Value
from companion.rules.outcome import Outcome, Question
from companion.scene import Actor, Call, Scene

OWN_DICE = "own_dice"

Report = tuple[Literal["face", "total"], int]


@dataclass(frozen=True)
class Throw:
    roll: Roll
    given: Literal["face", "total"] | None = None
    """What a player read out, if it was their die. Nothing is added to a total."""

    @property
    def face(self) -> int | None:
        return None if self.given == "total" else self.roll.total


class Awaited(Exception):
    """A rule can go no further until a player says what they rolled."""

    def __init__(self, actor: Actor, prompt: str) -> None:
        super().__init__(prompt)
        self.actor = actor


def reports(command: Command) -> tuple[Report, ...]:
    return cast("tuple[Report, ...]", command.slots.get("reported", ()))


class Hands:
    """The dice of one command. What was reported with it is used first, in order."""

    def __init__(self, scene: Scene, dice: Dice, command: Command) -> None:
        self.dice, self._scene, self._command = dice, scene, command
        self.secret = command.is_secret
        self.reported, self._used = reports(command), 0
        self.rollers: set[int] = set()
        self._reporter: Actor | None = None

    def own(self, actor: Actor | None) -> bool:
        """Whether to wait for this one's dice. A secret roll is made behind the screen."""
        if not actor or actor.role != "hero" or self.secret:
            return False
        usual = self._scene.values.get(OWN_DICE, 0)
        return actor == self._reporter or bool(actor.counters.get(OWN_DICE, usual))

    def at_the_table(self, actor: Actor | None) -> bool:
        """Whether this one's next die is somebody's own."""
        return self._used < len(self.reported) or self.own(actor)

    def throw(self, actor: Actor | None, sides: int, prompt: str) -> Throw:
        """One die. `prompt` is said if it has to be waited for."""
        self.rollers |= {actor.id} if actor else set()
        if self._used < len(self.reported):
            self._reporter = self._reporter or actor
            return self._take_report(sides)
        if actor and self.own(actor):
            raise Awaited(actor, prompt)
        return Throw(self.dice.die(sides))

    def face(self, actor: Actor | None, sides: int, prompt: str) -> Roll:
        """A die that takes no bonus, so that its face and its total are one."""
        roll = self.throw(actor, sides, prompt).roll
        if not 1 <= roll.total <= sides:
            raise Refusal(f"A d{sides} has no {roll.total}.")
        return roll if roll.faces else _told(roll.total, sides)

    def wait(self, awaited: Awaited, **slots: Value) -> Outcome:
        """Call for the roll. The command runs again, with these slots, once it is reported."""
        call = Call(awaited.actor.id, self._command.name, {**self._command.slots, **slots})
        return Outcome(str(awaited), calls=[call], undo_as=f"{awaited.actor.name}'s roll")

    def _take_report(self, sides: int) -> Throw:
        index, self._used = self._used, self._used + 1
        kind, number = self.reported[index]
        if kind == "total":
            return Throw(Roll(f"d{sides}", (), number, f"total {number}"), kind)
        if not 1 <= number <= sides:
            as_total = (*self.reported[:index], ("total", number))
            raise Question(f"Total {number}?", "reported", {"yes": as_total, "no": ""})
        return Throw(_told(number, sides), kind)


def _told(face: int, sides: int) -> Roll:
    return Roll(f"d{sides}", (face,), face, f"own d{sides} [{face}]")
