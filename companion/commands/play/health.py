"""Healing, and setting hit points outright. What damage does is each game's own affair."""

from collections.abc import Mapping
from dataclasses import replace

from companion.commands.play import secrets
from companion.common.errors import Reason, Refusal
from companion.common.wording import aside, count_word, joined, listed, sentence
from companion.dice import Dice, Expression, Roll
from companion.rules import Commands, Game, HitPointRules, Outcome
from companion.scene import Actor, Group, Scene, names
from companion.scene.events import CounterSet, fold

commands = Commands("Hit points")

_ENDS = {"hero": "dead", "foe": "dead", "obstacle": "overcome", "vehicle": "wrecked"}


@commands.add("Reyna heals 4", "everyone heals d8", open_mic=True, roll=True)
def heal(scene: Scene, dice: Dice, game: Game, *, who: Group, amount: Expression) -> Outcome:
    """Give hit points back, up to the maximum."""
    roll = roll_amount(dice, amount)
    rolled = Outcome(rolls=[roll], details=roll.details)
    first, *others = who.present
    if not others:
        return rolled + healed(scene, game.hit_points, first, roll.total)
    each = Outcome(f"{roll.total} each.", undo_as=f"healing {roll.total} each")
    amounts = {actor.id: roll.total for actor in who.present}
    return rolled + each + all_healed(scene, game.hit_points, amounts)


@commands.add("everyone heals fully", open_mic=True)
def heal_fully(game: Game, *, who: Group) -> Outcome:
    """Days of safety, or a blessing."""
    first, *others = who.present
    events = [
        event for actor in who.present for event in game.hit_points.put_at(actor, actor.max_hp)
    ]
    spoken = "All at full." if others else sentence(f"{first.name} is at full.")
    return Outcome(spoken, events, undo_as="the full healing")


@commands.add("set Krodar hit points to 6", open_mic=True)
def set_hit_points(scene: Scene, game: Game, *, who: Actor, points: int) -> Outcome:
    """Make the companion agree with the paper sheet. The maximum rises if it must."""
    maximum = max(who.max_hp, points)
    events = [
        CounterSet(who.id, "max_hp", maximum),
        *game.hit_points.put_at(who, points),
        *secrets.lifted(who),
    ]
    after = fold(scene, events)
    return Outcome(
        sentence(f"{who.name}, {points} of {maximum}."),
        events,
        undo_as=f"{who.name} at {points}",
        secret=secrets.is_veiled(after, after.actor(who.id)),
    )


@commands.add("kill goblin 3", open_mic=True, drastic=True)
def kill(scene: Scene, game: Game, *, who: Group) -> Outcome:
    """Mark someone dead, whatever they had left."""
    require_up(*who.present)
    first, *others = victims = who.present
    events = [event for actor in victims for event in game.hit_points.death(actor)]

    fellows = names.kinds(fold(scene, events)).get(first.kind, [])
    standing = sum(not actor.gone for actor in fellows)
    whom = who.crowd if others and who.crowd else listed(actor.name for actor in victims)
    verb = "are" if others and whom != names.EVERYONE else "is"
    return Outcome(
        joined(
            sentence(f"{whom} {verb} {end_of(first)}."),
            sentence(f"{count_word(standing)} left.") if standing else "",
        ),
        events,
        undo_as=f"killing {whom}",
    )


def healed(scene: Scene, hit_points: HitPointRules, actor: Actor, amount: int) -> Outcome:
    """'Reyna heals 4, now 9.'"""
    hp = min(actor.hp + amount, actor.max_hp)
    if secrets.is_veiled(scene, actor):  # How much of it was needed would tell.
        change = f"{actor.name} heals {amount}"
        spoken = f"{change}{aside(f', now {hp}')}."
    else:
        change = f"{actor.name} heals {hp - actor.hp}"
        spoken = f"{change}, now {hp}." if actor.hp < actor.max_hp else f"{actor.name} is unhurt."
    return Outcome(sentence(spoken), hit_points.put_at(actor, hp), undo_as=change)


def all_healed(scene: Scene, hit_points: HitPointRules, amounts: Mapping[int, int]) -> Outcome:
    """'Krodar at 8, Reyna at 5.'"""
    actors = [scene.actor(actor_id) for actor_id in amounts]
    results = [(actor, min(actor.hp + amounts[actor.id], actor.max_hp)) for actor in actors]
    spoken = sentence(", ".join(f"{actor.name} at {hp}" for actor, hp in results) + ".")
    veiled = any(secrets.is_veiled(scene, actor) for actor in actors)
    events = [event for actor, hp in results for event in hit_points.put_at(actor, hp)]
    return Outcome(aside(spoken, veiled), events)


def roll_amount(dice: Dice, amount: Expression, by: Actor | None = None) -> Roll:
    """Damage never heals, and healing never wounds."""
    roll = dice.roll(amount, by.id if by else None)
    if roll.total < 0:
        return replace(roll, total=0, working=f"{roll.working}, never under 0")
    return roll


def require_up(*actors: Actor | None) -> None:
    for actor in actors:
        if actor and actor.gone:
            raise Refusal(
                Reason.NOTHING_TO_DO, sentence(f"{actor.name} is already {end_of(actor)}.")
            )


def end_of(actor: Actor) -> str:
    return _ENDS[actor.role]
