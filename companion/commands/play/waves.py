"""Foes who are yet to come."""

from dataclasses import replace
from itertools import count as counting

from companion.commands.play import timers
from companion.commands.play.adding import kind_meant
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, joined, sentence
from companion.dice import Expression, Number
from companion.effects import BadEffect
from companion.rules import Commands, Context, Outcome
from companion.scene.events import TimerSet

commands = Commands[Context]("Timers")

_ONE = Number(1)


@commands.add("add d6 goblins every d4 rounds", "add 2 skeletons in 3 rounds", sets_up=True)
def send_foes(
    context: Context,
    *,
    kind: str,
    length: Expression,
    count: Expression = _ONE,
    repeat: str | None = None,
) -> Outcome:
    """Start a timer that brings foes in as it goes off. It is called a wave, and names nobody."""
    scene = context.scene
    kind = kind_meant(scene, kind, count != _ONE, context.contents.kinds)
    does = f'summons {count} "{kind}"'
    try:
        context.game.rulebook.own(scene).effect(does)
    except BadEffect:
        raise Refusal(Reason.NOT_UNDERSTOOD, "That takes plain dice, such as d6 plus 1.") from None
    labels = (f"wave {number}".removesuffix(" 1") for number in counting(1))
    label = next(each for each in labels if all(timer.name != each for timer in scene.timers))
    roll = timers.roll_length(context.dice, length)
    timer = timers.new_timer(scene, label, "rounds", roll.total, context.rolling.secret)
    timer = replace(timer, does=does, repeat=str(length) if repeat else None)
    return Outcome(
        sentence(f"{label} in {counted(roll.total, 'round')}."),
        [TimerSet.of(timer)],
        [roll],
        details=[joined(f"{sentence(label)}: {count} {kind}", f"every {length}" if repeat else "")],
        undo_as="the wave",
    )
