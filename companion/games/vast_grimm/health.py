"""Stated damage, and wear on armor."""

from dataclasses import replace

from companion.commands.effects.stated import stated_hit
from companion.commands.play.health import require_up, roll_amount
from companion.common.errors import Reason, Refusal
from companion.common.wording import sentence
from companion.dice import Expression
from companion.effects import Tag
from companion.games.vast_grimm.party import in_turn
from companion.games.vast_grimm.sheet import ARMOR, BULK
from companion.games.vast_grimm.wounds import ARMOR_DICE, Blow, armor_roll, struck, tier, wound
from companion.rules import Commands, Context, Outcome
from companion.rules.wounds import all_taken
from companion.scene import Actor, Group, Scene
from companion.scene.events import CounterSet

commands = Commands[Context]("Hit points")


@commands.add(
    "Jinx takes 4",
    "all raiders take d6",
    "Jinx takes 5 before armor",
    open_mic=True,
    roll=True,
    own_dice=True,
    stays_owed=True,
)
def damage(
    context: Context, *, who: Group, amount: Expression, armored: str | None = None
) -> Outcome:
    """Take hit points off. Armor is rolled only if you say so. A group shares one roll."""
    scene, rolling = context.scene, context.rolling
    require_up(*who.present)
    roll = roll_amount(rolling.dice, amount)
    rolled = Outcome(rolls=[roll], details=roll.details)
    hit = stated_hit(context, roll.total)
    if armored:

        def one(scene: Scene, victim: Actor) -> Outcome:
            guard = armor_roll(rolling, victim, sentence(f"{victim.name}, {roll.total} coming."))
            return replace(
                struck(
                    scene,
                    rolling,
                    victim,
                    Blow([roll.total], guard, hit.by, hit.tags | {Tag.ATTACK}),
                ),
                qualifier="",
            ).taken

        return rolled + in_turn(scene, rolling, who.present, one, amount=roll.total)

    return rolled + all_taken([wound(scene, rolling, each, hit) for each in who.present], who)


@commands.add("Mara armor down", "Mara armor up", open_mic=True, hideable=True)
def move_armor(context: Context, *, who: Actor, way: str, by: int = 1) -> Outcome:
    """Drop armor a tier, or mend it. It hinders as it did when whole, until it is ruined."""
    if way == "down" and not tier(who):
        raise Refusal(Reason.NOT_FOUND, sentence(f"{who.name} has no armor."))
    now = min(max(tier(who) + (by if way == "up" else -by), 0), max(ARMOR_DICE))
    bulk = max(who[BULK], now) if now else 0
    change = f"{who.name}, armor {f'tier {now}' if now else 'ruined'}"
    events = [CounterSet(who.id, ARMOR, now), CounterSet(who.id, BULK, bulk)]
    return Outcome(sentence(f"{change}."), events, undo_as=change)
