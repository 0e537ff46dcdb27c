"""Bringing actors into a scene. A game's own commands decide what is on their sheets."""

from collections.abc import Iterable, Mapping

from companion import limits
from companion.errors import Refusal
from companion.language.words import key
from companion.scene import Role, Scene, names
from companion.scene.events import ActorAdded, ActorNamed, Event


def enter(
    scene: Scene, role: Role, kind: str, counters: Mapping[str, int], count: int = 1
) -> list[Event]:
    """Add actors of one kind. They are numbered as soon as there is more than one."""
    if count < 1:
        raise Refusal("That adds nobody.")
    if len(scene.actors) + count > limits.ACTORS:
        raise Refusal(f"A scene holds {limits.ACTORS} heroes, foes and obstacles at most.")

    fellows = [actor for actor in names.kinds(scene).get(kind, []) if actor.role == role]
    if not fellows:
        require_free(scene, kind)
    highest = max(scene.numbered.get(kind, 0), 1 if fellows else 0) if role != "hero" else 0
    if highest == 0 and count == 1:
        return [ActorAdded(scene.next_id, role, kind, None, counters)]

    return [
        *(ActorNamed(actor.id, kind, 1, actor.nickname) for actor in fellows if not actor.number),
        *(
            ActorAdded(scene.next_id + index, role, kind, highest + 1 + index, counters)
            for index in range(count)
        ),
    ]


def require_free(scene: Scene, name: str) -> None:
    require_short(name)
    if key(name) in map(key, [*names.aliases(scene), *names.crowd_aliases(scene)]):
        raise Refusal(f"The name {name} is taken.")


def require_short(name: str) -> None:
    if len(name) > limits.NAME_CHARACTERS:
        raise Refusal(f"A name can be {limits.NAME_CHARACTERS} characters long at most.")


def as_known(name: str, known: Iterable[str]) -> str:
    """The spelling already in use for a name, if there is one."""
    return next((other for other in known if key(other) == key(name)), name)
