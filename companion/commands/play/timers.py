"""Timers that count game time: rounds and turns."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Literal

from companion.commands.play.adding import require_short
from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, duration, listed, sentence
from companion.dice import Dice, Expression, Roll, parse
from companion.language import Value
from companion.rules import Commands, Context, Outcome, Question, say
from companion.scene import Scene, Timer, Unit
from companion.scene.events import TimerSet

commands = Commands[Context]("Round timers")

_D4 = parse("d4")
_KINDS = {
    None: ("timers", ("rounds", "turns", "seconds")),
    "round_timers": ("round timers", ("rounds", "turns")),
    "countdowns": ("countdowns", ("seconds",)),
}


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


@commands.add("cancel timer", "cancel timer flood", "cancel the 2 minute timer", open_mic=True)
def cancel_timer(context: Context, *, timer: Value | None = None) -> Outcome:
    """Remove a timer without setting it off."""
    # "Timer 30 seconds" starts a countdown, so "cancel timer" must be able to end one.
    return cancel(choose(context.scene.timers, timer, "timer"))


@commands.add("cancel all timers", "cancel all countdowns", open_mic=True, drastic=True)
def cancel_all_timers(
    context: Context,
    *,
    only: Literal["countdowns", "round_timers"] | None = None,
    secret: str | None = None,
) -> Outcome:
    """Remove every round timer and countdown, secret ones too, or only those of one kind."""
    noun, units = _KINDS[only]
    ending = [timer for timer in context.scene.timers if timer.unit in units]
    if secret:  # The players would see an open timer go.
        noun, ending = f"secret {noun}", [timer for timer in ending if timer.secret]
    lasting = [] if only else [timer for timer in context.scene.timers if timer.unit == "beats"]
    # The words are the same even with none to cancel, so that they never tell of a secret one.
    change = f"all {noun} cancelled"
    return Outcome(
        say(sentence(f"{change}."), *(f"The {timer.label} timer stays." for timer in lasting)),
        [TimerSet.of(timer, left=0) for timer in ending],
        details=[f"Cancelled: {describe(timer)}" for timer in ending],
        undo_as=change,
    )


@commands.add("list timers", open_mic=True, query=True)
def list_timers(context: Context) -> Outcome:
    """Read out every timer and countdown that is not secret."""
    return Outcome(say(*map(describe, context.scene.timers)) or "No timers.")


@commands.add("how long until the timer runs out", open_mic=True, query=True)
def time_until(context: Context, *, timer: Value | None = None, unknown: str = "") -> Outcome:
    """Say what is left of a timer or a countdown. Ask by its name: "how long until the wave?"."""
    if unknown:
        raise Refusal(Reason.NOT_FOUND, "There is no such timer.")
    if timer is None:
        return Outcome(say(*map(time_to_go, context.scene.timers)) or "No timers.")
    named = [each for each in context.scene.timers if each.reference == timer]
    # A player may guess a secret timer's name, so it gets no words, and so not even a tone.
    return Outcome(
        say(*(time_to_go(each) for each in named if not each.secret)),
        details=[time_to_go(each) for each in named if each.secret],
    )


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
                does="",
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


def describe(timer: Timer) -> str:
    if not timer.is_countdown:
        return due(timer, timer.remaining)
    held = "" if timer.running else " paused"
    return sentence(f"{timer.label}{held}, {duration(timer.remaining)}.")


def time_to_go(timer: Timer) -> str:
    """Describe a timer, and name the unit even if it is rounds."""
    if timer.unit == "rounds":
        return sentence(f"{timer.label} in {counted(timer.remaining, 'round')}.")
    return describe(timer)


def due(timer: Timer, left: int) -> str:
    return sentence(f"{timer.label} in {counted(left, 'turn') if timer.unit == 'turns' else left}.")
