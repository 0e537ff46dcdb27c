"""Hero coins (pp. 24, 79)."""

from companion.common.errors import Reason, Refusal
from companion.common.wording import listed
from companion.games.icrpg.sheet import COIN, COIN_ON_EFFORT
from companion.rules import Commands, Context, Outcome
from companion.scene import Actor, Group
from companion.scene.events import CounterSet

commands = Commands[Context]("Rewards")


@commands.add("give Reyna a hero coin", open_mic=True)
def give_coin(context: Context, *, who: Group) -> Outcome:
    """Award a hero coin. A hero holds one at most."""
    heroes = [each for each in who.present if not each[COIN]] or who.present
    for hero in heroes:
        _require_room(hero)
    change = f"{listed(hero.name for hero in heroes)} {'have' if len(heroes) > 1 else 'has'} a coin"
    return Outcome(f"{change}.", [CounterSet(hero.id, COIN, 1) for hero in heroes], undo_as=change)


@commands.add("Reyna spends her hero coin", open_mic=True)
def spend_coin(context: Context, *, who: Actor) -> Outcome:
    """Add the ultimate d12 to a hero's next effort."""
    return Outcome(
        f"Ultimate on {who.name}'s next effort.",
        [CounterSet(who.id, COIN, None), CounterSet(who.id, COIN_ON_EFFORT, 1)],
        details=_unrecorded(who),
        undo_as=f"spending {who.name}'s coin",
    )


@commands.add("Reyna passes her hero coin to Tobin", open_mic=True)
def pass_coin(context: Context, *, who: Actor, on: Actor) -> Outcome:
    """Move a hero coin to an ally."""
    _require_room(on)
    change = f"{on.name} has the coin"
    events = [CounterSet(who.id, COIN, None), CounterSet(on.id, COIN, 1)]
    return Outcome(f"{change}.", events, details=_unrecorded(who), undo_as=change)


def spent(who: Actor | None) -> bool:
    return bool(who and who[COIN_ON_EFFORT])


def used_up(who: Actor | None, in_hand: bool) -> Outcome:
    """`in_hand`, the coin was spent in the same breath as the roll."""
    if not (who and (in_hand or spent(who))):
        return Outcome()
    return Outcome(
        events=[CounterSet(who.id, COIN_ON_EFFORT if spent(who) else COIN, None)],
        undo_as=f"{who.name}'s effort",
    )


def _require_room(who: Actor) -> None:
    if who.role != "hero":
        raise Refusal(Reason.NOT_ALLOWED, "Only a hero can hold a coin.")
    if who[COIN]:
        raise Refusal(Reason.NOTHING_TO_DO, f"{who.name} has a coin already.")


def _unrecorded(who: Actor) -> list[str]:
    """A real coin may have been slid across the table without a word to us."""
    return [] if who[COIN] else [f"{who.name} had no coin on record."]
