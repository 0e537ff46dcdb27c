"""The two rolls that everything is built from: a d20 against a number, and effort."""

from dataclasses import dataclass

from companion.dice import Dice, Roll
from companion.scene import Actor, Scene

EFFORT_DICE = {"basic": 4, "weapon": 6, "magic": 8, "ultimate": 12}
_DIFFICULTY = {"easy": -3, "normal": 0, "hard": 3}

Bonus = tuple[str, int]


@dataclass(frozen=True)
class Check:
    who: Actor | None
    roll: Roll
    bonuses: tuple[Bonus, ...]
    target: int
    difficulty: str = "normal"

    @property
    def total(self) -> int:
        return self.roll.total + sum(amount for _, amount in self.bonuses)

    @property
    def needed(self) -> int:
        return self.target + _DIFFICULTY[self.difficulty]

    @property
    def critical(self) -> bool:
        return self.roll.total == 20

    @property
    def fumble(self) -> bool:
        return self.roll.total == 1

    @property
    def success(self) -> bool:
        # Ties succeed (p. 12). Our ruling: a natural 20 always does, and a natural 1 never.
        return self.critical or (self.total >= self.needed and not self.fumble)

    @property
    def sum(self) -> str:
        name = f"{self.who.name}: " if self.who else ""
        return f"{name}{self.roll.working}{_added(self.bonuses)} = {self.total}"

    def __str__(self) -> str:
        needed = str(self.needed)
        if self.difficulty != "normal":
            needed += f" ({self.target}, {self.difficulty})"
        overruled = self.success != (self.total >= self.needed)
        ruling = f"; the natural {self.roll.total} decides (our ruling)" if overruled else ""
        return f"{self.sum} against {needed}{ruling}"


@dataclass(frozen=True)
class Effort:
    parts: tuple[tuple[Roll, Bonus], ...]

    @property
    def rolls(self) -> list[Roll]:
        return [roll for roll, _ in self.parts]

    @property
    def total(self) -> int:
        return max(sum(roll.total + amount for roll, (_, amount) in self.parts), 0)

    def __str__(self) -> str:
        parts = (f"{roll.working}{_added((bonus,))}" for roll, bonus in self.parts)
        return f"{self.parts[0][1][0]} effort: {' + '.join(parts)} = {self.total}"


def room_target(scene: Scene) -> int:
    return int(scene.values["target"])


def roll_check(
    dice: Dice,
    who: Actor | None,
    stat: str,
    target: int,
    difficulty: str = "normal",
    bonus: int = 0,
) -> Check:
    counters = who.counters if who else {}
    # A foe's one bonus covers every stat that it has no figure for (p. 97).
    own = (stat.upper(), counters[stat]) if stat in counters else ("", counters.get("all_rolls", 0))
    return Check(who, dice.die(20), (own, ("", bonus)), target, difficulty)


def roll_effort(
    dice: Dice,
    who: Actor | None,
    kind: str,
    *,
    critical: bool = False,
    wielded: bool = False,
    bonus: int = 0,
) -> Effort:
    counters = who.counters if who else {}
    own = counters.get(kind, 0)
    if wielded and kind == "magic":  # A magic weapon takes the better bonus (pp. 24, 181).
        own = max(own, counters.get("weapon", 0))
    parts = [(dice.die(EFFORT_DICE[kind]), (kind, own + bonus))]
    if critical:
        parts.append((dice.die(12), ("ultimate", counters.get("ultimate", 0))))
    return Effort(tuple(parts))


def _added(bonuses: tuple[Bonus, ...]) -> str:
    return "".join(
        f" {'+' if amount > 0 else '-'} {abs(amount)} {label}".rstrip()
        for label, amount in bonuses
        if amount
    )
