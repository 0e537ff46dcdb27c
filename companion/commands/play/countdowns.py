"""Timers that count real seconds."""

import math

from companion.commands.play import timers
from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.common.wording import duration, joined, sentence
from companion.language import Value
from companion.rules import Commands, Context, Outcome, Question
from companion.scene import Scene, Timer
from companion.scene.events import TimerSet

commands = Commands[Context]("Countdowns")

WARNINGS = (60, 10)
# What a crash can give back to a countdown. Both warnings and the alarm fall on such a mark.
SAVED_EVERY = 5


@commands.add(
    "countdown 30 seconds",
    "countdown 10 minutes called break",
    open_mic=True,
    hideable=True,
    sets_up=True,
)
def start_countdown(
    context: Context,
    *,
    time: int | None = None,
    number: int = 0,
    name: str | None = None,
    secret: str | None = None,
) -> Outcome:
    """Start the real clock. It warns at one minute and at ten seconds, then rings."""
    if time is None:
        raise Question("Seconds or minutes?", "time", {"seconds": number, "minutes": number * 60})
    if not 0 < time <= limits.COUNTDOWN_HOURS * 3600:
        raise Refusal(
            Reason.OUT_OF_RANGE,
            f"A countdown runs from 1 second to {limits.COUNTDOWN_HOURS} hours.",
        )
    timer = timers.new_timer(context.scene, name, "seconds", time, secret=bool(secret))
    return Outcome(
        joined(_about(timer, f"{duration(time)}."), "" if name else "Go."),
        [TimerSet.of(timer)],
        undo_as=f"starting {timer.label}",
        secret=timer.secret,
    )


@commands.add("pause countdown", open_mic=True)
def pause_countdown(context: Context, *, timer: Value | None = None) -> Outcome:
    """Hold the clock."""
    chosen = _choose(context.scene, timer, going=True)
    return Outcome(
        _about(chosen, f"paused at {duration(chosen.remaining)}."),
        [TimerSet.of(chosen, running=False)],
        undo_as=f"pausing {chosen.label}",
        secret=chosen.secret,
    )


@commands.add("resume countdown", open_mic=True)
def resume_countdown(context: Context, *, timer: Value | None = None) -> Outcome:
    """Let the clock run on."""
    chosen = _choose(context.scene, timer, going=False)
    return Outcome(
        _about(chosen, f"{duration(chosen.remaining)}. Go."),
        [TimerSet.of(chosen, running=True)],
        undo_as=f"resuming {chosen.label}",
        secret=chosen.secret,
    )


@commands.add("cancel countdown", open_mic=True)
def cancel_countdown(context: Context, *, timer: Value | None = None) -> Outcome:
    """End a countdown with no alarm."""
    return timers.cancel(_choose(context.scene, timer))


@commands.add("time left", open_mic=True, query=True)
def time_left(context: Context, *, timer: Value | None = None) -> Outcome:
    """Read out the countdowns."""
    for each in context.scene.timers:
        if each.name and each.name == timer and not each.is_countdown:
            return Outcome(timers.time_to_go(each), secret=each.secret)
    asked = [_choose(context.scene, timer)] if timer else _countdowns(context.scene)
    readings = (
        _about(each, f"{duration(each.remaining)}{'' if each.running else ', paused'}.")
        for each in asked
    )
    return Outcome(joined(*readings) or "No countdown.")


def running(scene: Scene) -> list[Timer]:
    return [timer for timer in _countdowns(scene) if timer.running]


def pauses(scene: Scene) -> list[TimerSet]:
    return [TimerSet.of(timer, running=False) for timer in running(scene)]


def until_next_mark(scene: Scene) -> float:
    """Seconds until a countdown next has something to save or to say."""
    return min((timer.left - _next_mark(timer) for timer in running(scene)), default=math.inf)


def elapse(scene: Scene, seconds: float) -> list[TimerSet]:
    return [TimerSet.of(timer, left=max(timer.left - seconds, 0)) for timer in running(scene)]


def due(scene: Scene, seconds: float) -> list[Outcome]:
    """What there is to save and to say, for each countdown that passes a mark in this time."""
    pairs = zip(running(scene), elapse(scene, seconds), strict=True)
    return [_news(timer, later) for timer, later in pairs if later.left <= _next_mark(timer)]


def alarm(timer: Timer) -> Outcome:
    ended = TimerSet.of(timer, left=0)
    return Outcome(_about(timer, "time!"), [ended], signal="alarm", secret=timer.secret)


def _news(timer: Timer, later: TimerSet) -> Outcome:
    if later.left == 0:
        return alarm(timer)
    passed = [mark for mark in WARNINGS if later.left <= mark < timer.left]
    if passed and not timer.secret:
        return Outcome(_about(timer, f"{duration(min(passed))}."), [later], signal="warning")
    return Outcome("", [later])


def _next_mark(timer: Timer) -> int:
    return (math.ceil(timer.left / SAVED_EVERY) - 1) * SAVED_EVERY


def _about(timer: Timer, news: str) -> str:
    needs_no_label = timer.name is None and timer.number == 1
    return sentence(news if needs_no_label else f"{timer.label}, {news}")


def _choose(scene: Scene, reference: Value | None, going: bool | None = None) -> Timer:
    """Unless one is named, "pause" can only mean a countdown that is running."""
    fitting = [each for each in _countdowns(scene) if not reference and each.running == going]
    return timers.choose(fitting or _countdowns(scene), reference, "countdown")


def _countdowns(scene: Scene) -> list[Timer]:
    return [timer for timer in scene.timers if timer.is_countdown]
