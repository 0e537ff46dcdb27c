"""Who rolls, and one rule for each of them in turn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from companion.commands.play.health import able_to_roll, require_up
from companion.common.errors import Reason, Refusal
from companion.games.vast_grimm.sheet import BLEEDING
from companion.language import Value
from companion.rules import Awaited, Outcome, RollContext
from companion.scene import Actor, Group, Scene
from companion.scene.names import EVERYONE

_Roller = TypeVar("_Roller", Actor, Actor | None)


def rollers(scene: Scene, who: Group | None) -> Sequence[Actor | None]:
    """With no name it is whoever is up, or nobody's plain die."""
    if who is None or not who.members:
        up = scene.hero_up
        return [None if up and up.gone else up]
    return able_to_roll(scene, who, is_conscious)


def living(scene: Scene, who: Group | None) -> Sequence[Actor]:
    """With no name it is every hero."""
    present = (who or Group(scene.heroes, EVERYONE)).present
    require_up(*present)
    return present


def is_conscious(actor: Actor) -> bool:
    return not actor.gone and (actor.hp > 0 or BLEEDING in actor.conditions)


def in_turn(
    scene: Scene,
    rolling: RollContext,
    actors: Sequence[_Roller],
    rule: Callable[[Scene, _Roller], Outcome],
    **slots: Value,
) -> Outcome:
    """Each meets the scene as the last left it. Those who roll their own dice are called."""
    if rolling.reported and len(actors) > 1:
        raise Refusal(Reason.NOT_ALLOWED, "One die is one hero's roll.")
    results = []
    for actor in actors:
        try:
            results.append(rule(scene, scene.actor(actor.id) if actor else actor))
        except Awaited as awaited:
            results.append(rolling.wait(awaited, who=awaited.actor.name, **slots))
        scene = results[-1].after(scene)
    together = sum(results[1:], results[0])
    return replace(together, total=None, success=None) if len(results) > 1 else together


def require_hero(*actors: Actor | None) -> None:
    for actor in actors:
        if actor and actor.role != "hero":
            raise Refusal(Reason.NOT_ALLOWED, "That is for heroes.")


def require_party(*actors: Actor | None) -> None:
    if any(actor and not actor.is_of_the_party for actor in actors):
        raise Refusal(Reason.NOT_ALLOWED, "That is for heroes.")
