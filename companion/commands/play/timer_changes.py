"""Making a running timer or countdown longer or shorter."""

from dataclasses import replace

from companion.commands.effects import triggers
from companion.commands.play import countdowns
from companion.commands.play.timers import choose, describe, due, roll_length
from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.common.wording import joined, sentence
from companion.dice import Dice, Expression, Number, parse
from companion.language import Value
from companion.rules import Commands, Context, Outcome
from companion.scene import Scene, Timer
from companion.scene.events import TimerSet

commands = Commands[Context]("Round timers")

_D4 = parse("d4")


@commands.add("tick timer", "tick timer flood", open_mic=True)
def tick_timer(context: Context, *, timer: Value | None = None) -> Outcome:
    """Take one off a timer early."""
    chosen = _choose(context.scene, timer, countdown=False)
    ticked = run_down(chosen, context.dice, 1)
    return replace(ticked, undo_as=f"ticking {chosen.label}", secret=chosen.secret)


@commands.add("extend timer by 2", "add 30 seconds to the countdown", open_mic=True)
def extend_timer(
    context: Context,
    *,
    length: Expression = _D4,
    time: int | None = None,
    timer: Value | None = None,
) -> Outcome:
    """Add to a timer."""
    chosen = _choose(context.scene, timer, countdown=time is not None)
    roll = roll_length(context.dice, length if time is None else Number(time))
    longer = replace(chosen, left=chosen.left + roll.total)
    if chosen.is_countdown and longer.left > limits.COUNTDOWN_HOURS * 3600:
        raise Refusal(
            Reason.OUT_OF_RANGE, f"A countdown runs for {limits.COUNTDOWN_HOURS} hours at most."
        )
    return Outcome(
        describe(longer),
        [TimerSet.of(longer)],
        [roll],
        details=roll.details,
        undo_as=f"extending {chosen.label}",
        secret=chosen.secret,
    )


@commands.add("take 2 rounds off the timer", "take 1 minute off the countdown", open_mic=True)
def shorten_timer(
    context: Context,
    *,
    length: Expression = _D4,
    time: int | None = None,
    timer: Value | None = None,
) -> Outcome:
    """Take from a timer. If that leaves nothing, it goes off."""
    chosen = _choose(context.scene, timer, countdown=time is not None)
    roll = roll_length(context.dice, length if time is None else Number(time))
    if not chosen.is_countdown:
        # A repeating timer goes off once, however much is taken.
        shortened = run_down(chosen, context.dice, min(roll.total, chosen.remaining))
    elif roll.total < chosen.left:
        shorter = replace(chosen, left=chosen.left - roll.total)
        shortened = Outcome(describe(shorter), [TimerSet.of(shorter)])
    else:
        shortened = countdowns.alarm(chosen)
    return replace(
        shortened + Outcome(rolls=[roll], details=roll.details),
        undo_as=f"shortening {chosen.label}",
        secret=chosen.secret,
    )


def run_down(timer: Timer, dice: Dice, steps: int) -> Outcome:
    """Count a timer down. If it repeats, it starts again as it goes off."""
    left = timer.remaining - steps
    if left > 0:
        return Outcome(due(timer, left), [TimerSet.of(timer, left=left)])

    rolls, dice = [], dice.apart() if timer.secret else dice
    while timer.repeat and left <= 0:
        rolls.append(dice.roll(parse(timer.repeat)))
        left += max(rolls[-1].total, 1)
    alarm = f"{timer.label}, now!" if timer.name else f"{timer.label}'s up!"
    return triggers.gone_off(timer) + Outcome(
        joined(sentence(alarm), f"Again in {left}." if timer.repeat else ""),
        [TimerSet.of(timer, left=max(left, 0))],
        rolls,
        details=[f"{timer.label}: {roll}" for roll in rolls if roll.faces],
    )


def _choose(scene: Scene, reference: Value | None, countdown: bool) -> Timer:
    """The countdown or the round timer that is meant. Minutes and rounds do not convert."""
    alike = [each for each in scene.timers if each.is_countdown == countdown]
    for other in scene.timers:
        if other.name and other.name == reference and other not in alike:
            units = "minutes and seconds" if other.is_countdown else other.unit
            raise Refusal(Reason.NOT_ALLOWED, sentence(f"{other.name} is counted in {units}."))
    return choose(alike, reference, "countdown" if countdown else "timer")
