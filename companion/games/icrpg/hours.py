"""Hours and days, which only effects keep count of."""

from companion.commands.effects import clock, triggers
from companion.commands.effects.lasting import HOURS_A_DAY
from companion.common.wording import counted
from companion.games.icrpg.rulebook import RULEBOOK
from companion.rules import Commands, Context, Outcome
from companion.scene import Scene

commands = Commands[Context]("Dying and recovery")


@commands.add("3 hours go by")
def pass_hours(context: Context, *, hours: int = 1) -> Outcome:
    """Run down whatever lasts for hours or days. Whatever lasts for rounds is over."""
    later = Outcome(f"{counted(hours, 'hour')} later.", undo_as="the time passing")
    return later + passing(context.scene, hours)


@commands.add("new day")
def new_day(context: Context) -> Outcome:
    """Let a day go by, and bring back whatever can be used so many times a day."""
    return Outcome("A new day.", undo_as="the new day") + a_day(context.scene)


def passing(scene: Scene, hours: int) -> Outcome:
    present = (each for each in scene.actors if not each.gone)
    return sum(
        (clock.hours_passed(RULEBOOK, scene, a, hours, aloud=True) for a in present), Outcome()
    )


def a_day(scene: Scene) -> Outcome:
    night = passing(scene, HOURS_A_DAY)
    return night + triggers.at_dawn(RULEBOOK, night.after(scene))
