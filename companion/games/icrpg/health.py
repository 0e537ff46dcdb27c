"""Losing and regaining hit points. Damage and effort are one thing (pp. 13, 20)."""

from dataclasses import dataclass, replace

from companion.dice import Dice, Expression, Roll
from companion.errors import Refusal
from companion.rules import Commands, Outcome
from companion.scene import DEAD, Actor, Group, Scene, names
from companion.scene.events import ConditionSet, CounterSet, Event, fold
from companion.wording import count_word, joined, listed, sentence

commands = Commands("Hit points")

_DESTROYED_AT = -20


@dataclass(frozen=True)
class Wound:
    """One hit on one actor."""

    victim: Actor
    amount: int

    @property
    def left(self) -> int:
        return max(self.victim.hp - self.amount, 0)

    @property
    def destroys(self) -> bool:
        return self.victim.role == "hero" and self.victim.hp - self.amount <= _DESTROYED_AT

    @property
    def events(self) -> list[Event]:
        death = [ConditionSet(self.victim.id, DEAD, None)] if self.destroys else []
        return [CounterSet(self.victim.id, "hp", self.left), *death]

    @property
    def fate(self) -> str:
        """What reaching 0 makes of the victim."""
        if self.destroys:
            return "destroyed"
        return {"hero": "dying", "foe": "dead", "obstacle": "overcome"}[self.victim.role]

    @property
    def summary(self) -> str:
        return f"{self.victim.name} takes {self.amount}"

    @property
    def result(self) -> str:
        return f", {self.left} left." if self.left else f" and is {self.fate}."

    @property
    def taken(self) -> str:
        """'Krodar takes 4, 6 left.'"""
        return sentence(self.summary + self.result)

    @property
    def dealt(self) -> str:
        """'4 effort, door has 6 left.'"""
        noun = "effort" if self.victim.role == "obstacle" else "damage"
        result = f"has {self.left} left" if self.left else f"is {self.fate}"
        return f"{self.amount} {noun}, {self.victim.name} {result}."


@commands.add("Krodar takes 4", "Tobin takes d6", "all goblins take 3", open_mic=True)
def damage(dice: Dice, *, who: Group, amount: Expression) -> Outcome:
    """Take hit points off, with no armor and no bonus. A group shares one roll."""
    require_up(*who.present)
    roll = roll_amount(dice, amount)
    first, *others = wounds = [Wound(actor, roll.total) for actor in who.present]
    fallen = [sentence(f"{w.victim.name} is {w.fate}.") for w in wounds if not w.left]
    if len(fallen) == len(wounds) and len({wound.fate for wound in wounds}) == 1:
        fallen = [f"All {first.fate}."]
    everyone = joined(f"{roll.total} each.", *(fallen or ["All still up."]))
    return Outcome(
        everyone if others else first.taken,
        [event for wound in wounds for event in wound.events],
        [roll],
        roll.details + [wound.taken for wound in wounds if others],
        undo_as=f"{roll.total} damage each" if others else first.summary,
    )


@commands.add("Reyna heals 4", "everyone heals d8", open_mic=True)
def heal(dice: Dice, *, who: Group, amount: Expression) -> Outcome:
    """Give hit points back, up to the maximum."""
    roll = roll_amount(dice, amount)
    healed = [(actor, min(actor.hp + roll.total, actor.max_hp)) for actor in who.present]
    if len(healed) == 1:
        [(actor, hp)] = healed
        change = f"{actor.name} heals {hp - actor.hp}"
        spoken = f"{change}, now {hp}." if actor.hp < actor.max_hp else f"{actor.name} is unhurt."
    else:
        change = f"healing {roll.total} each"
        standing = ", ".join(f"{actor.name} at {hp}" for actor, hp in healed)
        spoken = f"{roll.total} each. {sentence(standing)}."
    events = [event for actor, hp in healed for event in _put_at(actor, hp)]
    return Outcome(sentence(spoken), events, [roll], roll.details, undo_as=change)


@commands.add("set Krodar hit points to 6", open_mic=True)
def set_hit_points(*, who: Actor, points: int) -> Outcome:
    """Make the companion agree with the paper sheet. The maximum rises if it must."""
    maximum = max(who.max_hp, points)
    return Outcome(
        sentence(f"{who.name}, {points} of {maximum}."),
        [CounterSet(who.id, "max_hp", maximum), *_put_at(who, points)],
        undo_as=f"{who.name} at {points}",
    )


@commands.add("kill goblin 3", open_mic=True)
def kill(scene: Scene, *, who: Group) -> Outcome:
    """Mark someone dead, whatever they had left."""
    require_up(*who.present)
    first, *others = victims = who.present
    events: list[Event] = [CounterSet(actor.id, "hp", 0) for actor in victims]
    events += [ConditionSet(actor.id, DEAD, None) for actor in victims if actor.role == "hero"]

    fellows = names.kinds(fold(scene, events)).get(first.kind, [])
    standing = sum(not actor.gone for actor in fellows)
    whom = who.crowd if others and who.crowd else listed(actor.name for actor in victims)
    verb = "are" if others and whom != names.EVERYONE else "is"
    return Outcome(
        joined(
            sentence(f"{whom} {verb} {_end(first)}."),
            sentence(f"{count_word(standing)} left.") if standing else "",
        ),
        events,
        undo_as=f"killing {whom}",
    )


def roll_amount(dice: Dice, amount: Expression) -> Roll:
    """Damage never heals, and healing never wounds."""
    roll = dice.roll(amount)
    return replace(roll, total=max(roll.total, 0))


def require_up(*actors: Actor) -> None:
    for actor in actors:
        if actor.gone:
            raise Refusal(sentence(f"{actor.name} is already {_end(actor)}."))


def _end(actor: Actor) -> str:
    return "overcome" if actor.role == "obstacle" else "dead"


def _put_at(actor: Actor, hp: int) -> list[Event]:
    revived = [ConditionSet(actor.id, DEAD, 0)] if hp and DEAD in actor.conditions else []
    return [CounterSet(actor.id, "hp", hp), *revived]
