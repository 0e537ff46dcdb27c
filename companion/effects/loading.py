"""Reading the effects in a game's data files."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from companion.common.caching import built_from
from companion.common.resources import GRAMMAR
from companion.effects.effect import Effect
from companion.effects.notation import parse
from companion.effects.words import BadEffect, EffectWords

_Book = TypeVar("_Book")


def effect_of(entry: str, wording: str, words: EffectWords) -> Effect:
    try:
        return parse(wording, words)
    except BadEffect as fault:
        raise ValueError(f"{entry}: {fault}") from None


def loaded(data_folder: Path, code_folder: Path, read: Callable[[], _Book]) -> _Book:
    """A game's whole book. Every entry is checked, which takes too long to do at each start."""
    sources = (
        *data_folder.glob("*.toml"),
        *data_folder.glob("tables/*.toml"),
        *code_folder.glob("*.py"),
        *Path(__file__).parents[1].glob("dice/*.py"),
        *Path(__file__).parents[1].glob("tables/table.py"),
        *Path(__file__).parent.rglob("*.py"),
        GRAMMAR / "effects.lark",
    )
    return built_from(sources, data_folder.name, read)
