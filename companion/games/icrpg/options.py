"""The optional systems' switches. All start off."""

from companion.common.wording import sentence
from companion.games.icrpg.sheet import BURN, FURY, PILE, Option
from companion.rules import Commands, Context, Outcome
from companion.scene.events import CounterSet, Event, ValueSet

commands = Commands[Context]("Optional rules")


_DICE_ON_SHEETS = {Option.BATTLE_FURY: FURY, Option.SPELL_BURN: BURN, Option.DOG_PILE: PILE}


@commands.add(
    "battle fury on",
    "spell burn on",
    "dog pile off",
    "blunders on",
    "backfire on",
    "simple effort on",
    "cards on",
    "armor wins ties on",
    open_mic=True,
)
def set_option(context: Context, *, option: Option, state: str) -> Outcome:
    """Switch one of the optional rules on or off."""
    events: list[Event] = [ValueSet(option.state, state)]
    if state == "off" and (die := _DICE_ON_SHEETS.get(option)):
        events += [CounterSet(hero.id, die, None) for hero in context.scene.heroes]
    name = "armor wins ties" if option is Option.ARMOR_TIES else option.replace("_", " ")
    change = f"{name} {state}"
    return Outcome(sentence(f"{change}."), events, undo_as=change)
