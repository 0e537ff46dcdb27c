"""What a hit does to whoever takes it. Damage and effort are one thing (pp. 13, 20, 152)."""

from dataclasses import dataclass, replace

from companion.commands.play import secrets
from companion.commands.play.health import end_of
from companion.commands.play.wounds import Wound
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, joined, sentence
from companion.dice import Dice
from companion.games.icrpg import figures
from companion.games.icrpg.book import HEART
from companion.games.icrpg.options import PILE, is_on
from companion.language import Command
from companion.rules import HitPointRules, Outcome
from companion.scene import DEAD, Actor, Scene
from companion.scene.events import ConditionSet, CounterSet, Event, TallySet

DYING, STABLE, TEMPORARY = "dying", "stable", "temporary"
HURT_IN = "hurt_in_round"

_DESTROYED_AT = -20
_THROWS_RIDERS_OVER = 10


@dataclass(frozen=True)
class Hit:
    amount: int
    by: Actor | None = None
    critical: bool = False
    chunk: int | None = None


def wound(scene: Scene, dice: Dice, victim: Actor, hit: Hit) -> Wound:
    return _landed(scene, dice, victim, hit).recorded(hit.by)


def put_at(actor: Actor, hp: int) -> list[Event]:
    """Set hit points outright. Any at all wake a hero."""
    if hp > actor.max_hp and "chunks" in actor.counters:
        raise Refusal(Reason.OUT_OF_RANGE, f"Its chunks hold {actor.max_hp} at most.")
    events: list[Event] = [CounterSet(actor.id, "hp", hp)]
    if hp:
        events += [
            ConditionSet(actor.id, name, 0) for name in (DEAD, STABLE) if name in actor.conditions
        ]
        events += [TallySet(actor.id, DYING, None)] if DYING in actor.tallies else []
    owed = hp - actor.hp
    for number, has in figures.chunks(actor).items():
        change = max(-has, min(owed, actor.max_hp // actor.counters["chunks"] - has))
        events.append(CounterSet(actor.id, f"chunk {number}", has + change))
        owed -= change
    return events


def death(actor: Actor) -> list[Event]:
    marks = [ConditionSet(actor.id, DEAD, None), TallySet(actor.id, DYING, None)]
    return [*put_at(actor, 0), *(marks if actor.role == "hero" else [])]


def drops(foe: Actor) -> int:
    """One for each heart beyond the first (p. 18), unless the creature has its own number."""
    return foe.counters.get("drops", max(foe.max_hp // HEART - 1, 0))


def chest_loot(opener: Actor | None, lucky: bool, table: str | None) -> Command:
    """A natural 20 doubles a chest, and Greedy Gloves double it again."""
    return loot_roll((1 + lucky) * (1 + figures.has_effect(opener, "double loot")), table)


def loot_roll(count: int, table: str | None) -> Command:
    return Command("roll_loot", {"count": count} | ({"table": table} if table else {}))


def _landed(scene: Scene, dice: Dice, victim: Actor, hit: Hit) -> Wound:
    left, veiled = max(victim.hp - hit.amount, 0), secrets.is_veiled(scene, victim)
    noun = "effort" if victim.role == "obstacle" else "damage"
    fate = "dying" if victim.role == "hero" else end_of(victim)
    plain = Wound(victim, hit.amount, left, fate, veiled, noun=noun)
    if victim.role == "hero":
        return _on_hero(scene, plain)
    if victim.counters.get("unkillable"):
        stays = "More keep coming." if victim.counters.get("horde") else "It will not die."
        plain = replace(plain, left=max(left, 1), effects=Outcome("" if left else stays))
    elif "chunks" in victim.counters:
        plain = _on_chunk(scene, dice, plain, hit.chunk)
    lost = Outcome(events=[CounterSet(victim.id, "hp", plain.left)])
    return replace(plain, effects=lost + plain.effects + _spoils(plain, hit))


def _on_hero(scene: Scene, plain: Wound) -> Wound:
    hero, events = plain.victim, list[Event]()
    spare = hero.tallies.get(TEMPORARY, 0)
    if spare:
        events.append(TallySet(hero.id, TEMPORARY, max(spare - plain.amount, 0) or None))
    reached = hero.hp - max(plain.amount - spare, 0)
    events.append(CounterSet(hero.id, "hp", max(reached, 0)))
    if reached <= _DESTROYED_AT:
        events += [ConditionSet(hero.id, DEAD, None), TallySet(hero.id, DYING, None)]
    if reached < hero.hp:
        events += [ConditionSet(hero.id, STABLE, 0)] if STABLE in hero.conditions else []
        events += _piled_on(scene, hero)
    fate = "destroyed" if reached <= _DESTROYED_AT else plain.fate
    if reached == hero.hp and STABLE in hero.conditions:
        fate = STABLE
    return replace(plain, left=max(reached, 0), fate=fate, effects=Outcome(events=events))


def _piled_on(scene: Scene, hero: Actor) -> list[Event]:
    """Dog Pile rises once a round (p. 80). Our ruling: with no rounds tracked, once a wound."""
    again_this_round = scene.turn.round and hero.counters.get(HURT_IN) == scene.rounds_played
    if again_this_round or not is_on(scene, "dog_pile"):
        return []
    pile = TallySet(hero.id, PILE, hero.tallies.get(PILE, 1) + 1)
    return [pile, CounterSet(hero.id, HURT_IN, scene.rounds_played)]


def _on_chunk(scene: Scene, dice: Dice, plain: Wound, aimed: int | None) -> Wound:
    """Our ruling: what a chunk cannot take is lost, unless it was the last."""
    vehicle, chunks = plain.victim, figures.chunks(plain.victim)
    rolls = [] if aimed is not None or len(chunks) == 1 else [dice.die(len(chunks))]
    number = rolls[0].total if rolls else 1 if aimed is None else aimed
    if number not in chunks:
        raise Refusal(
            Reason.OUT_OF_RANGE, sentence(f"{vehicle.name} has {counted(len(chunks), 'chunk')}.")
        )
    taken = min(plain.amount, chunks[number])
    left, pilot = vehicle.hp - taken, _pilot(scene, vehicle)
    destroyed = f"Chunk {number} {'is gone' if taken else 'was gone already'}."
    thrown = "Riders roll dexterity or are thrown."
    spoken = joined(
        destroyed if taken == chunks[number] else "",
        thrown if plain.amount > _THROWS_RIDERS_OVER else "",
    )
    excess = 0 if left else plain.amount - taken
    effects = Outcome(
        spoken if left else "",
        [CounterSet(vehicle.id, f"chunk {number}", chunks[number] - taken)],
        rolls,
        details=[f"chunk {number} of {len(chunks)}: {chunks[number] - taken} left"],
        then=[Command("damage", {"who": pilot.name, "amount": excess})] if pilot and excess else (),
    )
    return replace(plain, left=left, effects=effects)


def _pilot(scene: Scene, vehicle: Actor) -> Actor | None:
    aboard = (each for each in scene.actors if each.id == vehicle.counters.get("pilot"))
    return next((each for each in aboard if not each.gone), None)


def _spoils(result: Wound, hit: Hit) -> Outcome:
    victim = result.victim
    if victim.counters.get("chest"):
        lucky = hit.critical or bool(victim.counters.get("lucky"))
        loot = [] if result.left else [chest_loot(hit.by, lucky, victim.labels.get("table"))]
        return Outcome(events=[CounterSet(victim.id, "lucky", int(lucky))], then=loot)
    if victim.role == "foe" and not result.left and drops(victim):
        return Outcome(details=[f"It drops {drops(victim)}: roll drops for {victim.name}"])
    return Outcome()


def _is_driven(scene: Scene, vehicle: Actor) -> bool:
    return vehicle.counters.get("pilot") in {hero.id for hero in scene.heroes} and not vehicle.gone


HIT_POINTS = HitPointRules(put_at, death, stays=_is_driven)
