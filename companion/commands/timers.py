"""Timers that count game time: rounds and turns."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from companion import limits
from companion.commands.cast import require_short
from companion.dice import Dice, Expression, Roll, parse
from companion.errors import Refusal
from companion.language import Value
from companion.rules import Commands, Outcome, Question
from companion.scene import Scene, Timer, Unit
from companion.scene.events import TimerSet
from companion.wording import counted, duration, joined, listed, sentence

commands = Commands("Round timers")

_D4 = parse("d4")


@commands.add(
    "timer 4",
    "roll timer",
    "timer 3 called flood",
    "timer 3 turns",
    "timer every d4 rounds called monks",
    open_mic=True,
)
def start_timer(
    scene: Scene,
    dice: Dice,
    *,
    length: Expression = _D4,
    unit: Unit = "rounds",
    repeat: str | None = None,
    name: str | None = None,
) -> Outcome:
    """Start a timer of rounds or turns. With `every`, it starts again each time it runs out."""
    roll = roll_length(dice, length)
    timer = new_timer(scene, name, unit, roll.total, str(length) if repeat else None)
    span = counted(roll.total, unit.removesuffix("s"))
    return Outcome(
        sentence(f"{timer.label}{' in' if name else ','} {span}."),
        [TimerSet.of(timer)],
        [roll],
        details=roll.details,
        undo_as=f"starting {timer.label}",
    )


@commands.add("tick timer", "tick timer flood", open_mic=True)
def tick_timer(scene: Scene, dice: Dice, *, timer: str | None = None) -> Outcome:
    """Take one off a timer early."""
    chosen = choose(_in_game_time(scene), timer, "timer")
    return replace(run_down(chosen, dice, 1), undo_as=f"ticking {chosen.label}")


@commands.add("extend timer by 2", open_mic=True)
def extend_timer(
    scene: Scene, dice: Dice, *, length: Expression, timer: str | None = None
) -> Outcome:
    """Add to a timer."""
    chosen = choose(_in_game_time(scene), timer, "timer")
    roll = roll_length(dice, length)
    left = chosen.remaining + roll.total
    return Outcome(
        _due(chosen, left),
        [TimerSet.of(chosen, left=left)],
        [roll],
        details=roll.details,
        undo_as=f"extending {chosen.label}",
    )


@commands.add("cancel timer", "cancel timer flood", open_mic=True)
def cancel_timer(scene: Scene, *, timer: str | None = None) -> Outcome:
    """Remove a timer without setting it off."""
    # "Timer 30 seconds" starts a countdown, so "cancel timer" must be able to end one.
    own = [each for each in _in_game_time(scene) if timer in (None, each.reference)]
    return cancel(choose(own or scene.timers, timer, "timer"))


@commands.add("list timers", open_mic=True, query=True)
def list_timers(scene: Scene) -> Outcome:
    """Read out every timer and countdown."""
    return Outcome(joined(*map(describe, scene.timers)) or "No timers.")


def roll_length(dice: Dice, length: Expression) -> Roll:
    roll = dice.roll(length)
    if roll.total < 1:
        raise Refusal(f"That comes to {roll.total}, and it must be at least 1.")
    return roll


def new_timer(
    scene: Scene, name: str | None, unit: Unit, left: int, repeat: str | None = None
) -> Timer:
    """A new timer, or a fresh start for the one that has this name."""
    require_short(name or "")
    for timer in scene.timers:
        if name == timer.reference:
            return Timer(timer.id, timer.name, timer.number, unit, left, repeat)
    if len(scene.timers) == limits.TIMERS:
        raise Refusal(f"{limits.TIMERS} timers can run at once. Cancel one first.")
    alike = (timer for timer in scene.timers if timer.is_countdown == (unit == "seconds"))
    in_use = {timer.number for timer in alike if not timer.name}
    number = next(number for number in count(1) if number not in in_use)
    return Timer(scene.next_id, name, number, unit, left, repeat)


def choose(timers: Sequence[Timer], reference: str | None, noun: str) -> Timer:
    matching = [timer for timer in timers if reference in (None, timer.reference)]
    if not matching:
        raise Refusal(f"There is no {joined(reference or '', noun)}.")
    if len(matching) > 1:
        answers: dict[Value, Value] = {timer.reference: timer.reference for timer in matching}
        raise Question(f"Which {noun}: {listed(map(str, answers), 'or')}?", "timer", answers)
    return matching[0]


def cancel(timer: Timer) -> Outcome:
    change = f"{timer.label} cancelled"
    return Outcome(sentence(f"{change}."), [TimerSet.of(timer, left=0)], undo_as=change)


def run_down(timer: Timer, dice: Dice, steps: int) -> Outcome:
    """Count a timer down. If it repeats, it starts again as it goes off."""
    left = timer.remaining - steps
    if left > 0:
        return Outcome(_due(timer, left), [TimerSet.of(timer, left=left)])

    rolls = []
    while timer.repeat and left <= 0:
        rolls.append(dice.roll(parse(timer.repeat)))
        left += max(rolls[-1].total, 1)
    alarm = f"{timer.label}, now!" if timer.name else f"{timer.label}'s up!"
    return Outcome(
        joined(sentence(alarm), f"Again in {left}." if timer.repeat else ""),
        [TimerSet.of(timer, left=max(left, 0))],
        rolls,
        details=[f"{timer.label}: {roll}" for roll in rolls if roll.faces],
    )


def describe(timer: Timer) -> str:
    if not timer.is_countdown:
        return _due(timer, timer.remaining)
    held = "" if timer.running else " paused"
    return sentence(f"{timer.label}{held}, {duration(timer.remaining)}.")


def _due(timer: Timer, left: int) -> str:
    return sentence(f"{timer.label} in {counted(left, 'turn') if timer.unit == 'turns' else left}.")


def _in_game_time(scene: Scene) -> list[Timer]:
    return [timer for timer in scene.timers if not timer.is_countdown]
