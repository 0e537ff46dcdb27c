"""Hit points that are not spoken: foes', if the GM likes, and any that a secret may have moved."""

from companion.rules import Commands, Context, Outcome
from companion.scene import Actor, Label, Scene, Switch
from companion.scene.events import Event, LabelSet, Switched

commands = Commands[Context]("Secrets")

HIT_POINTS_IN_DOUBT = Label("veiled")
"""On anyone whom a secret command could have wounded or healed, whether or not it did."""


@commands.add("hide foe hit points")
def hide_hit_points(context: Context) -> Outcome:
    """Speak damage, but not what a foe has left."""
    return Outcome("Hidden.", [Switched(Switch.FOE_HIT_POINTS_HIDDEN, True)])


@commands.add("show foe hit points", tells_secrets=True)
def show_hit_points(context: Context) -> Outcome:
    """Speak what a foe has left again."""
    return Outcome("Shown.", [Switched(Switch.FOE_HIT_POINTS_HIDDEN, False)])


def hides_hp(scene: Scene, actor: Actor) -> bool:
    """Whether this one's hit points are for the screen only."""
    foes_hidden = Switch.FOE_HIT_POINTS_HIDDEN in scene.switches
    return HIT_POINTS_IN_DOUBT in actor or (actor.role == "foe" and foes_hidden)


def hides_party_hp(scene: Scene) -> bool:
    """Whether a list of the heroes' is. One left out would show whom a secret had been about."""
    return any(hides_hp(scene, hero) for hero in scene.heroes)


def no_longer_in_doubt(actor: Actor) -> list[Event]:
    return [LabelSet(actor.id, HIT_POINTS_IN_DOUBT, None)] if HIT_POINTS_IN_DOUBT in actor else []
