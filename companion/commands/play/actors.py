"""Who is in the scene."""

from companion.commands.play import secrets
from companion.commands.play.adding import require_free, require_short
from companion.common.wording import listed, sentence
from companion.language import Command
from companion.language.words import key
from companion.rules import Commands, Game, Outcome, Rerun
from companion.scene import Actor, Group, Scene
from companion.scene.events import ActorNamed, ActorRemoved, SceneStarted, TimerSet
from companion.storage.library import LibraryContents

commands = Commands("Actors")


@commands.add("ogre hit points", "how is Krodar", open_mic=True, query=True)
def hit_points(scene: Scene, game: Game, *, who: Actor) -> Outcome:
    """Read out anyone's hit points, or the effort left in an obstacle."""
    spoken = sentence(
        ", ".join(filter(None, [who.name, f"{who.hp} of {who.max_hp}", game.look.status_text(who)]))
        + "."
    )
    return Outcome(spoken, secret=secrets.is_veiled(scene, who))


@commands.add("rename goblin 2 to Red", open_mic=True)
def rename(scene: Scene, *, who: Actor, name: str) -> Outcome:
    """Give someone a new name. A foe's number still works."""
    if key(name) != key(who.name):
        require_free(scene, name)
    if who.role == "hero":
        named = ActorNamed(who.id, name, None, None)
    else:
        named = ActorNamed(who.id, who.kind, who.number, name)
    change = f"{who.name} is {name}"
    return Outcome(sentence(f"{change}."), [named], undo_as=change)


@commands.add("remove the ogre", "remove all goblins", open_mic=True, drastic=True)
def remove(*, who: Group) -> Outcome:
    """Take someone out of the scene without killing them."""
    leaving = who.members or who.present
    change = f"{who.crowd or listed(actor.name for actor in leaving)} removed"
    return Outcome(
        sentence(f"{change}."), [ActorRemoved(actor.id) for actor in leaving], undo_as=change
    )


@commands.add("new scene Mirror Lake")
def new_scene(
    scene: Scene, game: Game, contents: LibraryContents, *, name: str | None = None
) -> Outcome | Rerun:
    """Clear foes, obstacles and round timers. Heroes, what they travel in, and the target stay."""
    found = contents.prepared(game, scene, name) if name else None
    if found and not found[1].is_opening:
        return Rerun(Command("prepared_scene", {"name": found[1].name}))
    outcome = cleared(scene, game, name)
    # A slip in a prepared scene's name must not pass for that scene.
    return outcome + Outcome("It has no prep." if name and contents.adventures else "")


def cleared(scene: Scene, game: Game, name: str | None) -> Outcome:
    require_short(name or "")
    others = [actor for actor in scene.actors if actor.role != "hero"]
    events = [
        *(ActorRemoved(actor.id) for actor in others if not game.hit_points.stays(scene, actor)),
        *(TimerSet.of(each, left=0) for each in scene.timers if each.follows_turns),
        *(event for hero in scene.heroes for event in secrets.lifted(hero)),
        SceneStarted(name),
    ]
    spoken = f"{sentence(name or 'new scene')}. {sentence(game.look.target)} still {scene.target}."
    return Outcome(spoken, events, undo_as="the new scene")
