"""What a hit does to whoever takes it. Damage and effort are one thing (pp. 13, 20, 152)."""

from dataclasses import replace

from companion.commands.effects import harm
from companion.commands.play.health import end_of
from companion.commands.play.secrets import hides_hp
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, joined, sentence
from companion.dice import Dice
from companion.games.icrpg import figures
from companion.games.icrpg.loot import roll_loot
from companion.games.icrpg.rulebook import RULEBOOK
from companion.games.icrpg.sheet import (
    CHEST,
    CHEST_TABLE,
    CHUNK_HP,
    CHUNKS,
    DROPS,
    FINDS,
    HEART,
    HORDE,
    HURT_IN_ROUND,
    LUCKY,
    PILE,
    PILOT,
    STABLE,
    TURNS_TO_LIVE,
    UNKILLABLE,
    Option,
    is_on,
)
from companion.language import Command
from companion.rules import Hit, HitPointRules, Outcome
from companion.rules.wounds import Wound
from companion.scene import DEAD, HP, Actor, Scene
from companion.scene.events import ConditionSet, CounterSet, Event

_DESTROYED_AT = -20
_THROWS_RIDERS_OVER = 10


def wound(scene: Scene, dice: Dice, victim: Actor, hit: Hit, chunk: int | None = None) -> Wound:
    amount, scale = _by_scale(victim, hit)
    resisted = harm.resisted(RULEBOOK, scene, dice, victim, replace(hit, amount=amount))
    warded = harm.warded(victim, resisted.amount)
    through = harm.past_temporary(victim, warded.amount)
    landed = _landed(scene, dice, victim, replace(hit, amount=through.amount), chunk)
    effects = Outcome(details=scale) + through.outcome + landed.effects + warded.outcome
    # What was used up comes last, since losing gear may change hit points again.
    return replace(landed, amount=warded.amount, effects=effects + resisted.outcome).recorded(
        hit.by
    )


def _by_scale(victim: Actor, hit: Hit) -> tuple[int, list[str]]:
    """Between a vehicle and someone on foot, and why."""
    from_vehicle, on_vehicle = bool(hit.by and CHUNKS in hit.by), CHUNKS in victim
    if hit.stated or from_vehicle == on_vehicle or victim.role == "obstacle":
        return hit.amount, []
    if from_vehicle:
        return hit.amount * 2, ["Doubled: a vehicle against someone on foot."]
    return hit.amount // 2, ["Halved: on foot against a vehicle."]


def put_at(actor: Actor, hp: int) -> list[Event]:
    """Set hit points outright. Any at all wake a hero."""
    if hp > actor.max_hp and CHUNKS in actor:
        raise Refusal(Reason.OUT_OF_RANGE, f"Its chunks hold {actor.max_hp} at most.")
    events: list[Event] = [CounterSet(actor.id, HP, hp)]
    if hp:
        events += [
            ConditionSet(actor.id, name, 0) for name in (DEAD, STABLE) if name in actor.conditions
        ]
        events += [CounterSet(actor.id, TURNS_TO_LIVE, None)] if TURNS_TO_LIVE in actor else []
    owed = hp - actor.hp
    for number, has in figures.chunks(actor).items():
        change = max(-has, min(owed, actor.max_hp // actor[CHUNKS] - has))
        events.append(CounterSet(actor.id, CHUNK_HP[number], has + change))
        owed -= change
    return events


def death(actor: Actor) -> list[Event]:
    marks = [ConditionSet(actor.id, DEAD, None), CounterSet(actor.id, TURNS_TO_LIVE, None)]
    return [*put_at(actor, 0), *(marks if actor.role == "hero" else [])]


def drops(foe: Actor) -> int:
    """One for each heart beyond the first (p. 18), unless the creature has its own number."""
    return foe.counters.get(DROPS, max(foe.max_hp // HEART - 1, 0))


def chest_loot(scene: Scene, opener: Actor | None, lucky: bool, table: str | None) -> Command:
    """A natural 20 doubles a chest, and Greedy Gloves double it again."""
    return loot_roll((1 + lucky) * figures.figure(scene, opener, FINDS), table)


def loot_roll(count: int, table: str | None) -> Command:
    return roll_loot.command(count=count, table=table)


def _landed(scene: Scene, dice: Dice, victim: Actor, hit: Hit, chunk: int | None) -> Wound:
    left, hp_hidden = max(victim.hp - hit.amount, 0), hides_hp(scene, victim)
    noun = "effort" if victim.role == "obstacle" else "damage"
    fate = "dying" if victim.role == "hero" else end_of(victim)
    plain = Wound(victim, hit.amount, left, fate, hp_hidden, noun=noun)
    if victim.role == "hero":
        return _on_hero(scene, plain)
    if victim[UNKILLABLE]:
        stays = "More keep coming." if victim[HORDE] else "It will not die."
        plain = replace(plain, left=max(left, 1), effects=Outcome("" if left else stays))
    elif CHUNKS in victim:
        plain = _on_chunk(scene, dice, plain, chunk)
    lost = Outcome(events=[CounterSet(victim.id, HP, plain.left)])
    return replace(plain, effects=lost + plain.effects + _spoils(scene, plain, hit))


def _on_hero(scene: Scene, plain: Wound) -> Wound:
    hero, events = plain.victim, list[Event]()
    reached = hero.hp - plain.amount
    events.append(CounterSet(hero.id, HP, max(reached, 0)))
    if reached <= _DESTROYED_AT:
        events += [ConditionSet(hero.id, DEAD, None), CounterSet(hero.id, TURNS_TO_LIVE, None)]
    if reached < hero.hp:
        events += [ConditionSet(hero.id, STABLE, 0)] if STABLE in hero.conditions else []
        events += _piled_on(scene, hero)
    fate = "destroyed" if reached <= _DESTROYED_AT else plain.fate
    if reached == hero.hp and STABLE in hero.conditions:
        fate = STABLE
    return replace(plain, left=max(reached, 0), fate=fate, effects=Outcome(events=events))


def _piled_on(scene: Scene, hero: Actor) -> list[Event]:
    """Dog Pile rises once a round (p. 80). Our ruling: with no rounds tracked, once a wound."""
    again_this_round = scene.turn.round and hero.counters.get(HURT_IN_ROUND) == scene.rounds_played
    if again_this_round or not is_on(scene, Option.DOG_PILE):
        return []
    pile = CounterSet(hero.id, PILE, hero[PILE] + 1)
    return [pile, CounterSet(hero.id, HURT_IN_ROUND, scene.rounds_played)]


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
        [CounterSet(vehicle.id, CHUNK_HP[number], chunks[number] - taken)],
        rolls,
        details=[f"chunk {number} of {len(chunks)}: {chunks[number] - taken} left"],
    )
    if pilot and excess:
        effects += wound(scene, dice, pilot, Hit(excess, stated=True)).taken
    return replace(plain, left=left, effects=effects)


def _pilot(scene: Scene, vehicle: Actor) -> Actor | None:
    aboard = (each for each in scene.actors if each.id == vehicle[PILOT])
    return next((each for each in aboard if not each.gone), None)


def _spoils(scene: Scene, result: Wound, hit: Hit) -> Outcome:
    victim = result.victim
    if victim[CHEST]:
        lucky = hit.critical or bool(victim[LUCKY])
        loot = (
            [] if result.left else [chest_loot(scene, hit.by, lucky, victim[CHEST_TABLE] or None)]
        )
        return Outcome(events=[CounterSet(victim.id, LUCKY, int(lucky))], then=loot)
    if victim.role == "foe" and not result.left and drops(victim):
        return Outcome(details=[f"It drops {drops(victim)}: roll drops for {victim.name}"])
    return Outcome()


def _is_driven(scene: Scene, vehicle: Actor) -> bool:
    return vehicle[PILOT] in {hero.id for hero in scene.heroes} and not vehicle.gone


HIT_POINTS = HitPointRules(put_at, death, stays=_is_driven)
