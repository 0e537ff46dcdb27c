"""Dice that are judged against nothing, and their odds."""

from dataclasses import replace
from fractions import Fraction

from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted
from companion.dice import Expression, Pool
from companion.dice.notation import counts_successes
from companion.dice.odds import chance_of
from companion.rules import Commands, Context, Outcome

commands = Commands[Context]("Dice")

_D20 = Pool(1, 20)
_LONGEST_FRACTION = 10**15


@commands.add(
    "roll d20",
    "roll 2d6 plus 3",
    "roll d8 plus d12",
    "roll 4d6kh3",
    "roll d20 twice",
    "roll 5d6 and count 4 or better",
    open_mic=True,
    roll=True,
)
def roll(context: Context, *, notation: Expression, throws: int = 1) -> Outcome:
    """Roll dice and add them up, or count successes. Repeated rolls each have their own total."""
    if not 1 <= throws <= limits.SEPARATE_ROLLS:
        raise Refusal(
            Reason.OUT_OF_RANGE, f"A roll can be made 1 to {limits.SEPARATE_ROLLS} times."
        )
    results = [replace(context.dice.roll(notation), in_the_open=True) for _ in range(throws)]
    if counts_successes(notation):
        totals = [counted(result.total, "success") for result in results]
    else:
        totals = [str(result.total) for result in results]
    return Outcome(
        f"{', then '.join(totals)}.",  # Spoken with only a comma, "20, 3" sounds like 23.
        rolls=results,
        details=map(str, results),
        total=results[0].total if throws == 1 else None,
    )


@commands.add("chance 1 in 4", "chance 50 percent", open_mic=True, roll=True)
def chance(context: Context, *, wins: int, out_of: int = 100) -> Outcome:
    """Roll a yes or a no."""
    if not wins <= out_of > 0:
        raise Refusal(Reason.NOTHING_TO_DO, f"{wins} in {out_of} is not a chance.")
    result = replace(context.dice.die(out_of), in_the_open=True)
    happens = result.total <= wins
    return Outcome(
        "Yes." if happens else "No.",
        rolls=[result],
        details=[f"{result.working}, yes on {wins} or under"],
        total=result.total,
        success=happens,
    )


@commands.add("random hero", open_mic=True, roll=True)
def random_hero(context: Context) -> Outcome:
    """Pick a living hero."""
    living = [hero for hero in context.scene.as_known.heroes if not hero.gone]
    if not living:
        raise Refusal(Reason.NOTHING_TO_DO, "There are no heroes to pick from.")
    result = context.dice.die(len(living))
    return Outcome(
        f"{living[result.total - 1].name}.",
        rolls=[result],
        details=[f"{result.working} among {', '.join(hero.name for hero in living)}"],
    )


@commands.add("odds of 2d6 at least 9", "odds of d20 under 5", open_mic=True, query=True)
def odds(
    context: Context,
    *,
    notation: Expression = _D20,
    at_least: int | None = None,
    at_most: int | None = None,
    above: int | None = None,
    below: int | None = None,
    exactly: int | None = None,
) -> Outcome:
    """Work out the exact chance that dice come to a total."""
    lowest = next((n for n in (at_least, exactly) if n is not None), None)
    highest = next((n for n in (at_most, exactly) if n is not None), None)
    lowest = lowest if above is None else above + 1
    highest = highest if below is None else below - 1
    return stated_odds(chance_of(notation, lowest, highest), str(notation))


def stated_odds(chance: Fraction, subject: str) -> Outcome:
    """Rounded for the ear, but never to a certainty that is not one; exact on the screen."""
    percent = round(chance * 100)
    words = f"{percent} percent" if chance * 100 == percent else f"About {percent} percent"
    if percent == 0:
        words = "Under 1 percent" if chance else "No chance"
    elif percent == 100:
        words = "Over 99 percent" if chance < 1 else "Certain"
    fraction = f"{chance.numerator:,} in {chance.denominator:,} = "
    shown = fraction if chance.denominator < _LONGEST_FRACTION else ""
    return Outcome(f"{words}.", details=[f"{subject}: {shown}{float(chance * 100):.4g}%"])
