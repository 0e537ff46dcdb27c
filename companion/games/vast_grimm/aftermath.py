"""What falls due by itself, whichever command brought it about."""

from collections.abc import Iterator

from companion.games.vast_grimm import broken, goods, morale
from companion.games.vast_grimm.sheet import FIGHT
from companion.language import Command
from companion.rules import Outcome
from companion.scene import Scene
from companion.scene.events import ValueSet


def aftermath(before: Scene, scene: Scene) -> Iterator[Command | Outcome]:
    earlier = {actor.id: actor for actor in before.actors}
    if _fighting(scene) and not _fighting(before):
        yield Outcome(events=[ValueSet(FIGHT, scene[FIGHT] + 1)])
    yield from morale.due(before, scene)

    for hero in (hero for hero in scene.heroes if not hero.gone):
        was = earlier.get(hero.id, hero)
        yield from broken.due(scene, hero, scene.turn.seat == hero.id and scene.turn != before.turn)
        yield from goods.due(scene, was, hero)


def _fighting(scene: Scene) -> bool:
    return any(actor.role == "foe" and morale.in_the_fight(actor) for actor in scene.actors)
