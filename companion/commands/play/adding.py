"""Bringing actors into a scene. A game's own commands decide what is on their sheets."""

from collections.abc import Collection, Iterable, Mapping

from companion.commands.play import secrets
from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, plural, sentence, singular
from companion.language.words import key
from companion.rules import Game, Outcome
from companion.scene import Actor, Draft, Role, Scene, names
from companion.scene.events import (
    ActorAdded,
    ActorNamed,
    CounterSet,
    Drafted,
    Event,
    ItemsSet,
    LabelSet,
    fold,
)


def enter(
    scene: Scene, role: Role, kind: str, counters: Mapping[str, int], count: int = 1
) -> list[Event]:
    """Add actors of one kind. They are numbered as soon as there is more than one."""
    if count < 1:
        raise Refusal(Reason.OUT_OF_RANGE, "That adds nobody.")
    if len(scene.actors) + count > limits.ACTORS:
        raise Refusal(
            Reason.OUT_OF_RANGE,
            f"A scene holds {limits.ACTORS} heroes, foes and obstacles at most.",
        )

    fellows = [actor for actor in names.kinds(scene).get(kind, []) if actor.role == role]
    if not fellows:
        require_free(scene, kind)
    # Numbers start again in a new scene, but a vehicle may have come along with its own.
    taken = (scene.numbered.get(kind, 0), *(actor.number or 1 for actor in fellows))
    highest = max(taken) if role != "hero" else 0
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
        raise Refusal(Reason.BAD_NAME, f"The name {name} is taken.")


def require_short(name: str) -> None:
    if len(name) > limits.NAME_CHARACTERS:
        raise Refusal(
            Reason.BAD_NAME, f"A name can be {limits.NAME_CHARACTERS} characters long at most."
        )


def require_known(hero: Actor, choices: Mapping[str, Collection[str]]) -> None:
    for label, known in choices.items():
        if label in hero.labels and hero.labels[label] not in known:
            raise Refusal(Reason.NOT_FOUND, f"There is no {label} called {hero.labels[label]}.")


def as_known(name: str, known: Iterable[str]) -> str:
    """The spelling already in use for a name, if there is one."""
    return next((other for other in known if key(other) == key(name)), name)


def new_foes(
    scene: Scene, game: Game, kind: str, counters: Mapping[str, int], count: int
) -> Outcome:
    events = enter(scene, "foe", kind, counters, count)
    first, *others = fold(scene, events).actors[len(scene.actors) :]
    whom = first.name
    if others:
        whom = f"{plural(kind)} {first.number} {'to' if others[1:] else 'and'} {others[-1].number}"
    size = "" if others else f", {counted(first.max_hp, 'hit point')}"
    size = " added" if size and secrets.is_veiled(scene, first) else size
    return Outcome(
        sentence(f"{whom}{size}."),
        events,
        details=[game.look.sheet(first)],
        undo_as=f"adding {whom}",
    )


def kind_meant(scene: Scene, said: str, several: bool, listed: Collection[str]) -> str:
    """The kind of foe that "add 3 goblins" is about. `listed` are the game's own."""
    if several and said not in scene.kinds and said not in listed:
        said = singular(said)
    return as_known(said, scene.kinds)


def resized(actor: Actor, maximum: int) -> list[Event]:
    """Wounds stay, but a smaller maximum fells nobody and a larger one raises nobody."""
    hp = max(actor.hp + checked_maximum(maximum) - actor.max_hp, 1) if actor.hp else 0
    return [CounterSet(actor.id, "max_hp", maximum), CounterSet(actor.id, "hp", hp)]


def checked_maximum(hp: int) -> int:
    if hp < 1:
        raise Refusal(Reason.OUT_OF_RANGE, "It takes at least 1 hit point.")
    return hp


def seated(scene: Scene, draft: Draft, name: str) -> Outcome:
    """One who was rolled up joins the scene."""
    events = enter(scene, draft.role, name, draft.counters)
    added = fold(scene, events).actors[-1]
    events += [LabelSet(added.id, label, value) for label, value in draft.labels.items()]
    events += [ItemsSet(added.id, draft.items), Drafted(None)]
    return Outcome(f"{added.name} added.", events, undo_as=f"adding {added.name}")
