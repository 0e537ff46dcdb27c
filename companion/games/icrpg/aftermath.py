"""What falls due by itself, whichever command brought it about."""

from collections.abc import Iterator

from companion.games.icrpg import adventures, dying, magic, packs, streaks, vehicles
from companion.games.icrpg.rulebook import RULEBOOK
from companion.games.icrpg.sheet import HEART
from companion.language import Command
from companion.rules import Outcome
from companion.scene import HP, MAX_HP, Actor, Scene
from companion.scene.events import CounterSet


def aftermath(before: Scene, scene: Scene) -> Iterator[Command | Outcome]:
    earlier = {actor.id: actor for actor in before.actors}
    turns = _turns_begun(before, scene)
    for actor in scene.actors:
        yield from vehicles.chunks_lost(before, earlier.get(actor.id, actor), actor)
        yield from _resized(scene, earlier.get(actor.id, actor), actor)
    for hero in scene.heroes:
        was = earlier.get(hero.id, hero)
        yield from streaks.due(before, scene, was, hero)
        yield from magic.due(was, hero)
        yield from packs.due(scene, was, hero)
        yield from adventures.due(was, hero)
        if hero.id in turns:
            yield from dying.on_turn(scene, hero)


def _resized(scene: Scene, was: Actor, now: Actor) -> Iterator[Outcome]:
    """A condition that adds hearts brings their hit points, and takes what is over as it ends."""
    if was.conditions.keys() == now.conditions.keys():
        return
    if hearts := RULEBOOK.passing_hearts(scene, now) - RULEBOOK.passing_hearts(scene, was):
        maximum = max(now.max_hp + hearts * HEART, 1)
        hp = min(now.hp + max(hearts, 0) * HEART, maximum) if now.hp else 0
        yield Outcome(events=[CounterSet(now.id, MAX_HP, maximum), CounterSet(now.id, HP, hp)])


def _turns_begun(before: Scene, scene: Scene) -> set[int]:
    """A seat that the end of the round passed over has had its turn too."""
    old, new = before.turn, scene.turn
    if new.round <= old.round:
        return set(new.taken) - set(old.taken)
    return {*new.taken, *(set(before.seats) - set(old.taken) if old.round else ())}
