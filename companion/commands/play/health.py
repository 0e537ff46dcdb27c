"""Healing, and setting hit points outright. What damage does is each game's own affair."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from companion.commands.play.secrets import hides_hp, no_longer_in_doubt
from companion.common.errors import Reason, Refusal
from companion.common.wording import count_word, joined, listed, sentence
from companion.dice import Dice, Expression, Roll
from companion.rules import Commands, Context, HitPointRules, Outcome, say, setup, unspoken
from companion.scene import MAX_HP, Actor, Group, Scene, fold, names
from companion.scene.events import CounterSet

commands = Commands[Context]("Hit points")

_ENDS = {
    "hero": "dead",
    "ally": "dead",
    "foe": "dead",
    "obstacle": "overcome",
    "vehicle": "wrecked",
}


@commands.add("Reyna heals 4", "everyone heals d8", open_mic=True, roll=True)
def heal(context: Context, *, who: Group, amount: Expression) -> Outcome:
    """Give hit points back, up to the maximum."""
    roll = roll_amount(context.dice, amount)
    rolled = Outcome(rolls=[roll], details=roll.details)
    first, *others = who.present
    if not others:
        return rolled + healed(context.scene, context.game.hit_points, first, roll.total)
    subject = "" if who.crowd or not _hides_any(context.scene, who.present) else f"{who.name} heal"
    each = Outcome(
        sentence(joined(subject, f"{roll.total} each.")), undo_as=f"healing {roll.total} each"
    )
    amounts = {actor.id: roll.total for actor in who.present}
    return rolled + each + all_healed(context.scene, context.game.hit_points, amounts)


@commands.add("everyone heals fully", open_mic=True)
def heal_fully(context: Context, *, who: Group) -> Outcome:
    """Days of safety, or a blessing."""
    rules = context.game.hit_points
    able = [actor for actor in who.present if not rules.bar_to_healing(actor)]
    bars = say(*map(rules.bar_to_healing, who.present))
    if not able:
        return Outcome(bars)
    events = [event for actor in able for event in rules.put_at(actor, actor.max_hp)]
    events += [event for actor in able for event in no_longer_in_doubt(actor)]
    whom = listed(actor.name for actor in able)
    spoken = sentence(f"{whom} {'are' if len(able) > 1 else 'is'} at full.")
    if len(able) > 1 and who.crowd and not bars:
        spoken = "All at full."
    return Outcome(say(spoken, bars), events, undo_as="the full healing")


@commands.add("set Krodar hit points to 6", open_mic=True, hideable=True)
def set_hit_points(context: Context, *, who: Actor, points: int) -> Outcome:
    """Make the companion agree with the paper sheet. The maximum rises if it must."""
    maximum = max(who.max_hp, points)
    events = [
        CounterSet(who.id, MAX_HP, maximum),
        *context.game.hit_points.put_at(who, points),
        *no_longer_in_doubt(who),
    ]
    after = fold(context.scene, events)
    spoken = setup(sentence(f"{who.name}, {points} of {maximum}."))
    outcome = Outcome(spoken, events, undo_as=f"{who.name} at {points}")
    return outcome.kept_on_screen(hides_hp(after, after.actor(who.id)))


@commands.add("kill goblin 3", open_mic=True, drastic=True)
def kill(context: Context, *, who: Group) -> Outcome:
    """Mark someone dead, whatever they had left."""
    require_up(*who.present)
    first, *others = victims = who.present
    events = [event for actor in victims for event in context.game.hit_points.death(actor)]

    fellows = names.kinds(fold(context.scene, events)).get(first.kind, [])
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
    if bar := hit_points.bar_to_healing(actor):
        return Outcome(bar)
    hp = min(actor.hp + amount, actor.max_hp)
    if hides_hp(scene, actor):  # How much of it was needed would tell.
        change = f"{actor.name} heals {amount}"
        spoken = say(sentence(change), unspoken(f", now {hp}"), ".")
    else:
        change = f"{actor.name} heals {hp - actor.hp}"
        news = f"{change}, now {hp}." if actor.hp < actor.max_hp else f"{actor.name} is unhurt."
        spoken = say(sentence(news))
    return Outcome(spoken, hit_points.put_at(actor, hp), undo_as=change)


def all_healed(scene: Scene, hit_points: HitPointRules, amounts: Mapping[int, int]) -> Outcome:
    """'Krodar at 8, Reyna at 5.'"""
    actors = [scene.actor(actor_id) for actor_id in amounts]
    bars = {actor.id: bar for actor in actors if (bar := hit_points.bar_to_healing(actor))}
    results = [(a, min(a.hp + amounts[a.id], a.max_hp)) for a in actors if a.id not in bars]
    figures = ", ".join(f"{actor.name} at {hp}" for actor, hp in results)
    spoken = sentence(f"{figures}.") if figures else ""
    events = [event for actor, hp in results for event in hit_points.put_at(actor, hp)]
    return Outcome(say(unspoken(spoken, when=_hides_any(scene, actors)), *bars.values()), events)


def _hides_any(scene: Scene, actors: Iterable[Actor]) -> bool:
    return any(hides_hp(scene, actor) for actor in actors)


def roll_amount(dice: Dice, amount: Expression, by: Actor | None = None) -> Roll:
    """Roll damage or healing, which never comes to less than 0."""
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


def able_to_roll(scene: Scene, who: Group, is_conscious: Callable[[Actor], bool]) -> list[Actor]:
    """A crowd leaves out those who are known to be down. Leaving out any other would tell."""
    require_up(*who.present)
    able = [each for each in who.present if not who.crowd or is_conscious(scene.seems(each))]
    if not able:
        raise Refusal(Reason.NOTHING_TO_DO, "Nobody is conscious.")
    return able
