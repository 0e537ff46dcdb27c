"""Stated damage, and temporary hearts."""

from companion.commands.play.health import require_up, roll_amount
from companion.commands.play.wounds import all_taken
from companion.common.errors import Reason, Refusal
from companion.common.wording import listed, sentence
from companion.dice import Dice, Expression
from companion.games.icrpg.book import HEART
from companion.games.icrpg.wounds import TEMPORARY, Hit, wound
from companion.rules import Commands, Outcome
from companion.scene import Group, Scene
from companion.scene.events import TallySet

commands = Commands("Hit points")


@commands.add(
    "Krodar takes 4",
    "Tobin takes d6",
    "all goblins take 3",
    "Krodar takes 4, sorry, 6",
    open_mic=True,
    roll=True,
)
def damage(
    scene: Scene, dice: Dice, *, who: Group, amount: Expression, chunk: int | None = None
) -> Outcome:
    """Take hit points off, with no armor and no bonus. A group shares one roll."""
    require_up(*who.present)
    roll = roll_amount(dice, amount)
    hit = Hit(roll.total, chunk=chunk)
    wounds = [wound(scene, dice, actor, hit) for actor in who.present]
    return Outcome(rolls=[roll], details=roll.details) + all_taken(wounds)


@commands.add("Krodar gets a temporary heart", open_mic=True)
def temporary_heart(*, who: Group) -> Outcome:
    """Give a hero 10 hit points that are lost first, and that nothing heals."""
    if any(actor.role != "hero" for actor in who.present):
        raise Refusal(Reason.NOT_ALLOWED, "A temporary heart is for heroes.")
    change = f"a temporary heart for {who.crowd or listed(hero.name for hero in who.present)}"
    events = [TallySet(hero.id, TEMPORARY, HEART) for hero in who.present]
    return Outcome(sentence(f"{change}."), events, undo_as=change)
