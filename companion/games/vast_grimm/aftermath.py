"""What falls due by itself, whichever command brought it about."""

from collections.abc import Iterator

from companion.common.wording import joined
from companion.games.vast_grimm import broken, effects, goods, morale
from companion.games.vast_grimm.checks import check
from companion.games.vast_grimm.d20 import TestKind
from companion.games.vast_grimm.sheet import FAVORS, FIGHT, SECRET_WURM, Mark
from companion.language import SECRET, Command
from companion.rules import Outcome
from companion.scene import Actor, Scene
from companion.scene.events import CounterSet, ValueSet

_UNDER_STRAIN = 14


def aftermath(before: Scene, scene: Scene) -> Iterator[Command | Outcome]:
    earlier = {actor.id: actor for actor in before.actors}
    fight_begins = _fighting(scene) and not _fighting(before)
    if fight_begins:
        yield Outcome(events=[ValueSet(FIGHT, scene[FIGHT] + 1)])
    yield from morale.due(before, scene)
    fallen = [hero for hero in scene.heroes if hero.gone and not earlier.get(hero.id, hero).gone]
    for hero in fallen:
        yield Outcome(joined(*effects.named(hero, "on_death")))
    for hero in (hero for hero in scene.heroes if not hero.gone):
        was = earlier.get(hero.id, hero)
        yield from broken.due(scene, hero, scene.turn.seat == hero.id and scene.turn != before.turn)
        yield from goods.due(was, hero)
        if fallen and effects.has(hero, Mark.VAMPIRE):
            gain = CounterSet(hero.id, FAVORS, hero[FAVORS] + len(fallen))
            yield Outcome(f"{hero.name} feeds on it, and gains a favor.", [gain])
        yield from _strains(hero, "in_a_fight") if fight_begins else ()
        yield from _strains(hero, "when_hurt") if 0 < hero.hp < was.hp else ()


def _fighting(scene: Scene) -> bool:
    return any(actor.role == "foe" and morale.in_the_fight(actor) for actor in scene.actors)


def _strains(hero: Actor, occasion: str) -> Iterator[Command]:
    """The tests that the gut würm calls for."""
    secret = SECRET if SECRET_WURM in hero else {}
    for condition in effects.named(hero, occasion):
        if condition not in hero.conditions:
            test = check.command(who=hero.name, stat=TestKind.TOUGHNESS, dr=_UNDER_STRAIN)
            yield test.given({"or_be": condition, **secret})
