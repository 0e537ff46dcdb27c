"""Timers that count game time: rounds and turns."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from companion.commands.play.adding import require_short
from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, duration, joined, listed, sentence
from companion.dice import Dice, Expression, Number, Roll, parse
from companion.language import Value
from companion.rules import Commands, Context, Outcome, Question, say
from companion.scene import Scene, Timer, Unit
from companion.scene.events import TimerSet

commands = Commands[Context]("Round timers")

_D4 = parse("d4")


@commands.add(
    "timer 4",
    "roll timer",
    "timer 3 called flood",
    "timer 3 turns",
    "timer every d4 rounds called monks",
    open_mic=True,
    hideable=True,
    sets_up=True,
)
def start_timer(
    context: Context,
    *,
    length: Expression = _D4,
    unit: Unit = "rounds",
    repeat: str | None = None,
    name: str | None = None,
    secret: str | None = None,
) -> Outcome:
    """Start a timer of rounds or turns. With `every`, it starts again each time it runs out."""
    roll = roll_length(context.dice, length)
    timer = new_timer(context.scene, name, unit, roll.total, secret=bool(secret))
    timer = replace(timer, repeat=str(length) if repeat else None)
    span = counted(roll.total, unit.removesuffix("s"))
    return Outcome(
        sentence(f"{timer.label}{' in' if name else ','} {span}."),
        [TimerSet.of(timer)],
        [roll],
        details=roll.details,
        undo_as=f"starting {timer.label}",
        secret=timer.secret,
    )


@commands.add("tick timer", "tick timer flood", open_mic=True)
def tick_timer(context: Context, *, timer: Value | None = None) -> Outcome:
    """Take one off a timer early."""
    chosen = choose(_in_game_time(context.scene), timer, "timer")
    ticked = run_down(chosen, context.dice, 1)
    return replace(ticked, undo_as=f"ticking {chosen.label}", secret=chosen.secret)


@commands.add("extend timer by 2", "add 30 seconds to the countdown", open_mic=True)
def extend_timer(
    context: Context, *, length: Expression = _D4, time: int = 0, timer: Value | None = None
) -> Outcome:
    """Add to a timer."""
    alike = [each for each in context.scene.timers if each.is_countdown == bool(time)]
    chosen = choose(alike, timer, "countdown" if time else "timer")
    roll = roll_length(context.dice, Number(time) if time else length)
    longer = replace(chosen, left=chosen.left + roll.total)
    if time and longer.left > limits.COUNTDOWN_HOURS * 3600:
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


@commands.add("cancel timer", "cancel timer flood", "cancel the 2 minute timer", open_mic=True)
def cancel_timer(context: Context, *, timer: Value | None = None) -> Outcome:
    """Remove a timer without setting it off."""
    # "Timer 30 seconds" starts a countdown, so "cancel timer" must be able to end one.
    return cancel(choose(context.scene.timers, timer, "timer"))


@commands.add("list timers", open_mic=True, query=True)
def list_timers(context: Context) -> Outcome:
    """Read out every timer and countdown that is not secret."""
    return Outcome(say(*map(describe, context.scene.timers)) or "No timers.")


def roll_length(dice: Dice, length: Expression) -> Roll:
    roll = dice.roll(length)
    if roll.total < 1:
        raise Refusal(
            Reason.OUT_OF_RANGE, f"That comes to {roll.total}, and it must be at least 1."
        )
    return roll


def new_timer(scene: Scene, name: str | None, unit: Unit, left: int, secret: bool = False) -> Timer:
    """A new timer, or a fresh start for the one that has this name."""
    require_short(name or "")
    for timer in scene.timers:
        if name == timer.reference:
            return replace(
                timer,
                unit=unit,
                left=left,
                length=left,
                repeat=None,
                running=True,
                secret=secret or timer.secret,
            )
    if len(scene.timers) == limits.TIMERS:
        raise Refusal(
            Reason.OUT_OF_RANGE, f"{limits.TIMERS} timers can run at once. Cancel one first."
        )
    if secret and not name:  # With a number, the next one's "second timer" would give it away.
        names = (f"secret {number}".removesuffix(" 1") for number in count(1))
        name = next(each for each in names if each not in (timer.name for timer in scene.timers))
    alike = (timer for timer in scene.timers if timer.is_countdown == (unit == "seconds"))
    in_use = {timer.number for timer in alike if not timer.name}
    number = next(number for number in count(1) if number not in in_use)
    return Timer(scene.next_id, name, number, unit, left, length=left, secret=secret)


def choose(timers: Sequence[Timer], reference: Value | None, noun: str) -> Timer:
    """`reference` is a name, a length such as ("rounds", 3), or an id that a question settled."""
    matching = [timer for timer in timers if reference is None or reference in _goes_by(timer)]
    if not matching:
        raise Refusal(Reason.NOT_FOUND, f"There is no {'such ' if reference else ''}{noun}.")
    if len(matching) > 1:
        # The first timer and the first countdown are told apart by their nouns.
        references = [timer.reference for timer in matching]
        by_label = len(set(references)) < len(references)
        answers: dict[Value, Value] = {t.label if by_label else t.reference: t.id for t in matching}
        text = f"Which {noun}: {listed(map(str, answers), 'or')}?"
        raise Question(text, "timer", answers, secret=any(timer.secret for timer in matching))
    return matching[0]


def _goes_by(timer: Timer) -> tuple[Value, ...]:
    return timer.reference, timer.id, (timer.unit, timer.length), (timer.unit, timer.remaining)


def cancel(timer: Timer) -> Outcome:
    change = f"{timer.label} cancelled"
    return Outcome(
        sentence(f"{change}."), [TimerSet.of(timer, left=0)], undo_as=change, secret=timer.secret
    )


def run_down(timer: Timer, dice: Dice, steps: int) -> Outcome:
    """Count a timer down. If it repeats, it starts again as it goes off."""
    left = timer.remaining - steps
    if left > 0:
        return Outcome(_due(timer, left), [TimerSet.of(timer, left=left)])

    rolls, dice = [], dice.apart() if timer.secret else dice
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
