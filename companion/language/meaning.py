"""A parse tree to a Reading. There is a converter for each kind of slot, none per command."""

from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import TypeAlias

from lark import Token, Tree

from companion import dice
from companion.language.command import Command, Reading, Value

Node: TypeAlias = Tree[Token] | Token

_SECONDS = {"seconds": 1, "minutes": 60, "hours": 3600}


def readings(forest: Tree[Token]) -> Iterator[Reading]:
    for tree in _alternatives(forest):
        assert isinstance(tree, Tree)
        marks = {part.data for part in tree.iter_subtrees()}
        commands = [part for part in _parts(tree) if part.data != "wake"]
        command = _command(commands[0]) if commands else None
        yield Reading(command, woken="wake" in marks, terse="terse" in marks)


def _alternatives(node: Node) -> Iterator[Node]:
    if not isinstance(node, Tree):
        yield node
    elif node.data == "_ambig":
        for child in node.children:
            yield from _alternatives(child)
    else:
        for children in product(*map(_alternatives, node.children)):
            yield Tree(node.data, list(children))


def _parts(tree: Tree[Token]) -> Iterator[Tree[Token]]:
    for child in tree.children:
        if isinstance(child, Tree):
            yield from _parts(child) if child.data == "terse" else [child]


def _command(tree: Tree[Token]) -> Command:
    slots = {str(part.data): _value(part) for part in _parts(tree) if part.data != "wake"}
    return Command(str(tree.data), slots)


def _value(node: Node) -> Value:
    if isinstance(node, Token):
        value: Value = node.value
        return value
    values = [_value(child) for child in node.children]
    if node.data in _CONVERTERS:
        return _CONVERTERS[node.data](values)
    if not values:
        return str(node.data)
    return values[0] if len(values) == 1 else tuple(values)


def _dice(words: list[Value]) -> str:
    return str(dice.parse(" ".join(map(str, words)) or "d100"))


def _negative(values: list[Value]) -> int:
    return -int(str(values[0]))


def _time(values: list[Value]) -> int:
    total, count = 0, 1  # "a minute" has no number
    for value in values:
        if isinstance(value, int):
            count = value
        else:
            total, count = total + count * _SECONDS[str(value)], 1
    return total


def _pair(values: list[Value]) -> Value:
    """'armor 12' and '2 hearts' both give the name first."""
    return tuple(sorted(values, key=lambda value: isinstance(value, int)))


def _unordered(values: list[Value]) -> Value:
    return tuple(sorted(values, key=str))


_CONVERTERS: Mapping[str, Callable[[list[Value]], Value]] = {
    "dice": _dice,
    "negative": _negative,
    "time": _time,
    "pair": _pair,
    "traits": _unordered,
}
