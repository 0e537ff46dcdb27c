"""A file of heroes, for taking them from one campaign to another."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from companion.common import files, limits
from companion.common.errors import Reason, Refusal
from companion.language.words import clean
from companion.scene import Actor, Item

_MARK, _FORMAT = "gm_companion_heroes", 1
_PARTS = ("counters", "labels", "tallies", "conditions", "items")


def write(path: Path, game: str, heroes: Iterable[Actor]) -> None:
    sheets = [
        {"name": hero.name} | {part: asdict(hero)[part] for part in _PARTS} for hero in heroes
    ]
    text = json.dumps(
        {_MARK: _FORMAT, "game": game, "heroes": sheets}, ensure_ascii=False, indent=1
    )
    with files.new(path) as draft:
        draft.write_text(text, encoding="utf-8")


def are_in(data: object) -> bool:
    return isinstance(data, dict) and _MARK in data


def read(data: Mapping[str, Any]) -> tuple[str, list[Actor]]:
    """Their game, and the heroes. The file may have been edited by hand."""
    if data[_MARK] != _FORMAT:
        raise Refusal(Reason.BAD_FILE, "These heroes are from a newer companion. Update this one.")
    game = _checked(data.get("game"), "game", str)
    return game, [_hero(each) for each in _checked(data.get("heroes"), "heroes", list)]


def _hero(sheet: object) -> Actor:
    fields = _checked(sheet, "a hero", dict)
    name = _checked(fields.get("name"), "a hero's name", str)

    def part(called: str, *kinds: type) -> dict[str, Any]:
        values = _checked(fields.get(called, {}), f"{name}'s {called}", dict)
        return {clean(k): _checked(v, f"{name}'s {k}", *kinds) for k, v in values.items()}

    counters = part("counters", int)
    if not 0 <= counters.get("hp", -1) <= counters.get("max_hp", 0) > 0:
        raise Refusal(Reason.BAD_FILE, f"{name} needs an hp from 0 to a max_hp of at least 1.")
    items = _checked(fields.get("items", []), f"{name}'s items", list)
    return Actor(
        0,
        "hero",
        name,
        None,
        counters,
        conditions=part("conditions", int, type(None)),
        tallies=part("tallies", int),
        items=tuple(_item(each, f"an item of {name}'s") for each in items),
        labels=part("labels", str),
    )


def _item(item: object, what: str) -> Item:
    fields = _checked(item, what, dict)
    return Item(
        _checked(fields.get("name"), what, str),
        _checked(fields.get("source", ""), what, str),
        *(_checked(fields.get(flag, False), what, bool) for flag in ("equipped", "secret")),
    )


def _checked(value: Any, what: str, *kinds: type) -> Any:
    too_large = isinstance(value, int) and abs(value) > limits.LARGEST_NUMBER
    if type(value) not in kinds or too_large:
        raise Refusal(Reason.BAD_FILE, f"I can't take {json.dumps(value)[:40]} for {clean(what)}.")
    return clean(value) if isinstance(value, str) else value
