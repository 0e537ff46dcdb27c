"""A command's slots to a rule's arguments, by the type that each parameter asks for."""

from collections.abc import Sequence
from typing import Any, get_args

from companion import dice
from companion.common.errors import Reason, Refusal
from companion.language import Value
from companion.rules.outcome import Question
from companion.scene import Actor, Group, Scene, names


def asks_for(annotation: Any, *wanted: type) -> bool:
    return any(each in wanted for each in get_args(annotation) or (annotation,))


def bind(scene: Scene, named: Sequence[str], slot: str, value: Value, annotation: Any) -> object:
    """`named` is who has been named in this turn."""
    if asks_for(annotation, Actor, Group):
        crowd = names.crowds(scene).get(str(value))
        group = crowd or Group(_actors(scene, named, slot, value))
        if asks_for(annotation, Group):
            return group
        if crowd or group.members[1:]:
            raise Refusal(Reason.NOT_ALLOWED, "That is for one at a time.")
        return group.members[0]
    if asks_for(annotation, dice.Pool):
        return dice.parse(str(value))
    return value


def _actors(scene: Scene, named: Sequence[str], slot: str, value: Value) -> tuple[Actor, ...]:
    references = value if isinstance(value, tuple) else (value,)
    actors: dict[int, Actor] = {}
    for index, reference in enumerate(references):
        found = names.candidates(scene, str(reference), named)
        if not found:
            raise Refusal(Reason.NOT_FOUND, f"There is no {reference} here.")
        if len(found) > 1:
            answers: dict[Value, Value] = {}
            for actor in found:
                settled = (*references[:index], actor.name, *references[index + 1 :])
                answer = settled if len(settled) > 1 else actor.name
                answers |= {actor.name: answer, actor.number or 1: answer}
            raise Question(f"Which {reference}?", slot, answers)
        actors[found[0].id] = found[0]
    return tuple(actors.values())
