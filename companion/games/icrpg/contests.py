"""Rolls against each other and not the target (pp. 14, 78, 95)."""

from collections.abc import Sequence

from companion.commands.play import turns
from companion.commands.play.health import require_up
from companion.common.errors import Reason, Refusal
from companion.common.wording import sentence
from companion.dice import Roll
from companion.games.icrpg import cards, d20
from companion.rules import Commands, Context, Outcome, RollContext
from companion.scene import Actor, Figure

commands = Commands[Context]("Checks")

_MOST_RAISES = 10


@commands.add("Krodar versus ogre strength", open_mic=True, roll=True, own_dice=True)
def opposed(context: Context, *, who: Actor, rival: Actor, stat: Figure) -> Outcome:
    """Both roll, and the higher total wins. A tie changes nothing."""
    sides = [
        d20.challenge(context.scene, actor, stat, d20.Terms(judged=1)) for actor in (who, rival)
    ]
    return contest(context.rolling, sides)


@commands.add("roll initiative", open_mic=True, own_dice=True)
def initiative(context: Context) -> Outcome:
    """The highest plain d20 starts a round, and play goes on round the table. Ties roll again."""
    scene, rolling = context.scene, context.rolling
    heroes = {hero.id: hero for hero in scene.heroes}
    seats, rolled = list(scene.seats), Outcome()
    if any(rolling.own(heroes.get(seat)) for seat in seats):
        roll = rolling.dice.die(20)
        return Outcome(
            f"Highest d20 starts. The GM has {roll.total}. Say whose turn it is.",
            rolls=[roll],
            details=[str(roll)],
        )
    while len(seats) > 1:
        rolls = {seat: rolling.dice.die(20) for seat in seats}
        line = ", ".join(f"{scene.seat_name(seat)} {roll.total}" for seat, roll in rolls.items())
        rolled += Outcome(rolls=list(rolls.values()), details=[line])
        highest = max(roll.total for roll in rolls.values())
        seats = [seat for seat in seats if rolls[seat].total == highest]
    spoken = f"{scene.seat_name(seats[0])} first."
    return rolled.saying(spoken) + turns.open_with(context, seats[0])


@commands.add("Krodar duels the GM", "Krodar duels the GM with 2 raises", open_mic=True, roll=True)
def duel(context: Context, *, who: Actor, raises: int = 0) -> Outcome:
    """Draw cards for high stakes: one each, and one more for each raise."""
    if raises > _MOST_RAISES:
        raise Refusal(Reason.OUT_OF_RANGE, f"A duel takes {_MOST_RAISES} raises at most.")
    hands = [cards.hand(context.dice, 1 + raises) for _ in range(2)]
    names = who.name, "the GM"
    details = [f"{name}: {hand}" for name, hand in zip(names, hands, strict=True)]
    return _decided(names, [hand.total for hand in hands]) + Outcome(rolls=hands, details=details)


def contest(rolling: RollContext, sides: Sequence[d20.Challenge]) -> Outcome:
    who, rival = (side.who for side in sides)
    assert who
    assert rival
    if who == rival:
        raise Refusal(Reason.NOT_ALLOWED, "An opposed roll needs two sides.")
    require_up(who, rival)
    # A player's die is waited for first, so that ours is not seen before it.
    order = sorted(sides, key=lambda side: not rolling.own(side.who))
    checks = {
        id(side): side.throw(rolling, f"{side.who and side.who.name}, your roll.") for side in order
    }
    results = [checks[id(side)] for side in sides]
    rolls: list[Roll] = [result.throw.roll for result in results]
    decided = _decided((who.name, rival.name), [result.total for result in results])
    facts = [fact for each in results for fact in each.throw.judged(each.who, False, False)]
    return decided + Outcome(events=facts, rolls=rolls, details=[each.sum for each in results])


def _decided(names: tuple[str, str], totals: Sequence[int]) -> Outcome:
    first, second = totals
    if first == second:
        return Outcome(f"A tie, {first} each.", total=first)
    spoken = sentence(f"{names[first < second]} wins, {max(totals)} to {min(totals)}.")
    return Outcome(spoken, total=first, success=first > second)
