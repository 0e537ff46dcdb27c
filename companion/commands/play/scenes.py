"""Leaving one scene for the next."""

from companion.commands.play.adding import require_short
from companion.commands.play.secrets import HIT_POINTS_IN_DOUBT, no_longer_in_doubt
from companion.common.wording import sentence
from companion.rules import Game, Outcome
from companion.scene import Actor, Scene
from companion.scene.events import ActorRemoved, SceneStarted, TimerSet
from companion.scene.knowledge import WoundsShown


def cleared(scene: Scene, game: Game, name: str | None) -> Outcome:
    require_short(name or "")
    others = [actor for actor in scene.actors if actor.role != "hero" and not _comes_along(actor)]
    in_doubt = [hero for hero in scene.heroes if HIT_POINTS_IN_DOUBT in hero]
    events = [
        *(ActorRemoved(actor.id) for actor in others if not game.hit_points.stays(scene, actor)),
        *(TimerSet.of(each, left=0) for each in scene.timers if each.follows_turns),
        *(WoundsShown(hero.id) for hero in in_doubt),
        *(event for hero in in_doubt for event in no_longer_in_doubt(hero)),
        SceneStarted(name),
    ]
    target = f"{sentence(game.presentation.target)} still {scene.target}."
    return Outcome(f"{sentence(name or 'new scene')}. {target}", events, undo_as="the new scene")


def _comes_along(actor: Actor) -> bool:
    return actor.role == "ally" and not actor.gone
