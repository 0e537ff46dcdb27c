"""Dice that are judged against nothing."""

from companion.dice import Dice, Expression
from companion.errors import Refusal
from companion.rules import Commands, Outcome
from companion.scene import Scene

commands = Commands("Dice")


@commands.add("roll d20", "roll 2d6 plus 3", "roll d8 plus d12", "roll 4d6kh3", open_mic=True)
def roll(dice: Dice, *, notation: Expression) -> Outcome:
    """Roll dice and add them up."""
    result = dice.roll(notation)
    return Outcome(f"{result.total}.", rolls=[result], details=[str(result)], total=result.total)


@commands.add("chance 1 in 4", "chance 50 percent", open_mic=True)
def chance(dice: Dice, *, wins: int, out_of: int = 100) -> Outcome:
    """Roll a yes or a no."""
    if not wins <= out_of > 0:
        raise Refusal(f"{wins} in {out_of} is not a chance.")
    result = dice.die(out_of)
    happens = result.total <= wins
    return Outcome(
        "Yes." if happens else "No.",
        rolls=[result],
        details=[f"{result.working}, yes on {wins} or under"],
        total=result.total,
        success=happens,
    )


@commands.add("random hero", open_mic=True)
def random_hero(scene: Scene, dice: Dice) -> Outcome:
    """Pick a living hero."""
    living = [hero for hero in scene.heroes if not hero.gone]
    if not living:
        raise Refusal("There are no heroes to pick from.")
    result = dice.die(len(living))
    return Outcome(
        f"{living[result.total - 1].name}.",
        rolls=[result],
        details=[f"{result.working} among {', '.join(hero.name for hero in living)}"],
    )
