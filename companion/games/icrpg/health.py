"""Stated damage and healing."""

from companion.commands import secrets
from companion.dice import Dice, Expression
from companion.errors import Refusal
from companion.games.icrpg.book import HEART
from companion.games.icrpg.wounds import (
    DYING,
    TEMPORARY,
    Hit,
    end_of,
    put_at,
    require_up,
    roll_amount,
    wound,
)
from companion.rules import Commands, Outcome
from companion.scene import DEAD, Actor, Group, Scene, names
from companion.scene.events import ConditionSet, CounterSet, Event, TallySet, fold
from companion.wording import aside, count_word, joined, listed, sentence

commands = Commands("Hit points")


@commands.add(
    "Krodar takes 4",
    "Tobin takes d6",
    "all goblins take 3",
    "Krodar takes 4, sorry, 6",
    open_mic=True,
    roll=True,
)
def damage(
    scene: Scene, dice: Dice, *, who: Group, amount: Expression, chunk: int | None = None
) -> Outcome:
    """Take hit points off, with no armor and no bonus. A group shares one roll."""
    require_up(*who.present)
    roll = roll_amount(dice, amount)
    rolled = Outcome(rolls=[roll], details=roll.details)
    first, *others = wounds = [
        wound(scene, dice, actor, Hit(roll.total, chunk=chunk)) for actor in who.present
    ]
    if not others:
        return rolled + first.taken

    fallen = [sentence(f"{w.victim.name} is {w.fate}.") for w in wounds if not w.left]
    if len(fallen) == len(wounds) and len({each.fate for each in wounds}) == 1:
        fallen = [f"All {first.fate}."]
    everyone = Outcome(
        joined(f"{roll.total} each.", *(fallen or ["All still up."])),
        details=[sentence(each.summary + each.result) for each in wounds],
        undo_as=f"{roll.total} damage each",
    )
    return sum((each.effects for each in wounds), rolled + everyone)


@commands.add("Reyna heals 4", "everyone heals d8", open_mic=True, roll=True)
def heal(scene: Scene, dice: Dice, *, who: Group, amount: Expression) -> Outcome:
    """Give hit points back, up to the maximum."""
    roll = roll_amount(dice, amount)
    rolled = Outcome(rolls=[roll], details=roll.details)
    first, *others = who.present
    if not others:
        return rolled + healed(scene, first, roll.total)
    each = Outcome(f"{roll.total} each.", undo_as=f"healing {roll.total} each")
    return rolled + each + all_healed(scene, {actor.id: roll.total for actor in who.present})


@commands.add("everyone heals fully", open_mic=True)
def heal_fully(*, who: Group) -> Outcome:
    """Days of safety, or a blessing."""
    first, *others = who.present
    events = [event for actor in who.present for event in put_at(actor, actor.max_hp)]
    spoken = "All at full." if others else sentence(f"{first.name} is at full.")
    return Outcome(spoken, events, undo_as="the full healing")


@commands.add("set Krodar hit points to 6", open_mic=True)
def set_hit_points(scene: Scene, *, who: Actor, points: int) -> Outcome:
    """Make the companion agree with the paper sheet. The maximum rises if it must."""
    maximum = max(who.max_hp, points)
    if maximum > who.max_hp and "chunks" in who.counters:
        raise Refusal(f"Its chunks hold {who.max_hp} at most.")
    events = [CounterSet(who.id, "max_hp", maximum), *put_at(who, points), *secrets.lifted(who)]
    after = fold(scene, events)
    veiled = secrets.is_veiled(after, after.actor(who.id))
    return Outcome(
        sentence(f"{who.name}, {points} of {maximum}."),
        events,
        undo_as=f"{who.name} at {points}",
        secret=veiled,
    )


@commands.add("Krodar gets a temporary heart", open_mic=True)
def temporary_heart(*, who: Group) -> Outcome:
    """Give a hero 10 hit points that are lost first, and that nothing heals."""
    if any(actor.role != "hero" for actor in who.present):
        raise Refusal("A temporary heart is for heroes.")
    change = f"a temporary heart for {who.crowd or listed(hero.name for hero in who.present)}"
    events = [TallySet(hero.id, TEMPORARY, HEART) for hero in who.present]
    return Outcome(sentence(f"{change}."), events, undo_as=change)


@commands.add("kill goblin 3", open_mic=True, drastic=True)
def kill(scene: Scene, *, who: Group) -> Outcome:
    """Mark someone dead, whatever they had left."""
    require_up(*who.present)
    first, *others = victims = who.present
    events = [event for actor in victims for event in death(actor)]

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


def death(actor: Actor) -> list[Event]:
    marks = [ConditionSet(actor.id, DEAD, None), TallySet(actor.id, DYING, None)]
    return [*put_at(actor, 0), *(marks if actor.role == "hero" else [])]


def healed(scene: Scene, actor: Actor, amount: int) -> Outcome:
    """'Reyna heals 4, now 9.'"""
    hp = min(actor.hp + amount, actor.max_hp)
    if secrets.is_veiled(scene, actor):  # How much of it was needed would tell.
        change = f"{actor.name} heals {amount}"
        spoken = f"{change}{aside(f', now {hp}')}."
    else:
        change = f"{actor.name} heals {hp - actor.hp}"
        spoken = f"{change}, now {hp}." if actor.hp < actor.max_hp else f"{actor.name} is unhurt."
    return Outcome(sentence(spoken), put_at(actor, hp), undo_as=change)


def all_healed(scene: Scene, amounts: dict[int, int]) -> Outcome:
    """'Krodar at 8, Reyna at 5.'"""
    actors = [scene.actor(actor_id) for actor_id in amounts]
    results = [(actor, min(actor.hp + amounts[actor.id], actor.max_hp)) for actor in actors]
    spoken = sentence(", ".join(f"{actor.name} at {hp}" for actor, hp in results) + ".")
    veiled = any(secrets.is_veiled(scene, actor) for actor in actors)
    return Outcome(aside(spoken, veiled), [e for actor, hp in results for e in put_at(actor, hp)])
