"""Which side goes first, and who among the heroes (p. 56)."""

from companion.commands.play.turns import open_with
from companion.commands.play.verdicts import added
from companion.common.errors import Reason, Refusal
from companion.common.wording import listed
from companion.dice import Pool
from companion.games.vast_grimm.rulebook import RULEBOOK
from companion.games.vast_grimm.sheet import AGI, INITIATIVE
from companion.rules import Commands, Context, Outcome
from companion.scene import GM, Actor, Scene
from companion.scene.events import OrderSet, TurnSet

commands = Commands[Context]("Combat")

_D6 = Pool(1, 6)
_ENEMIES_UP_TO = 3


@commands.add(
    "roll initiative", "we rolled 4 for initiative", open_mic=True, roll=True, own_dice=True
)
def initiative(context: Context) -> Outcome:
    """Roll one d6 for which side starts, and begin a round with them."""
    scene = context.scene
    roll = context.rolling.face(None, 6, "", "initiative")
    enemies = roll.total <= _ENEMIES_UP_TO
    quick = [
        hero.name
        for hero in context.scene.as_known.heroes
        if _always_first(scene.as_known, hero) and enemies
    ]
    spoken = f"{listed(quick)}, then enemies." if quick else "Enemies first."
    rolled = Outcome(
        spoken if enemies else "Legion first.",
        rolls=[roll],
        details=[f"{roll}; enemies on 1 to {_ENEMIES_UP_TO}"],
        undo_as="initiative",
        total=roll.total,
    )
    return rolled + open_with(context, GM if enemies else scene.seats[0])


@commands.add("individual initiative", open_mic=True, roll=True, own_dice=True)
def individual_initiative(context: Context) -> Outcome:
    """Roll d6 plus agility for each hero, and seat them in that order."""
    scene, rolling = context.scene, context.rolling
    # The order is plain to all, so no secret may bear on it.
    heroes = [hero for hero in scene.as_known.heroes if not hero.gone]
    if not heroes:
        raise Refusal(Reason.NOTHING_TO_DO, "There are no heroes to put in order.")
    # Players' own dice first: nothing of ours is then rolled until they are all in.
    rolls = {
        hero.id: rolling.roll(hero, _D6, f"{hero.name}, a d6?", "initiative")
        if rolling.own(hero)
        else rolling.dice.roll(_D6, hero.id, "initiative")
        for hero in sorted(heroes, key=lambda hero: not rolling.own(hero))
    }

    def speed(hero: Actor) -> tuple[bool, int, int]:
        agility = RULEBOOK.figure(scene.as_known, hero, AGI)  # Our ruling: it breaks a tie.
        return _always_first(scene.as_known, hero), rolls[hero.id].total + agility, agility

    order = sorted(heroes, key=speed, reverse=True)
    lines = [
        f"{hero.name}: {rolls[hero.id].working}{added([('AGI', agility)])} = {total}"
        for hero, (_, total, agility) in zip(order, map(speed, order), strict=True)
    ]
    # Before anyone has acted, the round opens with whoever is now first.
    event = OrderSet(tuple(hero.id for hero in order))
    opening = scene.turn.seat not in (None, GM) and len(scene.turn.taken) == 1
    return Outcome(
        f"{', '.join(hero.name for hero in order)}.",
        [event, *([TurnSet(scene.turn.round, order[0].id, (order[0].id,))] if opening else [])],
        list(rolls.values()),
        lines,
        undo_as="the turn order",
    )


def _always_first(scene: Scene, hero: Actor) -> bool:
    return not hero.gone and RULEBOOK.figure(scene, hero, INITIATIVE) > 0
