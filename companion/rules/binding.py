"""A command's slots to a rule's arguments, by the type that each parameter asks for."""

from typing import Any, get_args

from companion import dice
from companion.errors import Refusal
from companion.language import Value
from companion.rules.outcome import Question
from companion.scene import Actor, Group, Scene, names


def bind(scene: Scene, slot: str, value: Value, annotation: Any) -> object:
    types = get_args(annotation) or (annotation,)
    if Actor in types:
        [actor] = _actors(scene, slot, value)
        return actor
    if Group in types:
        crowd = names.crowds(scene).get(str(value))
        return crowd or Group(_actors(scene, slot, value))
    if dice.Pool in types:
        return dice.parse(str(value))
    return value


def _actors(scene: Scene, slot: str, value: Value) -> tuple[Actor, ...]:
    references = value if isinstance(value, tuple) else (value,)
    actors: dict[int, Actor] = {}
    for index, reference in enumerate(references):
        found = names.candidates(scene, str(reference))
        if not found:
            raise Refusal(f"There is no {reference} here.")
        if len(found) > 1:
            answers: dict[Value, Value] = {}
            for actor in found:
                settled = (*references[:index], actor.name, *references[index + 1 :])
                answer = settled if len(settled) > 1 else actor.name
                answers |= {actor.name: answer, actor.number or 1: answer}
            raise Question(f"Which {reference}?", slot, answers)
        actors[found[0].id] = found[0]
    return tuple(actors.values())
