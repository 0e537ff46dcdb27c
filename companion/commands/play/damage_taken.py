"""How far someone is from their full hit points."""

from companion.commands.play.health import end_of
from companion.commands.play.secrets import HIT_POINTS_IN_DOUBT, hides_hp
from companion.common.wording import sentence
from companion.rules import Commands, Context, Outcome, say, unspoken
from companion.scene import Actor

commands = Commands[Context]("Hit points")


@commands.add("how much damage has the ogre taken", open_mic=True, query=True)
def damage_taken(context: Context, *, who: Actor) -> Outcome:
    """Say how much damage someone has, less what has been healed."""
    damage, hidden = who.max_hp - who.hp, hides_hp(context.scene, who)
    so_far = sentence(f"{who.name} has {damage} damage")
    if who.gone and hidden:  # All the damage that it could take is its hidden maximum.
        words = say(
            sentence(f"{who.name} is {end_of(who)}"), unspoken(f", after {damage} damage"), "."
        )
    elif who.gone:
        words = say(f"{so_far} and is {end_of(who)}.")
    elif damage > 0:
        words = say(so_far, unspoken(f", {who.hp} left", when=hidden), ".")
    else:
        words = say(sentence(f"{who.name} is unhurt."))
    return Outcome(words, secret=HIT_POINTS_IN_DOUBT in who)
