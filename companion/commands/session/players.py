"""The players' own names, which then stand for their heroes."""

from companion.commands.play.adding import require_free
from companion.commands.session.context import SessionContext
from companion.commands.session.name_checks import require_no_command
from companion.common.errors import Reason, Refusal
from companion.common.wording import listed
from companion.language.words import key
from companion.rules import Commands, Outcome
from companion.scene import Actor, settings

commands = Commands[SessionContext]("Listening and speaking")

_LONGEST_NAME = 3
_NO_NAMES = frozenset(
    key("I you he she it we they who someone somebody anyone anybody everyone that this if no not")
)


@commands.add("Dave plays Reyna")
def plays(context: SessionContext, *, name: str, who: Actor) -> Outcome:
    """Take a player's own name for their hero, in any command."""
    scene = context.scene
    if len(key(name)) > _LONGEST_NAME or _NO_NAMES.intersection(key(name)):
        raise Refusal(Reason.BAD_NAME, f"Who plays {who.name}? Give the player's name.")
    require_free(scene, name)
    require_no_command(context.language_of(context.game.opening), context.game, scene, name)
    for sound, meant in settings.sound_alikes(scene).items():
        if key(sound) == key(name):
            raise Refusal(Reason.BAD_NAME, f"{name} already means {meant}.")
    earlier = [each for each in settings.players(scene) if key(each) == key(name)]
    events = [
        *(settings.player_set(each, None) for each in earlier),
        settings.player_set(name, who),
    ]
    return Outcome(f"{name} plays {who.name}.", events, undo_as=f"{name} playing {who.name}")


@commands.add("forget who plays Reyna")
def forget_player(context: SessionContext, *, who: Actor) -> Outcome:
    """Stop taking a player's name for this hero."""
    players = [name for name, hero in settings.players(context.scene).items() if hero.id == who.id]
    if not players:
        raise Refusal(Reason.NOTHING_TO_DO, f"I don't know who plays {who.name}.")
    forgotten = [settings.player_set(name, None) for name in players]
    return Outcome(f"I have forgotten {listed(players)}.", forgotten, undo_as="forgetting them")
