"""A file of heroes, for taking them from one campaign to another."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from companion.common import files, limits
from companion.common.errors import Reason, Refusal
from companion.effects import FeatureKind
from companion.language.words import clean
from companion.scene import HP, MAX_HP, Actor, Definition, Figure, Item, Lasting
from companion.storage.journal.upgrade_5 import GAUGES, OF_A_WURM

_MARK, _FORMAT = "gm_companion_heroes", 3
_PARTS = ("counters", "labels", "tallies", "conditions", "items")


@dataclass(frozen=True)
class Hero:
    sheet: Actor
    as_known: Actor
    """The same as the players know them, so that their secrets come along."""


def write(path: Path, game: str, heroes: Iterable[Hero], own: Iterable[Definition]) -> None:
    """`own` are the GM's entries that their sheets need."""
    sheets = []
    for hero in heroes:
        sheets.append(_fields(hero.sheet))
        if hero.as_known != hero.sheet:
            sheets[-1]["known"] = _fields(hero.as_known)
    text = json.dumps(
        {_MARK: _FORMAT, "game": game, "heroes": sheets, "own": list(map(asdict, own))},
        ensure_ascii=False,
        indent=1,
    )
    with files.new(path) as draft:
        draft.write_text(text, encoding="utf-8")


def _fields(hero: Actor) -> dict[str, Any]:
    """Who gave a condition, and in which round, means nothing in another campaign."""
    lasting = {
        name: {"does": each.does, "uses": each.uses, "ward": each.ward}
        for name, each in hero.lasting.items()
    }
    return {"name": hero.name, **{part: asdict(hero)[part] for part in _PARTS}, "lasting": lasting}


def are_in(data: object) -> bool:
    return isinstance(data, dict) and _MARK in data


def read(data: Mapping[str, Any]) -> tuple[str, list[Hero]]:
    """Their game, and the heroes. The file may have been edited by hand."""
    if data[_MARK] not in range(1, _FORMAT + 1):
        raise Refusal(Reason.BAD_FILE, "These heroes are from a newer companion. Update this one.")
    game = _checked(data.get("game"), "game", str)
    heroes = []
    for fields in _checked(data.get("heroes"), "heroes", list):
        sheet = _hero(fields)
        if data[_MARK] == 1:
            heroes.append(_from_format_1(game, sheet))
        else:
            heroes.append(Hero(sheet, _hero(fields["known"]) if "known" in fields else sheet))
    return game, heroes


def read_own(data: Mapping[str, Any]) -> list[Definition]:
    def definition(entry: object) -> Definition:
        fields = _checked(entry, "an entry of your own", dict)
        name, kind, of, text = (
            _checked(fields.get(part, ""), f"an entry's {part}", str)
            for part in ("name", "kind", "of", "text")
        )
        if kind not in list(FeatureKind):
            raise Refusal(Reason.BAD_FILE, f"I can't take {json.dumps(kind)[:40]} for a kind.")
        return Definition(name, kind, _wording(fields, name), of, text)

    return list(map(definition, _checked(data.get("own", []), "your own entries", list)))


def _wording(fields: Mapping[str, Any], of: str) -> str:
    does = fields.get("does", "")
    _checked(does, f"what {of} does", str)
    return "\n".join(map(clean, does.splitlines()))


def _lasting(name: str, fields: Mapping[str, Any]) -> Lasting:
    uses, ward = (
        _checked(fields.get(part, 0), f"{name}'s {part}", int) for part in ("uses", "ward")
    )
    return Lasting(_wording(fields, name), uses=max(uses, 0), ward=max(ward, 0))


def _from_format_1(game: str, hero: Actor) -> Hero:
    """It marked secrets with labels, and had some of ICRPG's figures among the GM's counts."""
    gauges = {Figure(n): v for n, v in hero.tallies.items() if game == "icrpg" and n in GAUGES}
    sheet = replace(
        hero,
        counters={**hero.counters, **gauges},
        tallies={name: value for name, value in hero.tallies.items() if name not in gauges},
        labels={name: v for name, v in hero.labels.items() if not name.startswith("secretly ")},
    )
    marks = set(map(str, hero.labels))

    def is_known(name: str) -> bool:
        return not ("secret würm" in marks and OF_A_WURM.fullmatch(name))

    counters = {name: value for name, value in sheet.counters.items() if is_known(name)}
    if "veiled" in marks and not hero.hp:
        counters[HP] = hero.max_hp
    known = replace(
        sheet,
        counters=counters,
        labels={name: value for name, value in sheet.labels.items() if is_known(name)},
        conditions={n: v for n, v in hero.conditions.items() if f"secretly {n}" not in marks},
    )
    return Hero(sheet, known)


def _hero(sheet: object) -> Actor:
    fields = _checked(sheet, "a hero", dict)
    name = _checked(fields.get("name"), "a hero's name", str)

    def part(called: str, *kinds: type) -> dict[Any, Any]:
        values = _checked(fields.get(called, {}), f"{name}'s {called}", dict)
        return {clean(k): _checked(v, f"{name}'s {k}", *kinds) for k, v in values.items()}

    counters = part("counters", int)
    if not 0 <= counters.get(HP, -1) <= counters.get(MAX_HP, 0) > 0:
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
        lasting={each: _lasting(each, of_it) for each, of_it in part("lasting", dict).items()},
    )


def _item(item: object, what: str) -> Item:
    fields = _checked(item, what, dict)
    return Item(
        _checked(fields.get("name"), what, str),
        _checked(fields.get("source", ""), what, str),
        *(_checked(fields.get(flag, False), what, bool) for flag in ("equipped", "secret")),
        *(max(_checked(fields.get(count, 0), what, int), 0) for count in ("used", "worth")),
    )


def _checked(value: Any, what: str, *kinds: type) -> Any:
    too_large = isinstance(value, int) and abs(value) > limits.LARGEST_NUMBER
    if type(value) not in kinds or too_large:
        raise Refusal(Reason.BAD_FILE, f"I can't take {json.dumps(value)[:40]} for {clean(what)}.")
    return clean(value) if isinstance(value, str) else value
