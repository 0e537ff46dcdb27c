"""Bringing actors into a scene. A game's own commands decide what is on their sheets."""

from collections.abc import Collection, Iterable, Mapping

from companion.commands.play.secrets import hides_hp
from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, listed, plural, sentence, singular
from companion.language import Value
from companion.language.words import key
from companion.rules import Game, Outcome, Question, record, say, setup
from companion.scene import (
    HP,
    MAX_HP,
    Actor,
    Draft,
    Figure,
    Figures,
    Label,
    Role,
    Scene,
    fold,
    names,
)
from companion.scene.events import (
    ActorAdded,
    ActorNamed,
    CounterSet,
    Drafted,
    Event,
    ItemsSet,
    LabelSet,
)
from companion.scene.names import short_kind

_OBSTACLES = (
    "airlock altar barricade barrier boulder bridge bulkhead cage chain chest console crate door "
    "doorway fence gate generator grate hatch lock pillar portcullis reactor rubble safe seal "
    "statue terminal trapdoor vault wall window"
)
_OF_A_THING = (HP, MAX_HP, Figure("hearts"), Figure("armor"))


def enter(scene: Scene, role: Role, kind: str, counters: Figures, count: int = 1) -> list[Event]:
    """Add actors of one kind. They are numbered as soon as there is more than one."""
    if count < 1:
        raise Refusal(Reason.OUT_OF_RANGE, "That adds nobody.")
    if len(scene.actors) + count > limits.ACTORS:
        raise Refusal(
            Reason.OUT_OF_RANGE,
            f"A scene holds {limits.ACTORS} heroes, foes and obstacles at most.",
        )

    fellows = [actor for actor in names.kinds(scene).get(kind, []) if actor.role in _alike(role)]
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


def require_known(hero: Actor, choices: Mapping[Label, Collection[str]]) -> None:
    for label, known in choices.items():
        if label in hero and hero[label] not in known:
            raise Refusal(Reason.NOT_FOUND, f"There is no {label} called {hero[label]}.")


def as_spelled(name: str, known: Iterable[str]) -> str:
    """The spelling already in use for a name, if there is one."""
    return next((other for other in known if key(other) == key(name)), name)


def new_foes(
    scene: Scene, game: Game, kind: str, counters: Figures, count: int, side: Role = "foe"
) -> Outcome:
    events = enter(scene, side, kind, counters, count)
    added = fold(scene, events).actors[len(scene.actors) :]
    first, last = added[0], added[-1]
    if count > 1:
        whom = f"{plural(kind)} {first.number} {'to' if count > 2 else 'and'} {last.number}"
        spoken = f"{whom}."
    elif side == "ally":
        whom, spoken = first.name, f"{first.name} joins the party."
    elif hides_hp(scene, first):
        whom, spoken = first.name, f"{first.name} added."
    else:
        whom, spoken = first.name, f"{first.name}, {counted(first.max_hp, 'hit point')}."
    return Outcome(
        say(setup(sentence(spoken)), record(f"Enter {listed(foe.name for foe in added)}.")),
        events,
        details=[game.presentation.sheet(fold(scene, events), first)],
        undo_as=f"adding {whom}",
    )


def is_an_obstacle(kind: str, figures: Iterable[Figure]) -> bool:
    """Whether "add a hatch with 18 hit points" is about a thing, going by its name and figures."""
    is_unarmed = all(figure in _OF_A_THING for figure in figures)
    return is_unarmed and singular(short_kind(kind)).lower() in _OBSTACLES.split()


def _alike(role: Role) -> tuple[Role, ...]:
    """A goblin who is an ally is numbered along with those who are not."""
    return ("foe", "ally") if role in ("foe", "ally") else (role,)


def kind_meant(scene: Scene, said: str, several: bool, listed: Collection[str]) -> str:
    """The kind of foe that "add 3 goblins" is about. `listed` are the game's own."""
    if several and said not in scene.kinds and said not in listed:
        said = singular(said)
    return as_spelled(kind_in_play(scene, said, listed) or said, scene.kinds)


def kind_in_play(scene: Scene, said: str, listed: Collection[str]) -> str | None:
    """The kind of foe here that is meant by a part of its name: "monk" for Ogdru monk."""
    here = dict.fromkeys(actor.kind for actor in scene.actors if actor.role == "foe")
    if said.lower() in listed or key(said) in map(key, scene.kinds):
        return None
    fitting = [kind for kind in here if key(short_kind(kind)) == key(said)]
    if len(fitting) > 1:
        answers: dict[Value, Value] = {kind: kind for kind in fitting}
        raise Question(sentence(f"{' or '.join(fitting)}?"), "kind", answers)
    return next(iter(fitting), None)


def resized(actor: Actor, maximum: int) -> list[Event]:
    """Wounds stay, but a smaller maximum fells nobody and a larger one raises nobody."""
    hp = max(actor.hp + checked_maximum(maximum) - actor.max_hp, 1) if actor.hp else 0
    return [CounterSet(actor.id, MAX_HP, maximum), CounterSet(actor.id, HP, hp)]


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
    return Outcome(sentence(f"{added.name} added."), events, undo_as=f"adding {added.name}")
