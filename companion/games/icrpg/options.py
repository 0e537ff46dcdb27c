"""The optional systems' switches. All start off."""

from companion.common.wording import sentence
from companion.rules import Commands, Outcome
from companion.scene import Scene
from companion.scene.events import Event, TallySet, ValueSet

commands = Commands("Optional rules")

FURY, BURN, PILE = "fury", "burn", "dog pile"

_DICE_ON_SHEETS = {"battle_fury": FURY, "spell_burn": BURN, "dog_pile": PILE}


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
def set_option(scene: Scene, *, option: str, state: str) -> Outcome:
    """Switch one of the optional rules on or off."""
    events: list[Event] = [ValueSet(option, state)]
    if state == "off" and (tally := _DICE_ON_SHEETS.get(option)):
        events += [TallySet(hero.id, tally, None) for hero in scene.heroes]
    change = f"{option.replace('armor_', 'armor wins ').replace('_', ' ')} {state}"
    return Outcome(sentence(f"{change}."), events, undo_as=change)


def is_on(scene: Scene, option: str) -> bool:
    return scene.values.get(option) == "on"
