"""The words that one game lends to the notation, and what they are taken for."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from companion.effects.modifiers import Domain, Filter, Tag
from companion.scene import HP, MAX_HP, Figure

_Meaning = TypeVar("_Meaning")

# The last words of what a modifier is of, and the tag that they imply.
_NOUNS: Mapping[tuple[str, ...], tuple[Domain, Filter]] = {
    ("incoming", "attacks"): (Domain.INCOMING, Filter()),
    ("damage", "taken"): (Domain.TAKEN, Filter()),
    ("rolls",): (Domain.ROLLS, Filter()),
    ("tests",): (Domain.ROLLS, Filter()),
    ("checks",): (Domain.ROLLS, Filter((frozenset({Tag.CHECK}),))),
    ("attempts",): (Domain.ROLLS, Filter((frozenset({Tag.ATTEMPT}),))),
    ("attacks",): (Domain.ROLLS, Filter((frozenset({Tag.ATTACK}),))),
    ("spells",): (Domain.ROLLS, Filter((frozenset({Tag.SPELL}),))),
    ("effort",): (Domain.DEALT, Filter()),
    ("damage",): (Domain.DEALT, Filter(barred=frozenset({Tag.HEALING}))),
    ("healing",): (Domain.HEALING, Filter()),
}


class BadEffect(ValueError):
    """Some wording is no effect. The message is for whoever wrote it."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line
        """Within the wording."""


@dataclass(frozen=True, eq=False)
class EffectWords:
    stats: Sequence[Figure] = ()
    figures: Sequence[Figure] = ()
    """The others that an effect may read or change."""
    efforts: Mapping[Figure, Figure] = field(default_factory=dict)
    """The bonus on each kind of effort, with the figure that holds the size of its die."""
    kinds_of_roll: Collection[str] = ()
    """What can be rolled besides a stat, such as a test against poison."""
    tags: Collection[str] = ()
    deeds: Collection[StrEnum] = ()
    only_added_to: Collection[Figure] = ()
    """Figures that a sheet keeps in another form, so that no modifier can rest on them."""

    def with_own(self, efforts: Mapping[Figure, Figure], stats: Sequence[Figure]) -> "EffectWords":
        return replace(
            self, efforts={**self.efforts, **efforts}, kinds_of_roll=(*self.kinds_of_roll, *stats)
        )

    def figure(self, name: str) -> Figure:
        return meaning_of(name, self._figures, "figure")

    def has_figure(self, name: str) -> bool:
        return all(each in self._figures for each in name.split("/"))

    def figures_in(self, name: str) -> tuple[Figure, ...]:
        """Those of "STR/DEX", or every stat for "stats"."""
        return tuple(self.stats if name == "stats" else map(self.figure, name.split("/")))

    def effort(self, word: str) -> Figure | None:
        return self._efforts.get(word)

    def rolled(self, word: str) -> tuple[str, ...]:
        known = {**_by_name(self.stats), **_by_word(self.kinds_of_roll)}
        return tuple(meaning_of(each, known, "stat") for each in word.split("/"))

    def tag(self, word: str) -> str:
        return meaning_of(word, self._tags, "kind of roll or damage")

    def filter(self, words: Iterable[str]) -> Filter:
        """Each word must fit. "STR/DEX" is either, and "non-magic" is anything else."""
        required, barred = [], set[str]()
        for word in words:
            tags = frozenset(map(self.tag, word.removeprefix("non-").split("/")))
            if word.startswith("non-"):
                barred |= tags
            else:
                required.append(tags)
        return Filter(tuple(required), frozenset(barred))

    def subject(self, words: Sequence[str], as_figure: bool) -> tuple[Domain, Filter]:
        """What a modifier is of. `as_figure`, "magic effort" is the bonus on the sheet."""
        name = " ".join(words)
        noun = next((each for each in _NOUNS if tuple(words[-len(each) :]) == each), None)
        if noun and not (as_figure and self.has_figure(name)):
            (domain, implied), said = _NOUNS[noun], self.filter(words[: -len(noun)])
            return domain, Filter(said.required + implied.required, said.barred | implied.barred)
        return Domain.FIGURE, Filter((frozenset(self.figures_in(name)),))

    @cached_property
    def _efforts(self) -> dict[str, Figure]:
        return {each.spoken.removesuffix(" effort"): each for each in self.efforts}

    @cached_property
    def _figures(self) -> dict[str, Figure]:
        bonuses = {f"{word} bonus": effort for word, effort in self._efforts.items()}
        listed = (*self.stats, *self.figures, *self.efforts, *self.efforts.values())
        return {**_by_name((HP, MAX_HP, *listed)), **bonuses, "max hp": MAX_HP}

    @cached_property
    def _tags(self) -> dict[str, str]:
        plain = _by_word((*Tag, *self.kinds_of_roll, *self.tags))
        return {**plain, **_by_name(self.stats), **self._efforts}


def meaning_of(word: str, known: Mapping[str, _Meaning], what: str) -> _Meaning:
    if word in known:
        return known[word]
    close = get_close_matches(word, known, 1)
    advice = f" Did you mean {close[0]}?" if close else ""
    raise BadEffect(f'"{word}" is no {what} that I know.{advice}')


def _by_name(figures: Iterable[Figure]) -> dict[str, Figure]:
    return {name.lower(): each for each in figures for name in (each, each.spoken)}


def _by_word(names: Iterable[str]) -> dict[str, str]:
    return {spoken(each): each for each in names}


def spoken(name: str) -> str:
    return name.spoken if isinstance(name, Figure) else str(name)
