"""What falls due by itself, whichever command brought it about."""

from collections.abc import Iterator

from companion.games.icrpg import adventures, dying, magic, packs, streaks, vehicles
from companion.language import Command
from companion.rules import Outcome
from companion.scene import Scene


def aftermath(before: Scene, scene: Scene) -> Iterator[Command | Outcome]:
    earlier = {actor.id: actor for actor in before.actors}
    turns = _turns_begun(before, scene)
    for actor in scene.actors:
        yield from vehicles.chunks_lost(before, earlier.get(actor.id, actor), actor)
    for hero in scene.heroes:
        was = earlier.get(hero.id, hero)
        yield from streaks.due(before, scene, was, hero)
        yield from magic.due(was, hero)
        yield from packs.due(scene, was, hero)
        yield from adventures.due(was, hero)
        if hero.id in turns:
            yield from dying.on_turn(scene, hero)


def _turns_begun(before: Scene, scene: Scene) -> set[int]:
    """A seat that the end of the round passed over has had its turn too."""
    old, new = before.turn, scene.turn
    if new.round <= old.round:
        return set(new.taken) - set(old.taken)
    return {*new.taken, *(set(before.seats) - set(old.taken) if old.round else ())}
