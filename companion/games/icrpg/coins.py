"""Hero coins (pp. 24, 79)."""

from companion.common.errors import Reason, Refusal
from companion.common.wording import listed
from companion.rules import Commands, Outcome
from companion.scene import Actor, Group
from companion.scene.events import TallySet

commands = Commands("Rewards")

_COIN = "hero coin"
_SPENT = "coin on effort"


@commands.add("give Reyna a hero coin", open_mic=True)
def give_coin(*, who: Group) -> Outcome:
    """Award a hero coin. A hero holds one at most."""
    heroes = [each for each in who.present if not each.tallies.get(_COIN)] or who.present
    for hero in heroes:
        _require_room(hero)
    change = f"{listed(hero.name for hero in heroes)} {'have' if heroes[1:] else 'has'} a coin"
    return Outcome(f"{change}.", [TallySet(hero.id, _COIN, 1) for hero in heroes], undo_as=change)


@commands.add("Reyna spends her hero coin", open_mic=True)
def spend_coin(*, who: Actor) -> Outcome:
    """Add the ultimate d12 to a hero's next effort."""
    return Outcome(
        f"Ultimate on {who.name}'s next effort.",
        [TallySet(who.id, _COIN, None), TallySet(who.id, _SPENT, 1)],
        details=_unrecorded(who),
        undo_as=f"spending {who.name}'s coin",
    )


@commands.add("Reyna passes her hero coin to Tobin", open_mic=True)
def pass_coin(*, who: Actor, on: Actor) -> Outcome:
    """Move a hero coin to an ally."""
    _require_room(on)
    change = f"{on.name} has the coin"
    events = [TallySet(who.id, _COIN, None), TallySet(on.id, _COIN, 1)]
    return Outcome(f"{change}.", events, details=_unrecorded(who), undo_as=change)


def spent(who: Actor | None) -> bool:
    return bool(who and who.tallies.get(_SPENT))


def used_up(who: Actor | None, in_hand: bool) -> Outcome:
    """`in_hand`, the coin was spent in the same breath as the roll."""
    if not (who and (in_hand or spent(who))):
        return Outcome()
    return Outcome(
        events=[TallySet(who.id, _SPENT if spent(who) else _COIN, None)],
        undo_as=f"{who.name}'s effort",
    )


def _require_room(who: Actor) -> None:
    if who.role != "hero":
        raise Refusal(Reason.NOT_ALLOWED, "Only a hero can hold a coin.")
    if who.tallies.get(_COIN):
        raise Refusal(Reason.NOTHING_TO_DO, f"{who.name} has a coin already.")


def _unrecorded(who: Actor) -> list[str]:
    """A real coin may have been slid across the table without a word to us."""
    return [] if who.tallies.get(_COIN) else [f"{who.name} had no coin on record."]
