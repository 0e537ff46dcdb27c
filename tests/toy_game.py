"""A third game, to show that the contract is enough: roll 2d6 and a stat, and 8 or more passes."""

from companion.commands.play.default_sheets import wound
from companion.commands.play.health import roll_amount
from companion.dice import Expression, Pool
from companion.rules import CommandHooks, Commands, Context, Game, Outcome, SheetLayout
from companion.scene import TARGET, Figure, Group, Scene

GRIT, WITS, LUCK = Figure("grit"), Figure("wits"), Figure("luck")

commands = Commands[Context]("Checks")


@commands.add("Mira grit check", open_mic=True, roll=True, own_dice=True)
def check(
    context: Context,
    *,
    stat: Figure,
    who: Group | None = None,
    bonus: int = 0,
    or_take: Expression | None = None,
) -> Outcome:
    """Roll 2d6 plus a stat against the target."""
    first, *others = [
        _check(context, each, stat, bonus, or_take) for each in _rollers(context, who)
    ]
    return sum(others, first)


def _rollers(context, who):
    return who.present if who else [context.scene.hero_up]


def _check(context, roller, stat, bonus, or_take):
    roll = context.rolling.roll(roller, Pool(2, 6), "Roll 2d6.", "check")
    total = roll.total + bonus + (roller[stat] if roller else 0)
    success = context.dice.verdict(total >= context.scene.target)
    verdict = f"{'Success' if success else 'Fail'}, {total}."
    outcome = Outcome(verdict, rolls=[roll], details=[str(roll)], total=total, success=success)
    if roller and or_take and not success:
        return outcome + wound(context, roller, roll_amount(context.dice, or_take).total).taken
    return outcome


TOY = Game(
    id="toy",
    titles=("Pebbles",),
    sheet=SheetLayout(stats=(GRIT, WITS), traits=(LUCK,), usual_hit_points=5),
    commands=[commands],
    hooks=CommandHooks(check=check),
    opening=Scene(values={TARGET: 8}),
)
