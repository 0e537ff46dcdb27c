"""Stated damage, and temporary hearts."""

from companion.commands.effects.stated import stated_hit
from companion.commands.play.health import require_up, roll_amount
from companion.common.errors import Reason, Refusal
from companion.common.wording import sentence
from companion.dice import Expression
from companion.games.icrpg.sheet import HEART
from companion.games.icrpg.wounds import wound
from companion.rules import Commands, Context, Outcome
from companion.rules.wounds import all_taken
from companion.scene import TEMPORARY_HP, Group
from companion.scene.events import CounterSet

commands = Commands[Context]("Hit points")


@commands.add(
    "Krodar takes 4",
    "Tobin takes d6",
    "all goblins take 3",
    "Krodar takes 4, sorry, 6",
    open_mic=True,
    roll=True,
)
def damage(
    context: Context, *, who: Group, amount: Expression, chunk: int | None = None
) -> Outcome:
    """Take hit points off, with no armor and no bonus. A group shares one roll."""
    require_up(*who.present)
    roll = roll_amount(context.dice, amount)
    hit = stated_hit(context, roll.total)
    wounds = [wound(context.scene, context.dice, actor, hit, chunk) for actor in who.present]
    return Outcome(rolls=[roll], details=roll.details) + all_taken(wounds, who)


@commands.add("Krodar gets a temporary heart", open_mic=True)
def temporary_heart(context: Context, *, who: Group) -> Outcome:
    """Give a hero 10 hit points that are lost first, and that nothing heals."""
    if any(actor.role != "hero" for actor in who.present):
        raise Refusal(Reason.NOT_ALLOWED, "A temporary heart is for heroes.")
    change = f"a temporary heart for {who.name}"
    events = [
        CounterSet(hero.id, TEMPORARY_HP, max(hero[TEMPORARY_HP], HEART)) for hero in who.present
    ]
    return Outcome(sentence(f"{change}."), events, undo_as=change)
